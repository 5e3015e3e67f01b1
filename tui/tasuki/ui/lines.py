"""Styled lines of text, and fitting them to a width.

Text stays a plain string beside its role all the way to the terminal, so none of it is ever markup.
Chrome uses only characters that every terminal draws one cell wide.
"""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len, chop_cells, set_cell_size

from tasuki.base.secrets import safe
from tasuki.base.text import one_line

Span = tuple[str, str]
"""Text, and its roles as `themes.style_of` takes them."""
Line = list[Span]

ELLIPSIS = "⋯"
_WRAP_AT_ONCE = 4000


def shown(text: str) -> str:
    """A file's text, fit for the screen."""
    # Terminals disagree on whether the emoji selector widens a sign such as U+26A0.
    return safe(text).replace("\ufe0f", "")


def brief(text: str) -> str:
    """The same on one line, and no longer than any terminal is wide."""
    return shown(one_line(text[:2000]))[:500]


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def clip(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    clipped: Line = []
    for text, roles in line:
        if cell_len(text) >= width:
            return (
                [*clipped, (set_cell_size(text, width - 1).rstrip() + ELLIPSIS, roles)]
                if width > 0
                else clipped
            )
        clipped.append((text, roles))
        width -= cell_len(text)
    return clipped


def path_tail(name: str, width: int) -> str:
    """A path cut at its start, since the end is what tells files apart."""
    name = brief(name)
    return name if cell_len(name) <= width else ELLIPSIS + chop_cells(name[::-1], max(2, width - 1))[0][::-1]


def spread(left: Line, right: Line, width: int, roles: str = "") -> Line:
    """A full line with `right` at its end. `left` gives way."""
    right = clip(right, width)
    left = clip(left, width - width_of(right) - bool(right))
    gap = " " * (width - width_of(left) - width_of(right))
    return [(text, f"{roles} {own}") for text, own in (*left, (gap, ""), *right)]


def wrap(line: Line, width: int, first: Line | None = None, hang: int | None = None) -> Iterator[Line]:
    """Break where Unicode allows, so that Japanese fills each line and none starts with 。 or ー.

    `first` goes before the first line, and the others are indented as far, or by `hang`.
    """
    lead = first or []
    hang = min(width_of(lead) if hang is None else hang, width // 2)
    text = "".join(text for text, _ in line)
    start = 0
    while True:
        end = start + _fitting(text[start : start + _WRAP_AT_ONCE], max(2, width - width_of(lead)))
        yield [*lead, *_between(line, start, end)]
        if end >= len(text):
            return
        start, lead = end, [(" " * hang, "")]


def line_breaks(text: str, width: int) -> list[int]:
    """Where `wrap` would start each line but the first."""
    breaks, start = [], 0
    while (start := start + _fitting(text[start : start + _WRAP_AT_ONCE], width)) < len(text):
        breaks.append(start)
    return breaks


def _fitting(text: str, room: int) -> int:
    """How many characters go on this line, with the spaces after them."""
    text = text[: room * 4 + 8]
    if cell_len(text) <= room:
        return len(text)
    from wcwidth import iter_line_breaks

    longest = len(chop_cells(text[: room * 4], room)[0]) or 1
    longest += len(text[longest:]) - len(text[longest:].lstrip(" "))
    breaks = (opportunity.index for opportunity in iter_line_breaks(text[: longest + 4]))
    best = max((index for index in breaks if index <= longest), default=0)
    # A long path or URL would otherwise leave most of the line empty.
    return best if cell_len(text[:best]) * 3 > room else longest


def _between(line: Line, start: int, end: int) -> Line:
    spans, offset = [], 0
    for text, roles in line:
        if piece := text[max(0, start - offset) : max(0, end - offset)]:
            spans.append((piece, roles))
        offset += len(text)
    return [*spans[:-1], (spans[-1][0].rstrip(" "), spans[-1][1])] if spans else spans


def paragraphs(text: str, width: int, roles: str = "", margin: str = " ") -> Iterable[Line]:
    for paragraph in shown(text).split("\n"):
        yield from wrap([(paragraph, roles)], width - len(margin), [(margin, "")])
