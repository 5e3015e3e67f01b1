"""Opening the session that wrote an entry."""

from functools import partial

from tasuki.markdown.entry import Entry
from tasuki.sessions.origins import Origin, Visit
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.screen import ActionScreen
from tasuki.ui.viewer.screen import Viewer


async def open_current(desk: DeskScreen) -> None:
    await open_source(desk, desk.current())


async def open_source(screen: ActionScreen, entry: Entry) -> None:
    await screen.tasuki.open(Viewer(entry.title, partial(screen.tasuki.sources.trace_now, entry)))


async def open_visit(screen: ActionScreen, title: str, visit: Visit) -> None:
    """For what is not an entry, and whose session is known already."""
    await screen.tasuki.open(Viewer(title, lambda: Origin("verified", visit)))
