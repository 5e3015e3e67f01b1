"""Starting a promotion: where the entry could go."""

import asyncio

from tasuki.base.errors import Refusal
from tasuki.base.secrets import refuse_secrets
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.promote.dialog import PromoteDialog
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.promote.destinations import suggest


async def promote(desk: DeskScreen) -> None:
    if len(desk.picked()) > 1:
        raise Refusal("dialog.promote_one")
    await ask_promote(desk, desk.targets()[0], lambda _: desk.unpick())


async def promote_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await ask_promote(screen, target.entry, target.then, target.workspace)


async def ask_promote(
    screen: ActionScreen, entry: Entry, then: AfterWrite, home: Workspace | None = None
) -> None:
    refuse_secrets(entry.text, promoting=True)
    workspace = home or screen.tasuki.workspace
    found = await asyncio.to_thread(lambda: suggest(workspace, workspace.read(entry.page.path), entry))
    dialog = PromoteDialog(workspace, entry, found, then)
    await dialog.preview()
    await screen.tasuki.open(dialog)
