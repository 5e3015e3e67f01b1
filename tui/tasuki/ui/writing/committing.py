"""Committing from the screen, and saying what happened."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from typing import Literal

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.verbs import Verb
from tasuki.store.plan import Plan, Planner
from tasuki.store.transactions import commit
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import LeadsOutside, allow_writing
from tasuki.ui.drawing.lines import paragraphs
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import Dialog, TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen

AfterWrite = Callable[[Plan], Awaitable[object] | object]


async def apply(
    screen: ActionScreen,
    planner: Planner,
    closing: Dialog | None = None,
    then: AfterWrite | None = None,
    workspace: Workspace | None = None,
) -> None:
    """Commit, close the dialog that asked, and go on with `then`. A refusal leaves the dialog open."""
    workspace = workspace or screen.tasuki.workspace
    change = partial(commit, workspace, planner)
    try:
        await run_change(screen, change, "did.plain", closing, then, workspace)
    except Refusal as refusal:
        # What waits behind a single click is the second one.
        if screen.tasuki.keys.waiting and not (closing or screen.tasuki.is_single_click):
            screen.tasuki.note_unwritten(t("desk.not_written", cause=refusal))
        raise


async def run_change(
    screen: ActionScreen,
    change: Callable[[], Plan],
    wording: Literal["did.plain", "did.undo", "did.redo", "did.skip"],
    closing: Dialog | None,
    then: AfterWrite | None,
    workspace: Workspace | None = None,
) -> None:
    app = screen.tasuki
    try:
        plan = await app.write(change)
    except LeadsOutside as refusal:
        target = refusal.target

        async def allow(question: Dialog) -> None:
            app.refuse_single_click()
            allow_writing(workspace or app.workspace, target)
            await question.close()
            await run_change(screen, change, wording, closing, then, workspace)

        text = partial(paragraphs, t("dialog.outside", **refusal.values))
        return await app.open(
            TextDialog(t("dialog.outside_title"), text, confirming(ActionId.ALLOW, allow), short=True)
        )
    if closing:
        await closing.finish()
    await run_after(then, plan)
    said = [t(wording, what=plan.summary.describe())] if plan.summary.verb is not Verb.NOTHING else []
    hint = t("desk.to_redo" if wording == "did.undo" else "desk.to_undo") if plan.steps else ""
    app.front.say("\n".join([*said, *plan.summary.notes[:2]]), "success", hint)


async def run_after(then: AfterWrite | None, plan: Plan) -> None:
    if then and isawaitable(result := then(plan)):
        await result
