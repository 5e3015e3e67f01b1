"""Committing or previewing a plan, and reporting it."""

from tasuki.base.messages import MessageKey, t
from tasuki.base.verbs import Verb
from tasuki.cli.output import say, say_json, tell
from tasuki.clients.actor import caller
from tasuki.store.plan import Plan, Planner, make_plan
from tasuki.store.transactions import commit
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.baseline import catch_up


def carry_out(workspace: Workspace, planner: Planner, *, dry_run: bool, as_json: bool) -> None:
    plan = make_plan(workspace, planner) if dry_run else commit(workspace, planner)
    if not dry_run and (who := caller()):
        from tasuki.workflows.handoff.case_claims import record_session_write

        record_session_write(workspace, plan, who)
    report(workspace, plan, dry_run=dry_run, as_json=as_json)


def report(
    workspace: Workspace, plan: Plan, wording: MessageKey | None = None, *, dry_run: bool, as_json: bool
) -> None:
    summary = plan.summary
    if plan.steps and not dry_run:
        catch_up(workspace)
    if as_json or dry_run:
        from tasuki.store.changes.diff import diff_of
    if as_json:
        say_json(
            {
                "id": summary.ids[0] if summary.ids else None,
                "ids": summary.ids,
                "files": [workspace.name_of(step.change.path) for step in plan.steps],
                "diff": diff_of(workspace, plan),
                "notes": summary.notes,
            }
        )
    elif dry_run:
        say(diff_of(workspace, plan))
    elif summary.verb is not Verb.NOTHING:
        only_id = f"  ({summary.ids[0]})" if len(summary.ids) == 1 else ""
        say(t(wording or MessageKey("did.plain"), what=summary.describe()) + only_id)
    for note in summary.notes:
        tell(note)
