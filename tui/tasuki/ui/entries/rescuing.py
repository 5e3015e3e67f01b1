"""The key that moves a worktree's own copy into the shared memory."""

from functools import partial

from tasuki.base.messages import t
from tasuki.store.plan import Planner
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.workflows.rescue import plan_rescue


async def rescue(desk: DeskScreen) -> None:
    """The chosen entries or, on a worktree's row, everything."""
    planner = partial(plan_rescue, chosen=[] if desk.group else [entry.ref for entry in desk.targets()])
    await ask_rescue(desk, planner, lambda _: desk.unpick(), desk.tasuki.workspace)


async def ask_rescue(screen: ActionScreen, planner: Planner, then: AfterWrite, workspace: Workspace) -> None:
    preview = await preview_of(workspace, planner)
    accept = confirming(ActionId.APPLY, lambda page: apply(screen, planner, page, then, workspace))
    await screen.tasuki.open(TextDialog(t("worktrees.rescue_title"), preview, accept))
