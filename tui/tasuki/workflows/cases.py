"""Finding the case that a command names, and finishing one."""

from collections.abc import Sequence

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.ledger.case_files import archived_path, has_own_file, move_file, undated
from tasuki.ledger.plans import edited, open_case
from tasuki.markdown.block_edits import remove
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.status import OPEN
from tasuki.store.copies import not_yet_in
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace
from tasuki.workflows.compact import appended
from tasuki.workflows.desk import Shelf
from tasuki.workflows.marking import closing, plan_done
from tasuki.workflows.search import resolve


def open_cases(shelf: Shelf) -> list[Entry]:
    return [entry for entry in shelf.entries if entry.status == OPEN and entry.is_case]


def find_case(workspace: Workspace, query: str) -> Entry:
    return resolve(workspace, query, fits=lambda entry: entry.is_case and entry.status == OPEN)


def plan_finish(draft: Draft, ref: Ref) -> Summary:
    """Mark a case done and move it to this month's archive, as one change."""
    document, entry = draft.find(ref)
    if document.page.role != "ledger" and not entry.is_case:
        raise Refusal("ledger.not_a_case", title=entry.title)
    return plan_close(draft, [ref])


def plan_close(draft: Draft, refs: Sequence[Ref]) -> Summary:
    """Mark entries done, and move the cases among them to this month's archive."""
    entries = {ref: draft.find(ref)[1] for ref in refs}
    # A checkbox in the ledger has no archive, and a case that is a whole file stays that file.
    moving = {ref: open_case(draft, ref) for ref, e in entries.items() if e.is_case and e.shape != "file"}
    staying = [ref for ref in entries if ref not in moving]
    cases = []
    for case in moving.values():
        if has_own_file(draft, case):
            move_file(draft, _finished(draft, case), archived_path(case.page.path, clock.today()))
        else:
            cases.append(case)
    if cases:
        first = draft.read(cases[0].page.path)
        archive = draft.read(draft.workspace.layout.case_archive(clock.today()), like=first)
        finished = not_yet_in(draft.workspace, archive, [_finished(draft, case) for case in cases], undated)
        draft.edit(archive, appended(archive, finished, first.language))
        for case in cases:
            draft.edit(draft.read(case.page.path), [remove(case)])
    plan_done(draft, staying)
    return summary_of("done" if staying else "finish", list(entries.values()))


def _finished(draft: Draft, case: Entry) -> Entry:
    if case.damage:
        raise Refusal("entry.damaged", title=case.title, cause=case.damage.message)
    document = draft.read(case.page.path)
    finished = edited(document, case, closing(document, case))
    finished.group = ""  # A heading such as 進行中 must not follow it to the archive.
    return finished
