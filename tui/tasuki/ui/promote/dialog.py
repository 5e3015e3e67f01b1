"""The destinations of a promotion, best first, above a live preview of the one under the cursor."""

import asyncio
from functools import partial
from pathlib import Path
from typing import get_args

from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.lessons.wires import Wiring
from tasuki.markdown.document import EntryChanged
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Planner
from tasuki.store.workspace import Workspace, absolute
from tasuki.ui.drawing.lines import paragraphs
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action, always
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
from tasuki.workflows.promote.plan import Promotion, closes_by_default, default_body, plan_promote

UNPICKED = Destination("file")


class PromoteDialog(Dialog):
    def __init__(
        self, workspace: Workspace, entry: Entry, choices: list[Choice[Destination]], then: AfterWrite
    ) -> None:
        self.workspace = workspace
        self.entry = entry
        self.menu = Menu(choices, self.preview)
        self.pager = Pager()
        self._then = then
        self._close: bool | None = None
        self._subject = "promote", entry.page.name, entry.id
        self.draft = TextDraft(workspace.root, *self._subject)
        self._texts = self.draft.load()
        """The edited bodies by their shape, the fields of the wiring, and a new file's name."""
        self._return_to_draft()
        actions = [
            confirming(ActionId.APPLY, PromoteDialog.accept),
            Action(
                ActionId.WIRING, "w", PromoteDialog.ask_wiring, lambda _: self.menu.chosen().shape == "lesson"
            ),
            Action(ActionId.EDIT_TEXT, "e", PromoteDialog.edit_text, always),
            Action(
                ActionId.KEEP_OPEN,
                "d",
                PromoteDialog.flip,
                lambda _: self.entry.status == OPEN and self._closes,
            ),
            Action(
                ActionId.CLOSE_TOO,
                "d",
                PromoteDialog.flip,
                lambda _: self.entry.status == OPEN and not self._closes,
            ),
            Action(ActionId.PICK_FILE, "f", PromoteDialog.pick_file, always),
            discarding(PromoteDialog.discard, PromoteDialog.typed_texts),
            *self.menu.stepping(),
            *scrolling(self.pager, "J", "K"),
        ]
        super().__init__(t("dialog.promote", title=entry.title), actions)

    def _return_to_draft(self) -> None:
        shapes = [choice.value.shape for choice in self.menu.choices]
        edited = [*self._texts, "lesson"] if any(self._wiring) else [*self._texts]
        self.menu.index = next((at for at, shape in enumerate(shapes) if shape in edited), 0)
        if name := self._texts.get("new file"):
            self._offer(absolute(self.workspace.root / name))

    def _offer(self, path: Path) -> None:
        self.menu.choices.insert(0, Choice(destination_at(path), self.workspace.name_of(path)))
        self.menu.index = 0

    def typed_texts(self) -> dict[str, str]:
        return self._texts

    async def discard(self) -> None:
        self._texts = {}
        await self.preview()

    def body(self) -> ComposeResult:
        yield self.menu
        yield self.pager

    def repaint(self) -> None:
        hint = "" if self._wiring.trigger and self._wiring.wire else t("dialog.needs_trigger")
        self.menu.choices = [
            c._replace(hint=hint) if c.value.shape == "lesson" else c for c in self.menu.choices
        ]
        self.menu.styles.height = min(len(self.menu.choices), max(2, self.app.size.height // 4))
        super().repaint()

    @property
    def _closes(self) -> bool:
        return closes_by_default(self.entry, self.menu.chosen().shape) if self._close is None else self._close

    @property
    def _wiring(self) -> Wiring:
        return Wiring(*(self._texts.get(field, "") for field in Wiring._fields))

    @property
    def _text_shape(self) -> DestinationKind:
        """Whose edited body applies here. Shapes with the same default body share one."""
        shape = self.menu.chosen().shape
        default = default_body(self.entry, shape)
        edited: list[DestinationKind] = [
            other for other in (shape, *get_args(DestinationKind)) if other in self._texts
        ]
        return next((other for other in edited if default_body(self.entry, other) == default), shape)

    def _planner(self) -> Planner:
        body = self._texts.get(self._text_shape)
        promotion = Promotion(self.entry.ref, self.menu.chosen(), self._wiring, body, self._closes)
        return partial(plan_promote, promotion=promotion)

    async def preview(self) -> None:
        if self.menu.chosen() == UNPICKED:
            return self.pager.show(partial(paragraphs, f"\n{t('dialog.pick_first')}", roles="muted"))
        try:
            self.pager.show(await preview_of(self.workspace, self._planner()))
        except EntryChanged as changed:
            await self._follow(changed.entry)
        except Refusal as refusal:
            self.pager.show(partial(paragraphs, f"\n{refusal}", roles="danger"))

    async def _follow(self, entry: Entry) -> None:
        """Go on with the entry as it is now, keeping what the person has typed."""
        self.entry = entry
        await self.preview()

    async def accept(self) -> None:
        if self.menu.chosen() == UNPICKED:
            return await self.pick_file()
        try:
            await apply(self, self._planner(), self, self._then, self.workspace)
        except EntryChanged as changed:
            await self._follow(changed.entry)
            raise

    async def flip(self) -> None:
        self._close = not self._closes
        await self.preview()

    async def edit_text(self) -> None:
        shape = self._text_shape
        text = self._texts.get(shape, default_body(self.entry, shape))
        editor = Editor(
            t("dialog.edit_text"), text, lambda new: self._texts.update({shape: new}), self.preview
        )
        await self.tasuki.open(editor)

    async def ask_wiring(self) -> None:
        if self.menu.chosen().shape != "lesson":
            raise Refusal("dialog.not_a_lesson")

        async def keep(form: FormDialog, answers: list[str]) -> None:
            self._texts.update(zip(Wiring._fields, answers, strict=True))
            await form.finish()
            await self.preview()

        draft = TextDraft(self.workspace.root, *self._subject, "wiring")
        await self.tasuki.open(WiringForm(t("dialog.wiring"), self.workspace, self._wiring, keep, draft))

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
            self._texts.pop("new file", None)
            if not path.exists():
                self._texts["new file"] = workspace.name_of(path)
            self._offer(path)
            await self.preview()

        files = [Choice(workspace.root / name, name) for name in names if name != self.entry.page.name]
        draft = TextDraft(workspace.root, *self._subject, "file")
        await self.tasuki.open(
            Picker(t("dialog.pick_file"), files, use, t("dialog.pick_hint"), new_file, draft=draft)
        )
