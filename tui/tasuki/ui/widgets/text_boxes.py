"""Text boxes. The app types into them directly, so that keys take effect in the order they came."""

from textual.widgets import Input

from tasuki.base.text import UNSAFE, one_line


class LineBox(Input):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True)
        self.cursor_blink = False

    def type_text(self, text: str) -> None:
        # Input by itself keeps only the first line of a paste.
        text = UNSAFE().sub("", one_line(text) if len(text.splitlines()) > 1 else text.strip("\r\n"))
        self.replace(text.replace("\t", " "), *self.selection)
