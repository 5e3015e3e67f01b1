"""The brief, word for word as the next session will get it."""

import asyncio
from collections.abc import Iterator
from functools import partial

from tasuki.agents.events import keeps_memory
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.handoffs import handoff_signature, whole_workspace
from tasuki.sessions.live.hooks import connected
from tasuki.store.paths import paths_at
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.lines import StyledLine, paragraphs, spread, wrap
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.widgets.canvas import Painter
from tasuki.ui.widgets.dialog import TextDialog
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.workflows.brief.sections import LONGEST_BRIEF, brief


async def show_brief(screen: ActionScreen) -> None:
    await screen.tasuki.open(BriefScreen(whole_workspace(screen.tasuki.workspace)))


class BriefScreen(TextDialog):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._loader = Loader(
            self, self._read, lambda text: self.pager.show(text, keep_place=True), self.show_refusal
        )
        waiting = partial(paragraphs, t("handoff.loading"), roles="muted")
        super().__init__(
            t("brief.title"), waiting, Action(ActionId.BRIEF_COPY, "y", BriefScreen.copy, always), full=True
        )

    def on_mount(self) -> None:
        self.files_changed()
        self._loader.poll(partial(handoff_signature, self._workspace), 1)

    def files_changed(self) -> None:
        self._loader.request()

    def _text(self) -> str:
        workspace = self._workspace
        if not keeps_memory(paths_at(workspace.project, workspace.config)):
            raise Refusal("client.no_memory")
        return brief(workspace).text

    def _read(self) -> Painter:
        hooks = connected(self._workspace.project)
        clients = [client for client, events in hooks.items() if "SessionStart" in events]
        return partial(_lines, self._text(), clients)

    async def copy(self) -> None:
        await self.copy_text(await asyncio.to_thread(self._text))


def _lines(text: str, clients: list[str], width: int) -> Iterator[StyledLine]:
    size = t("brief.size", size=len(text.encode()), most=LONGEST_BRIEF)
    right = [(f"{', '.join(clients)} ", "success")] if clients else []
    yield spread([(f" {size}", "muted")], right, width)
    if not clients:
        yield from paragraphs(t("brief.not_connected"), width, "warning")
    yield []
    for line in text.split("\n"):
        roles = "accent bold" if line.startswith("#") else ""
        yield from wrap([(line, roles)], width - 1, [(" ", "")], 3 if line.startswith(("- ", "  ")) else 1)
