"""Choosing the repositories that keep their memory in this vault."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from tasuki.base.messages import t
from tasuki.markdown.status import OPEN
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.workflows.vaults import (
    from_home,
    likely_repositories,
    link_repositories,
    linked_repositories,
    unlink_repository,
)

LinkChange = Callable[[], Awaitable[str]]
"""Rewrites the config, and says what it did."""


async def choose_repository(desk: DeskScreen) -> None:
    app = desk.tasuki
    workspace, sources = app.workspace, app.sources
    entries = [entry for entry in app.snapshot.live.entries if entry.status == OPEN]

    def find() -> list[Path]:
        origins = sources.trace_all(entries)
        folders = (origin.author.transcript.cwd for origin in origins if origin.author)
        return likely_repositories(workspace, entries, folders)

    async def link(*chosen: str) -> str:
        linked = await asyncio.to_thread(link_repositories, workspace, chosen)
        return t("vaults.linked", places=", ".join(linked))

    async def unlink(place: str) -> str:
        await asyncio.to_thread(unlink_repository, place)
        return t("vaults.unlinked", place=place)

    async def carry_out(change: LinkChange) -> None:
        said = await change()
        app.workspaces.reload_config()
        desk.say(said, "success", lasting=True)

    def linking(place: str) -> Choice[LinkChange]:
        return Choice(partial(link, place), place, is_path=True)

    def typed(text: str) -> Choice[LinkChange] | None:
        return linking(text) if text.startswith(("/", "~", ".")) else None

    places = list(map(from_home, await asyncio.to_thread(find)))
    choices = list(map(linking, places))
    if len(places) > 1:
        choices.insert(0, Choice(partial(link, *places), t("vaults.all", count=len(places))))
    linked = linked_repositories(workspace)
    choices += [Choice(partial(unlink, one), one, t("vaults.unlink"), is_path=True) for one in linked]
    # A typed path leads, so that it never unlinks a repository with a similar name.
    await app.open(Picker(t("vaults.ask"), choices, carry_out, t("vaults.hint"), typed, invented_first=True))
