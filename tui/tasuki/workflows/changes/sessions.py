"""Naming a change's session from the transcripts, where no hook reported it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Entry
from tasuki.sessions.attribution.origins import Origin, TranscriptLocation
from tasuki.sessions.attribution.sources import Sources
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.listing import ListedChange, PresentUnits, list_changes
from tasuki.workflows.changes.log import Change, amend

_MOST_TRACED = 20
_SAME_WRITE = timedelta(minutes=2)


def with_sessions(
    workspace: Workspace,
    rows: Iterable[ListedChange],
    trace: Callable[[list[Entry]], Iterable[Origin | None]],
) -> list[ListedChange]:
    """What is found is kept in the log. A removed entry cannot be traced."""
    rows, present = list(rows), PresentUnits(workspace)
    unnamed = (at for at, (one, _) in enumerate(rows) if not one.client and one.kind != "removed")
    entries = {
        at: unit.entry
        for at in islice(unnamed, _MOST_TRACED)
        for unit in present.namesakes(rows[at].change)
        if unit.id == rows[at].change.id and unit.entry
    }
    for at, origin in zip(entries, trace([*entries.values()]) if entries else (), strict=True):
        change = rows[at].change
        if origin and (location := _location_for(change, origin)):
            client, session = location.transcript.client, location.transcript.session_id
            rows[at] = rows[at]._replace(change=change._replace(client=client, session=session))
            with suppress(Refusal):
                amend(workspace.root, {change.number}, client=client, session=session)
    return rows


def _location_for(change: Change, origin: Origin) -> TranscriptLocation | None:
    """An edit is named only if just one session wrote the entry at that time."""
    if change.kind == "added":
        return origin.author if origin.confidence == "verified" else None
    locations = origin.later
    near = [
        location
        for location in locations
        if location.when and abs(location.when - change.when) <= _SAME_WRITE
    ]
    return near[0] if len(near) == 1 else None


def traced_changes(workspace: Workspace, since: datetime) -> list[ListedChange]:
    def trace(entries: list[Entry]) -> Iterable[Origin | None]:
        sources = Sources(workspace)
        sources.refresh(entries)
        return map(sources.known, entries)

    return with_sessions(workspace, list_changes(workspace, since), trace)
