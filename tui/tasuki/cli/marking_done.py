"""Marking the entries that a command line names as done."""

from collections.abc import Sequence

from tasuki.cli.naming import refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.done_notes import CloseReason
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.endings import Ending, survivor_named
from tasuki.workflows.entries.marking import plan_done


def mark_done(
    workspace: Workspace,
    queries: Sequence[str],
    reason: CloseReason | None = None,
    by: str | None = None,
    note: str = "",
    *,
    dry_run: bool = False,
    as_json: bool = False,
) -> None:
    def plan(draft: Draft) -> Summary:
        ending = Ending(note, reason, survivor_named(workspace, by))
        return plan_done(draft, refs_of(workspace, queries, OPEN), ending)

    carry_out(workspace, plan, dry_run=dry_run, as_json=as_json)
