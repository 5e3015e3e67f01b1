"""Committing a plan, and undoing and redoing what was committed."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.store.hunks import Conflict, inverses
from tasuki.store.journal import Journal, Kind
from tasuki.store.plan import Plan, Planner, Summary, checked, make_plan, rebased
from tasuki.store.recovery import recover
from tasuki.store.replay import current_bytes
from tasuki.store.workspace import Workspace
from tasuki.store.writing import remove_empty, write_plan

Direction = Literal["undo", "redo"]

_ATTEMPTS = 3


class CannotReverse(Refusal):
    def __init__(self, direction: Direction, summary: Summary, name: str) -> None:
        super().__init__(f"store.cannot_{direction}", what=summary.describe(), file=name)


def commit(workspace: Workspace, planner: Planner) -> Plan:
    return transact(Journal(workspace), lambda: make_plan(workspace, planner), "do")


def transact(
    journal: Journal, plan_now: Callable[[], Plan], kind: Kind, then: Callable[[], None] | None = None
) -> Plan:
    """Lock, finish any interrupted change, plan on the files as they are, write."""
    if not journal.state.exists() and not (plan := plan_now()).steps:
        return plan  # A refusal or an empty plan leaves no trace in a workspace.
    with journal.locked():
        news = tuple(recover(journal))
        for attempt in range(1, _ATTEMPTS + 1):
            plan = plan_now()
            try:
                if plan.steps or kind != "do":
                    plan = write_plan(journal, plan, kind)
                break
            except Conflict:
                # Planning again either works, or says exactly what has changed.
                if attempt == _ATTEMPTS:
                    raise
        if then:
            then()
    return plan._replace(summary=plan.summary._replace(notes=news + plan.summary.notes))


def plan_reversal(workspace: Workspace, direction: Direction) -> Plan:
    journal = Journal(workspace)
    record = journal.read(_latest(journal, direction))
    changes = inverses(record.changes)
    steps = []
    for change in changes:
        try:
            data = current_bytes(workspace, change)
            steps.append(rebased(workspace, change, data, undoing=direction == "undo"))
        except Conflict:
            raise CannotReverse(direction, record.summary, workspace.name_of(change.path)) from None
    # Someone may have put a part back already. Reversing this in turn must cover that part too.
    is_partial = any(len(step.change.hunks) < len(c.hunks) for step, c in zip(steps, changes, strict=True))
    steps = [step for step in steps if step.change.hunks]
    summary = record.summary if steps else record.summary._replace(notes=(t("store.already_so"),))
    return checked(workspace, Plan(summary, steps, changes if is_partial else ()))


def reverse(
    workspace: Workspace, direction: Direction, check: Callable[[Journal], None] | None = None
) -> Plan:
    """Undo the latest change, or redo the latest undo, keeping what others wrote since.

    `check` may refuse under the lock: whoever held it while we waited has made a later change.
    """
    journal = Journal(workspace)
    folders: list[Path] = []

    def plan_now() -> Plan:
        if check:
            check(journal)
        plan = plan_reversal(workspace, direction)
        folders[:] = journal.read(_latest(journal, direction)).folders
        return plan

    return transact(journal, plan_now, direction, lambda: remove_empty(journal, folders))


def plan_skip(workspace: Workspace) -> Plan:
    journal = Journal(workspace)
    name = _latest(journal, "undo")
    try:
        return Plan(journal.read(name).summary, [])
    except Refusal as refusal:  # A damaged record must not bar the way to the ones before it.
        return Plan(Summary("nothing", notes=(str(refusal),)), [])


def skip(workspace: Workspace) -> Plan:
    """Leave the latest change as it is, so that undo reaches the one before."""
    return transact(Journal(workspace), lambda: plan_skip(workspace), "skip")


def _latest(journal: Journal, direction: Direction) -> str:
    stack = journal.stacks()[direction == "redo"]
    if not stack:
        raise Refusal(f"store.nothing_to_{direction}")
    if journal.is_tracked():
        raise Refusal("store.tracked")
    return stack[-1]
