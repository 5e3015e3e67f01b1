"""Moving cases to this month's archive as they are finished."""

from collections.abc import Sequence

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.ledger.case_edits import edited
from tasuki.ledger.case_files import archived_path, has_own_file, move_file, undated
from tasuki.markdown.block_edits import remove
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Splice
from tasuki.store.journal.stale_copies import not_yet_in
from tasuki.store.layout import Layout
from tasuki.store.plan import Draft
from tasuki.workflows.entries.archive_placing import appended


def archive_cases(draft: Draft, closings: Sequence[tuple[Entry, list[Splice]]]) -> None:
    """Each case arrives there as the splices that finish it leave it."""
    worktrees: dict[Layout, list[tuple[Entry, list[Splice]]]] = {}
    for closing in closings:
        worktrees.setdefault(draft.workspace.layout_of(closing[0].page.path), []).append(closing)
    for layout, own in worktrees.items():
        _archive_in(draft, layout, own)


def _archive_in(draft: Draft, layout: Layout, closings: Sequence[tuple[Entry, list[Splice]]]) -> None:
    leaving, finished = [], []
    for case, splices in closings:
        if case.damage:
            raise Refusal("entry.damaged", title=case.title, cause=case.damage.message)
        result = edited(draft.read(case.page.path), case, splices)
        result.group = ""  # A heading such as 進行中 must not follow it to the archive.
        if has_own_file(draft, case):
            move_file(draft, result, archived_path(case.page.path, clock.today()))
        else:
            leaving.append(case)
            finished.append(result)
    if leaving:
        first = draft.read(leaving[0].page.path)
        archive = draft.read(layout.case_archive(clock.today()), like=first)
        missing = not_yet_in(draft.workspace, archive, finished, undated)
        draft.edit(archive, appended(archive, missing, first.language))
    for case in leaving:
        draft.edit(draft.read(case.page.path), [remove(case)])
