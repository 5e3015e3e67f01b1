"""Taking a change back, from the list or from the desk."""

from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.store.journal.overwritten import reapply_or_dismiss
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.change_strip import change_to_revert
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.asking import ask_to_apply
from tasuki.ui.writing.committing import AfterWrite, apply, run_change
from tasuki.workflows.changes.listing import ListedChange
from tasuki.workflows.changes.log import Change
from tasuki.workflows.changes.revert import comes_back_masked, plan_revert


async def revert(screen: ActionScreen, row: ListedChange, then: AfterWrite | None) -> None:
    if row.overwrote:
        reapply = partial(reapply_or_dismiss, screen.tasuki.workspace, row.overwrote, reapply=True)
        await run_change(screen, reapply, "did.redo", None, then)
    else:
        await revert_change(screen, row.change, then, screen.tasuki.workspace)


async def revert_change(
    screen: ActionScreen, change: Change, then: AfterWrite | None, workspace: Workspace
) -> None:
    planner = partial(plan_revert, change=change, masked=True)
    if comes_back_masked(change):
        await ask_to_apply(screen, t("changes.masked_title"), planner, then, workspace)
    else:
        await apply(screen, planner, then=then, workspace=workspace)


async def revert_current(desk: DeskScreen) -> None:
    if not (row := change_to_revert(desk.tasuki, desk.entry, is_gone=desk.pane.cursor.is_gone)):
        raise Refusal("changes.nothing_to_revert")
    await revert(desk, row, lambda _: desk.tasuki.list_changes())
