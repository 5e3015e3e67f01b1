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
from tasuki.markdown.projects import project_key, project_of, title_without_project
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft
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
from tasuki.workflows.promote.destinations import Destination, DestinationKind, Suggestion, destination_at
from tasuki.workflows.promote.plan import written_path
from tasuki.workflows.promote.remembered import markdown_files

UNPICKED = Destination("file")


class PromoteDialog(Dialog):
    def __init__(
        self, workspace: Workspace, entry: Entry, suggestions: list[Suggestion], then: AfterWrite
    ) -> None:
        self.workspace = workspace
        self._suggestions = [*suggestions, Suggestion(UNPICKED)]
        self.menu: Menu[Destination] = Menu([], self.preview)
        self.pager = Pager()
        self._then = then
        self._subject = "promote", entry.page.name, entry.id
        self.draft = TextDraft(workspace.root, *self._subject)
        self.edits = PromotionEdits(workspace, entry, self.draft.load())
        edited = (at for at, one in enumerate(suggestions) if self.edits.is_edited(one.destination.shape))
        self.menu.index = next(edited, 0)
        if self.edits.new_file:
            self._offer(absolute(workspace.root / self.edits.new_file))

        def would_close(answer: bool) -> bool:
            return self.edits.entry.status == OPEN and self.edits.closes(self._shape) == answer

        actions = [
            confirming(ActionId.APPLY, PromoteDialog.accept),
            Action(ActionId.KEEP_OPEN, "d", PromoteDialog.flip, lambda _: would_close(True)),
            Action(ActionId.CLOSE_TOO, "d", PromoteDialog.flip, lambda _: would_close(False)),
            Action(ActionId.WIRING, "w", PromoteDialog.ask_wiring, lambda _: self._shape == "lesson"),
            Action(ActionId.EDIT_TEXT, "e", PromoteDialog.edit_text, always),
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
        self._suggestions.insert(0, Suggestion(destination_at(path)))
        self.menu.index = 0

    def _choices(self) -> list[Choice[Destination]]:
        draft = Draft(self.workspace)
        return [self._choice(draft, one)._replace(key=str(at)) for at, one in enumerate(self._suggestions)]

    def _choice(self, draft: Draft, suggestion: Suggestion) -> Choice[Destination]:
        destination, label = suggestion
        shape, wiring = destination.shape, self.edits.wiring
        if shape == "file":
            kind = t("dialog.to_section")
        else:
            is_note = shape == "lesson" and not (wiring.trigger and wiring.wire)
            kind = t("dialog.to_knowledge") if is_note else t(f"dialog.to_{shape}")
        if destination == UNPICKED:
            name, label = t("dialog.to_label", label=label) if label else t("dialog.to_file"), ""
        else:
            try:
                name = self.workspace.name_of(written_path(draft, self.edits.entry, destination, wiring))
            except Refusal as refusal:
                name = str(refusal)
        return Choice(destination, name, label, (kind, "accent"))

    def typed_texts(self) -> dict[str, str]:
        return self.edits.texts()

    async def discard(self) -> None:
        self.edits = PromotionEdits(self.workspace, self.edits.entry, {})
        await self.preview()

    def body(self) -> ComposeResult:
        yield self.menu
        yield self.pager

    def repaint(self) -> None:
        self.menu.styles.height = min(len(self.menu.choices), max(2, self.app.size.height // 4))
        super().repaint()

    async def preview(self) -> None:
        index = self.menu.index
        self.menu.show(await asyncio.to_thread(self._choices))
        self.menu.index = index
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
        lesson = title_without_project(self.edits.entry), self.edits.body("lesson")
        form = WiringForm(t("dialog.wiring"), self.workspace, self.edits.wiring, keep, draft, lesson=lesson)
        await self.tasuki.open(form)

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

        project = project_key(project_of(self.edits.entry) or "")
        names.sort(key=lambda name: project not in project_key(name))
        files = [Choice(workspace.root / name, name) for name in names if name != self.edits.entry.page.name]
        draft = TextDraft(workspace.root, *self._subject, "file")
        await self.tasuki.open(
            Picker(t("dialog.pick_file"), files, use, t("dialog.pick_hint"), new_file, draft=draft)
        )
