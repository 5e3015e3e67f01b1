"""The key that moves a worktree's own copy into the shared memory."""

from functools import partial

from tasuki.base.messages import t
from tasuki.store.plan import Planner
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.asking import ask_to_apply
from tasuki.ui.writing.committing import AfterWrite
from tasuki.workflows.rescue import plan_rescue


async def rescue(desk: DeskScreen) -> None:
    """The chosen entries or, on a worktree's row, everything."""
    planner = partial(plan_rescue, chosen=[] if desk.group else [entry.ref for entry in desk.targets()])
    await ask_rescue(desk, planner, lambda _: desk.unpick(), desk.tasuki.workspace)


async def ask_rescue(screen: ActionScreen, planner: Planner, then: AfterWrite, workspace: Workspace) -> None:
    await ask_to_apply(screen, t("worktrees.rescue_title"), planner, then, workspace)
