"""The destinations of a promotion, best first, above a live preview of the one under the cursor."""

import asyncio
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.desk_state.promotion_edits import PromotionEdits
from tasuki.lessons.wires import Wiring
from tasuki.markdown.document import EntryChanged
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.workspace import Workspace, absolute
from tasuki.ui.drawing.lines import paragraphs
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.lessons.wiring_form import WiringForm
from tasuki.ui.widgets.dialog import Dialog, confirming, discarding, scrolling
from tasuki.ui.widgets.editor import Editor
from tasuki.ui.widgets.form import FormDialog
from tasuki.ui.widgets.menu import Choice, Menu
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.scroller import Pager
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.workflows.promote.destinations import Destination, DestinationKind, destination_at, markdown_files

UNPICKED = Destination("file")


class PromoteDialog(Dialog):
    def __init__(
        self, workspace: Workspace, entry: Entry, choices: list[Choice[Destination]], then: AfterWrite
    ) -> None:
        self.workspace = workspace
        self.menu = Menu(choices, self.preview)
        self.pager = Pager()
        self._then = then
        self._subject = "promote", entry.page.name, entry.id
        self.draft = TextDraft(workspace.root, *self._subject)
        self.edits = PromotionEdits(entry, self.draft.load())
        edited = (at for at, choice in enumerate(choices) if self.edits.is_edited(choice.value.shape))
        self.menu.index = next(edited, 0)
        if self.edits.new_file:
            self._offer(absolute(workspace.root / self.edits.new_file))

        def would_close(answer: bool) -> bool:
            return self.edits.entry.status == OPEN and self.edits.closes(self._shape) == answer

        actions = [
            confirming(ActionId.APPLY, PromoteDialog.accept),
            Action(ActionId.WIRING, "w", PromoteDialog.ask_wiring, lambda _: self._shape == "lesson"),
            Action(ActionId.EDIT_TEXT, "e", PromoteDialog.edit_text, always),
            Action(ActionId.KEEP_OPEN, "d", PromoteDialog.flip, lambda _: would_close(True)),
            Action(ActionId.CLOSE_TOO, "d", PromoteDialog.flip, lambda _: would_close(False)),
            Action(ActionId.PICK_FILE, "f", PromoteDialog.pick_file, always),
            discarding(PromoteDialog.discard, PromoteDialog.typed_texts),
            *self.menu.stepping(),
            *scrolling(self.pager, "J", "K"),
        ]
        super().__init__(t("dialog.promote", title=entry.title), actions)

    @property
    def _shape(self) -> DestinationKind:
        return self.menu.chosen().shape

    def _offer(self, path: Path) -> None:
        self.menu.choices.insert(0, Choice(destination_at(path), self.workspace.name_of(path)))
        self.menu.index = 0

    def typed_texts(self) -> dict[str, str]:
        return self.edits.texts()

    async def discard(self) -> None:
        self.edits = PromotionEdits(self.edits.entry, {})
        await self.preview()

    def body(self) -> ComposeResult:
        yield self.menu
        yield self.pager

    def repaint(self) -> None:
        hint = "" if self.edits.wiring.trigger and self.edits.wiring.wire else t("dialog.needs_trigger")
        self.menu.choices = [
            c._replace(hint=hint) if c.value.shape == "lesson" else c for c in self.menu.choices
        ]
        self.menu.styles.height = min(len(self.menu.choices), max(2, self.app.size.height // 4))
        super().repaint()

    async def preview(self) -> None:
        if self.menu.chosen() == UNPICKED:
            return self.pager.show(partial(paragraphs, f"\n{t('dialog.pick_first')}", roles="muted"))
        try:
            self.pager.show(await preview_of(self.workspace, self.edits.planner(self.menu.chosen())))
        except EntryChanged as changed:
            await self._follow(changed.entry)
        except Refusal as refusal:
            self.pager.show(partial(paragraphs, f"\n{refusal}", roles="danger"))

    async def _follow(self, entry: Entry) -> None:
        """Go on with the entry as it is now, keeping what the person has typed."""
        self.edits.entry = entry
        await self.preview()

    async def accept(self) -> None:
        if self.menu.chosen() == UNPICKED:
            return await self.pick_file()
        try:
            await apply(self, self.edits.planner(self.menu.chosen()), self, self._then, self.workspace)
        except EntryChanged as changed:
            await self._follow(changed.entry)
            raise

    async def flip(self) -> None:
        self.edits.close = not self.edits.closes(self._shape)
        await self.preview()

    async def edit_text(self) -> None:
        text, keep = self.edits.body(self._shape), partial(self.edits.set_body, self._shape)
        await self.tasuki.open(Editor(t("dialog.edit_text"), text, keep, self.preview))

    async def ask_wiring(self) -> None:
        if self._shape != "lesson":
            raise Refusal("dialog.not_a_lesson")

        async def keep(form: FormDialog, answers: list[str]) -> None:
            self.edits.wiring = Wiring(*answers)
            await form.finish()
            await self.preview()

        draft = TextDraft(self.workspace.root, *self._subject, "wiring")
        await self.tasuki.open(WiringForm(t("dialog.wiring"), self.workspace, self.edits.wiring, keep, draft))

    async def pick_file(self) -> None:
        workspace = self.workspace
        names = await asyncio.to_thread(markdown_files, workspace)

        def new_file(text: str) -> Choice[Path] | None:
            name = text if text.lower().endswith(".md") else f"{text}.md"
            return (
                None if name in names else Choice(absolute(workspace.root / name), name, t("dialog.new_file"))
            )

        async def use(path: Path) -> None:
            draft.drop()
            self.edits.new_file = "" if path.exists() else workspace.name_of(path)
            self._offer(path)
            await self.preview()

        files = [Choice(workspace.root / name, name) for name in names if name != self.edits.entry.page.name]
        draft = TextDraft(workspace.root, *self._subject, "file")
        await self.tasuki.open(
            Picker(t("dialog.pick_file"), files, use, t("dialog.pick_hint"), new_file, draft=draft)
        )
