"""Reversing one's own decision, whatever others have done through tasuki since."""

from contextlib import suppress
from pathlib import Path

from tasuki.store.hunks import FileChange, inverses
from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Summary, checked, rebased
from tasuki.store.replay import current_bytes
from tasuki.store.transactions import plan_reversal, transact
from tasuki.store.workspace import Workspace
from tasuki.store.writing import remove_empty

NO_CHANGE = Plan(Summary("nothing"), [])


class _NotLatest(Exception):
    """A plain undo would hit an agent's later change instead."""


def take_back(workspace: Workspace, plan: Plan) -> Plan:
    """Reverse this very plan: by an undo if it is the latest change, else by a new change."""
    if not plan.steps:
        return plan
    journal = Journal(workspace)
    changes = [step.change for step in plan.steps]
    with suppress(_NotLatest):
        return _undo(journal, changes)

    def plan_now() -> Plan:
        steps = [rebased(workspace, change, current_bytes(workspace, change)) for change in inverses(changes)]
        summary = Summary("take_back", plan.summary.describe(), plan.summary.ids)
        return checked(workspace, Plan(summary, [step for step in steps if step.change.hunks]))

    return transact(journal, plan_now, "do")


def _undo(journal: Journal, changes: list[FileChange]) -> Plan:
    folders: list[Path] = []

    def plan_now() -> Plan:
        # Asked under the lock: whoever held it while we waited has made a later change.
        undoable, _ = journal.stacks()
        latest = journal.read(undoable[-1]) if undoable else None
        if not latest or [one.after for one in latest.changes] != [one.after for one in changes]:
            raise _NotLatest
        folders[:] = latest.folders
        return plan_reversal(journal.workspace, "undo")

    return transact(journal, plan_now, "undo", lambda: remove_empty(journal, folders))
