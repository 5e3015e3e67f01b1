"""Line breaking in `TextArea`."""

from typing import Any

from textual._wrap import compute_wrap_offsets
from textual.document import _wrapped_document

from tasuki.ui.drawing.lines import line_breaks


def _wrap_offsets(text: str, width: int, *arguments: Any, **options: Any) -> list[int]:
    if "\t" in text:
        return compute_wrap_offsets(text, width, *arguments, **options)
    return line_breaks(text, max(2, width - 1))


def wrap_editors_as_japanese() -> None:
    """Textual breaks only at spaces, which strands the start of a Japanese line, and has no setting."""
    vars(_wrapped_document)["compute_wrap_offsets"] = _wrap_offsets
