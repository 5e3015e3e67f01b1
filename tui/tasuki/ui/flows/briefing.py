"""The brief, word for word as the next session will get it."""

import asyncio
from collections.abc import Iterator
from functools import partial

from tasuki.agents.events import keeps_memory
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.sessions.live.hooks import connected
from tasuki.store.paths import paths_at
from tasuki.ui.actions import Action, always
from tasuki.ui.dialogs.dialog import Page
from tasuki.ui.flows.handoff import watch_handoffs, whole_workspace
from tasuki.ui.lines import Line, paragraphs, spread, wrap
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.brief.sections import LONGEST_BRIEF, brief


async def show(screen: ActionScreen) -> None:
    await screen.tasuki.open(BriefPage().add_class("-full"))


class BriefPage(Page):
    def __init__(self) -> None:
        waiting = partial(paragraphs, t("handoff.loading"), roles="muted")
        super().__init__(t("brief.title"), waiting, Action("brief.key_copy", "y", BriefPage.copy, always))

    def on_mount(self) -> None:
        self.files_changed()
        watch_handoffs(self)

    def files_changed(self) -> None:
        self.run_worker(self._load(), exclusive=True)

    def _text(self) -> str:
        workspace = whole_workspace(self)
        if not keeps_memory(paths_at(workspace.project, workspace.config)):
            raise Refusal("client.no_memory")
        return brief(workspace).text

    async def _load(self) -> None:
        try:
            text = await asyncio.to_thread(self._text)
            hooks = await asyncio.to_thread(connected, self.tasuki.workspace.project)
            clients = [client for client, events in hooks.items() if "SessionStart" in events]
            self.pager.show(partial(_lines, text, clients), keep_place=True)
        except Refusal as refusal:
            self.pager.show(partial(paragraphs, str(refusal), roles="danger"))
        self.repaint()

    async def copy(self) -> None:
        await self.copy_text(await asyncio.to_thread(self._text))


def _lines(text: str, clients: list[str], width: int) -> Iterator[Line]:
    size = t("brief.size", size=len(text.encode()), most=LONGEST_BRIEF)
    right = [(f"{', '.join(clients)} ", "success")] if clients else []
    yield spread([(f" {size}", "muted")], right, width)
    if not clients:
        yield from paragraphs(t("brief.not_connected"), width, "warning")
    yield []
    for line in text.split("\n"):
        roles = "accent bold" if line.startswith("#") else ""
        yield from wrap([(line, roles)], width - 1, [(" ", "")], 3 if line.startswith(("- ", "  ")) else 1)
