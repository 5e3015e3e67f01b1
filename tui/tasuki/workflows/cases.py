"""Finding the case that a command names, and finishing one."""

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.ledger.plans import edited, open_case
from tasuki.markdown.block_edits import remove
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace
from tasuki.workflows.compact import _appended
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
    # A checkbox in the ledger has no archive, and a case that is a whole file stays that file.
    if entry.shape == "file" or (document.page.role == "ledger" and not entry.is_case):
        return plan_done(draft, [ref])
    case = open_case(draft, ref)
    if case.damage:
        raise Refusal("entry.damaged", title=case.title, cause=case.damage.message)
    finished = edited(document, case, closing(document, case))
    finished.group = ""  # A heading such as 進行中 must not follow it there.
    archive = draft.read(draft.workspace.layout.case_archive(clock.today()), like=document)
    draft.edit(archive, _appended(archive, [finished], document.language))
    draft.edit(document, [remove(case)])
    summary = summary_of("done", [case])
    return summary._replace(subject=f"{summary.subject} › {archive.name}")
