"""Showing a plan, and committing it once the person agrees."""

from tasuki.store.plan import Planner
from tasuki.store.workspace import Workspace
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of


async def ask_to_apply(
    screen: ActionScreen, heading: str, planner: Planner, then: AfterWrite | None, workspace: Workspace
) -> None:
    preview = await preview_of(workspace, planner)
    accept = confirming(ActionId.APPLY, lambda page: apply(screen, planner, page, then, workspace))
    await screen.tasuki.open(TextDialog(heading, preview, accept))
