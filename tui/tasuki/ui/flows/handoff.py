"""View 3: batons, stashes and other handoff files."""

import asyncio
from collections.abc import Iterable
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.base.text import printable
from tasuki.handoff.batons import baton_files, baton_of
from tasuki.handoff.stashes import stash_files
from tasuki.store.workspace import Workspace
from tasuki.system.stamps import stamp_of
from tasuki.ui.actions import Action, always, flow
from tasuki.ui.dialogs.browser import Browser
from tasuki.ui.dialogs.dialog import Dialog, Page
from tasuki.ui.flows.handing_over import copy_text, edit_file
from tasuki.ui.handoff_view import Item, choices_of, item_lines, read_items
from tasuki.ui.lines import Line, paragraphs
from tasuki.ui.screen import ActionScreen
from tasuki.workflows import handoff

_LOOK_EVERY = 1.0


async def show(screen: ActionScreen) -> None:
    await screen.tasuki.open(HandoffScreen())


def watch_handoffs(screen: ActionScreen) -> None:
    """The desk's watcher follows memory and ledger only, so a screen that shows handoffs looks for itself."""
    workspace = screen.tasuki.workspace

    def stamps() -> object:
        return [
            (path, stamp_of(str(path)))
            for path in (*baton_files(workspace), *stash_files(workspace).values())
        ]

    last = stamps()

    def look() -> None:
        nonlocal last
        if last != (last := stamps()):
            screen.files_changed()

    screen.set_interval(_LOOK_EVERY, look)


class HandoffScreen(Browser[Item]):
    def __init__(self) -> None:
        def has_rows(_: object) -> object:
            return self.menu.current

        actions: list[Action[HandoffScreen]] = [
            Action("handoff.key_copy", "y", HandoffScreen.copy, has_rows),
            Action("handoff.key_read", "enter", HandoffScreen.read, has_rows),
            Action(
                "handoff.key_earlier", "v", HandoffScreen.step_back, lambda _: has_rows(_) and self.item.kept
            ),
            Action("keys.edit", "e", HandoffScreen.edit, has_rows),
            Action("brief.key_view", "b", flow("briefing.show"), always),
            Action("keys.back", "1", Dialog.close),
        ]
        super().__init__(t("handoff.title"), actions)
        self.menu.when_empty = "handoff.loading"
        self._problems: list[str] = []
        self._older: Item | None = None

    @property
    def item(self) -> Item:
        """The row under the cursor, in the version that is shown."""
        if self.menu.current is None:
            raise Refusal("handoff.empty")
        item = self.menu.current.value
        return self._older if self._older and self._older.path == item.path else item

    def on_mount(self) -> None:
        self.files_changed()
        watch_handoffs(self)

    def files_changed(self) -> None:
        self.run_worker(self._load(), exclusive=True)

    async def _load(self) -> None:
        items, self._problems = await asyncio.to_thread(read_items, self._workspace())
        self.menu.when_empty = "handoff.empty"
        self.show(choices_of(items))

    def _workspace(self) -> Workspace:
        return Workspace(self.tasuki.workspace.project, self.tasuki.workspace.config)

    def repaint(self) -> None:
        if self.menu.current is None or self.item is not self._older:
            self._older = None
        super().repaint()

    def summary(self, width: int) -> Iterable[Line]:
        for problem in self._problems:
            yield from paragraphs(problem, width, "danger")
        if self.menu.when_empty == "handoff.empty" and not self.menu.choices:
            yield from paragraphs(t("handoff.how"), width, "muted")

    def detail(self, value: Item, width: int) -> Iterable[Line]:
        return item_lines(self.item, width)

    def step_back(self) -> None:
        """After the oldest comes the present one again."""
        present, shown = self.menu.chosen(), self.item
        if not present.kept:
            raise Refusal("handoff.no_earlier")
        back = (shown.back + 1) % (present.kept + 1)
        note = handoff.earlier(self.tasuki.workspace, present.note, back)
        self._older = present._replace(note=note, back=back) if back else None

    async def read(self) -> None:
        copy: Action[Page] = Action("handoff.key_copy", "y", self.copy_from, always)
        await self.tasuki.open(Page(self.item.path.stem, partial(item_lines, self.item), copy))

    async def copy(self) -> None:
        await self.copy_from(self)

    async def copy_from(self, screen: ActionScreen) -> None:
        item = self.item
        if item.kind == "stash":
            return await copy_text(screen, printable(mask(item.note.body)))
        await copy_text(
            screen, await asyncio.to_thread(handoff.resume_prompt, self._workspace(), baton_of(item.note))
        )

    async def edit(self) -> None:
        await edit_file(self, self.item.path, 1)
