"""Editing a few paragraphs. Never a whole file: TextArea does not keep every byte."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.widgets import TextArea

from tasuki.base.text import UNSAFE
from tasuki.markdown.source import unix_lines
from tasuki.ui.actions import Action, always
from tasuki.ui.dialogs.dialog import Dialog


class ProseBox(TextArea):
    def __init__(self, text: str) -> None:
        super().__init__(UNSAFE.sub("\ufffd", text), compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def type_text(self, text: str) -> None:
        self.replace(UNSAFE.sub("", unix_lines(text)), *self.selection, maintain_selection_offset=False)


class Editor(Dialog):
    def __init__(self, heading: str, text: str, save: Callable[[str], Awaitable[object]]) -> None:
        self.box = ProseBox(text)
        opened_with = self.box.text

        async def finish(_: object) -> None:
            await self.close()
            if self.box.text != opened_with:
                await save(self.box.text)

        # Nothing is written yet, so leaving keeps the text too.
        super().__init__(heading, [Action("keys.keep_text", "escape ctrl+s", finish, always)])

    def body(self) -> ComposeResult:
        yield self.box
