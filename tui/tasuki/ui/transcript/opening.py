"""Opening the session that wrote an entry."""

from functools import partial
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Entry
from tasuki.sessions.attribution.origins import Origin, TranscriptLocation
from tasuki.store.workspace import Workspace
from tasuki.ui.transcript.screen import TranscriptScreen
from tasuki.ui.widgets.screen import ActionScreen


async def open_source(screen: ActionScreen, entry: Entry, workspace: Workspace | None = None) -> None:
    app = screen.tasuki
    tracker = app.sources_of(workspace or app.workspace)
    await app.open(TranscriptScreen(entry.title, partial(tracker.trace_now, entry)))


async def open_location(screen: ActionScreen, title: str, location: TranscriptLocation) -> None:
    """For what is not an entry, and whose session is known already."""
    await screen.tasuki.open(TranscriptScreen(title, lambda: Origin("verified", location)))


async def open_later_turn(screen: ActionScreen, title: str, turn: TranscriptLocation) -> None:
    await screen.tasuki.open(TranscriptScreen(title, Origin, turn))


async def open_origin(
    screen: ActionScreen, workspace: Workspace, path: Path, entry: Entry | None = None
) -> None:
    """The session that wrote a note, or an entry in it."""
    entries = [entry] if entry else workspace.read(path).entries
    if not entries:
        raise Refusal("lessons.no_session")
    await open_source(screen, entries[0], workspace)
