"""Facts in a column, and a share as a bar."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from tasuki.ui.drawing.lines import StyledLine, padded, safe_line, wrap


def facts(pairs: Sequence[tuple[str, str]], width: int, roles: str = "accent") -> Iterator[StyledLine]:
    """Values after their labels, in a column. A label is not repeated."""
    column, previous = max((cell_len(label) for label, _ in pairs), default=0) + 1, ""
    for label, value in pairs:
        if value:
            lead = padded("" if label == previous else label, column)
            yield from wrap([(safe_line(value), "")], width - 1, [(f" {lead}", roles)])
            previous = label


def bar(part: int, whole: int, width: int, roles: str) -> StyledLine:
    """Anything above nothing shows."""
    filled = max(bool(part), round(width * part / whole)) if whole and width > 0 else 0
    return [("▬" * filled, roles), ("⋅" * (width - filled), "muted")]
