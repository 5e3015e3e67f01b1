"""Opening the session that wrote an entry."""

from functools import partial

from tasuki.markdown.entry import Entry
from tasuki.sessions.attribution.origins import Origin, TranscriptLocation
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.screen import ActionScreen
from tasuki.ui.viewer.screen import Viewer


async def open_current(desk: DeskScreen) -> None:
    await open_source(desk, desk.current())


async def open_source(screen: ActionScreen, entry: Entry, workspace: Workspace | None = None) -> None:
    app = screen.tasuki
    tracker = app.sources_of(workspace or app.workspace)
    await app.open(Viewer(entry.title, partial(tracker.trace_now, entry)))


async def open_visit(screen: ActionScreen, title: str, visit: TranscriptLocation) -> None:
    """For what is not an entry, and whose session is known already."""
    await screen.tasuki.open(Viewer(title, lambda: Origin("verified", visit)))
