"""Reversing one's own decision, whatever others have done through tasuki since."""

from contextlib import suppress
from functools import partial

from tasuki.store.hunks import FileChange, inverses
from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Summary, checked, rebased
from tasuki.store.replay import current_bytes
from tasuki.store.transactions import reverse, transact
from tasuki.store.workspace import Workspace

NO_CHANGE = Plan(Summary("nothing"), [])


class _NotLatest(Exception):
    """A plain undo would hit an agent's later change instead."""


def take_back(workspace: Workspace, plan: Plan) -> Plan:
    """Reverse this very plan: by an undo if it is the latest change, else by a new change."""
    if not plan.steps:
        return plan
    changes = [step.change for step in plan.steps]
    with suppress(_NotLatest):
        return reverse(workspace, "undo", partial(_require_latest, changes))

    def plan_now() -> Plan:
        steps = [rebased(workspace, change, current_bytes(workspace, change)) for change in inverses(changes)]
        summary = Summary("take_back", plan.summary.describe(), plan.summary.ids)
        return checked(workspace, Plan(summary, [step for step in steps if step.change.hunks]))

    return transact(Journal(workspace), plan_now, "do")


def _require_latest(changes: list[FileChange], journal: Journal) -> None:
    undoable, _ = journal.stacks()
    latest = journal.read(undoable[-1]).changes if undoable else []
    if [one.after for one in latest] != [one.after for one in changes]:
        raise _NotLatest
