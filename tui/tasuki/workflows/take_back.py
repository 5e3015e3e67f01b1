"""Reversing one's own decision, whatever others have done through tasuki since."""

from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Summary, checked, rebased
from tasuki.store.steady import BUSY_AFTER
from tasuki.store.transactions import reverse, transact
from tasuki.store.workspace import Workspace

NO_CHANGE = Plan(Summary("nothing"), [])


def take_back(workspace: Workspace, plan: Plan) -> Plan:
    """Reverse this very plan. A plain undo would hit an agent's later change instead."""
    if not plan.steps:
        return plan
    journal = Journal(workspace)
    changes = [step.change for step in plan.steps]
    latest = [journal.read(name) for name in journal.stacks()[0][-1:]]
    if latest and [change.after for change in latest[0].changes] == [change.after for change in changes]:
        return reverse(workspace, "undo")

    def plan_now() -> Plan:
        steps = [
            rebased(workspace, change.inverse(), workspace.read_bytes(change.path, BUSY_AFTER))
            for change in reversed(changes)
        ]
        return checked(
            workspace, Plan(Summary("take_back", plan.summary.describe(), plan.summary.ids), steps)
        )

    return transact(journal, plan_now, "do")
