"""Choosing the repositories that keep their memory in this vault."""

import asyncio
from pathlib import Path

from tasuki.base.messages import t
from tasuki.markdown.status import OPEN
from tasuki.store.settings import user_config_path
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.workflows.vaults import from_home, likely_repositories, link_repositories


async def choose_repository(desk: DeskScreen) -> None:
    app = desk.tasuki
    workspace, sources = app.workspace, app.sources
    entries = [entry for entry in app.snapshot.live.entries if entry.status == OPEN]

    def find() -> list[Path]:
        origins = sources.trace_all(entries)
        folders = (origin.author.transcript.cwd for origin in origins if origin.author)
        return likely_repositories(workspace, entries, folders)

    async def link(chosen: list[str]) -> None:
        linked = await asyncio.to_thread(link_repositories, workspace, chosen)
        app.workspaces.reload_config()
        said = t("vaults.linked", places=", ".join(linked), config=from_home(user_config_path()))
        desk.say(said, "success", lasting=True)

    def typed(text: str) -> Choice[list[str]] | None:
        return Choice([text], text, is_path=True) if text.startswith(("/", "~", ".")) else None

    places = list(map(from_home, await asyncio.to_thread(find)))
    choices = [Choice([place], place, is_path=True) for place in places]
    if len(places) > 1:
        choices.insert(0, Choice(places, t("vaults.all", count=len(places))))
    await app.open(Picker(t("vaults.ask"), choices, link, t("vaults.hint"), typed))
