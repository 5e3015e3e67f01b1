"""Editing a few paragraphs. Never a whole file: TextArea does not keep every byte."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.widgets import TextArea

from tasuki.base.text import UNSAFE
from tasuki.markdown.source import unix_lines
from tasuki.ui.compat.editor_wrapping import wrap_editors_as_japanese
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.widgets.dialog import Dialog

wrap_editors_as_japanese()

_LONGEST_WRAPPED = 10_000


def _can_wrap(text: str) -> bool:
    """TextArea wraps a whole line again for each row that it draws. A longer one scrolls sideways instead."""
    return max(map(len, text.split("\n"))) <= _LONGEST_WRAPPED


class ProseBox(TextArea):
    def __init__(self, text: str) -> None:
        text = UNSAFE().sub("\ufffd", text)
        super().__init__(text, soft_wrap=_can_wrap(text), compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def type_text(self, text: str) -> None:
        self.soft_wrap = self.soft_wrap and _can_wrap(text)
        self.replace(UNSAFE().sub("", unix_lines(text)), *self.selection, maintain_selection_offset=False)


class Editor(Dialog):
    """Each change goes to `changed` at once, so that no way of leaving loses it."""

    def __init__(
        self, heading: str, text: str, changed: Callable[[str], None], left: Callable[[], Awaitable[object]]
    ) -> None:
        self.box = ProseBox(text)
        self._last_text, self._changed = self.box.text, changed

        async def leave(_: object) -> None:
            await self.close()
            await left()

        super().__init__(heading, [Action(ActionId.KEEP_TEXT, "escape ctrl+s", leave, always)])

    async def typed(self) -> None:
        if self.box.text != self._last_text:
            self._last_text = self.box.text
            self._changed(self.box.text)

    def body(self) -> ComposeResult:
        yield self.box
