"""Committing from the screen, and saying what happened."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.verbs import Verb
from tasuki.store.plan import Plan, Planner
from tasuki.store.transactions import commit
from tasuki.store.workspace import LeadsOutside, Workspace
from tasuki.ui.dialogs.dialog import Dialog, Page, confirming
from tasuki.ui.lines import paragraphs
from tasuki.ui.screen import ActionScreen

Then = Callable[[Plan], Awaitable[object] | object]


async def apply(
    screen: ActionScreen,
    planner: Planner,
    closing: Dialog | None = None,
    then: Then | None = None,
    workspace: Workspace | None = None,
) -> None:
    """Commit, close the dialog that asked, and go on with `then`. A refusal leaves the dialog open."""
    workspace = workspace or screen.tasuki.workspace
    change = partial(commit, workspace, planner)
    try:
        await carry_out(screen, change, "did.plain", closing, then, workspace)
    except Refusal as refusal:
        if screen.tasuki.keys.waiting and not closing:
            screen.tasuki.note_unwritten(t("desk.not_written", cause=refusal))
        raise


async def carry_out(
    screen: ActionScreen,
    change: Callable[[], Plan],
    wording: str,
    closing: Dialog | None,
    then: Then | None,
    workspace: Workspace | None = None,
) -> None:
    app = screen.tasuki
    try:
        plan = await app.write(change)
    except LeadsOutside as refusal:
        target = refusal.target

        async def allow(question: Dialog) -> None:
            app.refuse_single_click()
            (workspace or app.workspace).allow(target)
            await question.close()
            await carry_out(screen, change, wording, closing, then, workspace)

        text = partial(paragraphs, t("dialog.outside", **refusal.values))
        return await app.open(
            Page(t("dialog.outside_title"), text, confirming("keys.allow", allow), short=True)
        )
    if closing:
        await closing.finish()
    await go_on(then, plan)
    said = [t(wording, what=plan.summary.describe())] if plan.summary.verb is not Verb.NOTHING else []
    hint = t("desk.to_redo" if wording == "did.undo" else "desk.to_undo") if plan.steps else ""
    app.front.say("\n".join([*said, *plan.summary.notes[:2]]), "success", hint)


async def go_on(then: Then | None, plan: Plan) -> None:
    if then and isawaitable(result := then(plan)):
        await result
