"""Opening view 3, and keeping a screen that shows handoffs up to date."""

from tasuki.handoff.batons import baton_files
from tasuki.handoff.stashes import stash_files
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.ui.screen import ActionScreen

_LOOK_EVERY = 1.0


def whole_workspace(screen: ActionScreen) -> Workspace:
    """A session gets the project's handoffs and cases, whichever files the desk was opened on."""
    desk = screen.tasuki.workspace
    return Workspace(desk.project, desk.config) if desk.named else desk


async def show(screen: ActionScreen) -> None:
    from tasuki.ui.shelves.handoff import HandoffView

    await HandoffView(whole_workspace(screen)).open_over(screen)


def watch_handoffs(screen: ActionScreen) -> None:
    """The desk's watcher follows only memory and ledger."""
    workspace = screen.tasuki.workspace

    def stamps() -> object:
        return [
            (path, version_text(path)) for path in (*baton_files(workspace), *stash_files(workspace).values())
        ]

    last = stamps()

    def look() -> None:
        nonlocal last
        if last != (last := stamps()):
            screen.files_changed()

    screen.set_interval(_LOOK_EVERY, look)
