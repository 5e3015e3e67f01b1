"""Styled lines of text, and fitting them to a width.

Text stays a plain string beside its role all the way to the terminal, so none of it is ever markup.
Chrome uses only characters that every terminal draws one cell wide.
"""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from textwrap import dedent

from rich.cells import cell_len, chop_cells, set_cell_size

from tasuki.base.secrets import mask, safe
from tasuki.base.text import one_line

Span = tuple[str, str]
"""Text, and its roles as `themes.style_of` takes them."""
StyledLine = list[Span]

ELLIPSIS = "⋯"
DIFF_ROLES = {"+": "success", "-": "danger"}
MARGINS = {"margin": "\n", "continued": "", "continued-after-space": " "}
"""The roles of what starts a line and is not copied, each with what joins that line to the one before."""


def safe_text(text: str) -> str:
    """A file's text, fit for the screen."""
    # Terminals disagree on whether the emoji selector widens a sign such as U+26A0.
    return safe(text).replace("\ufe0f", "")


def safe_line(text: str) -> str:
    """The same on one line, and no longer than any terminal is wide."""
    return safe_text(one_line(text[:2000]))[:500]


def width_of(line: StyledLine) -> int:
    return sum(cell_len(text) for text, _ in line)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def clip(line: StyledLine, width: int) -> StyledLine:
    line = [(text[: _reach(width)], roles) for text, roles in line]
    if width_of(line) <= width:
        return line
    clipped: StyledLine = []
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
    name = safe_line(name)
    return name if cell_len(name) <= width else ELLIPSIS + chop_cells(name[::-1], max(2, width - 1))[0][::-1]


def short_place(name: str) -> str:
    """A whole path outside the workspace, such as a note's, would fill lines before it said anything."""
    path = PurePath(name)
    return "/".join((ELLIPSIS, *path.parts[-2:])) if path.is_absolute() and len(path.parts) > 3 else name


def spread(left: StyledLine, right: StyledLine, width: int, roles: str = "") -> StyledLine:
    """A full line with `right` at its end. `left` gives way."""
    right = clip(right, width)
    left = clip(left, width - width_of(right) - bool(right))
    gap = " " * (width - width_of(left) - width_of(right))
    return [(text, f"{roles} {own}") for text, own in (*left, (gap, ""), *right)]


def wrap(
    line: StyledLine, width: int, first: StyledLine | None = None, hang: int | None = None
) -> Iterator[StyledLine]:
    """Break where Unicode allows, so that Japanese fills each line and none starts with 。 or ー.

    `first` goes before the first line, and the others are indented as far, or by `hang`.
    """
    lead = first or []
    hang = min(width_of(lead) if hang is None else hang, width // 2)
    text = "".join(text for text, _ in line)
    start = 0
    while True:
        room = max(2, width - width_of(lead))
        end = start + fitting(text[start : start + _reach(room)], room)
        yield [*lead, *_without_trailing_space(_between(line, start, end))]
        if end >= len(text):
            return
        start, lead = end, [(" " * hang, "continued-after-space" if text[end - 1] == " " else "continued")]


def line_breaks(text: str, width: int) -> list[int]:
    """Where `wrap` would start each line but the first."""
    breaks, start = [], 0
    while (start := start + fitting(text[start : start + _reach(width)], width)) < len(text):
        breaks.append(start)
    return breaks


def _reach(width: int) -> int:
    """More characters than fit in a width, even with joiners and combining marks."""
    return max(0, width) * 4 + 8


@lru_cache(maxsize=1024)
def fitting(text: str, room: int) -> int:
    """How many characters go on this line, with the spaces after them."""
    if cell_len(text) <= room:
        return len(text)
    from wcwidth import iter_line_breaks

    longest = len(chop_cells(text[: room * 4], room)[0]) or 1
    longest += len(text[longest:]) - len(text[longest:].lstrip(" "))
    breaks = (opportunity.index for opportunity in iter_line_breaks(text[: longest + 4]))
    best = max((index for index in breaks if index <= longest), default=0)
    # A long path or URL would otherwise leave most of the line empty.
    return best if cell_len(text[:best]) * 3 > room else longest


def _between(line: StyledLine, start: int, end: int) -> StyledLine:
    spans, offset = [], 0
    for text, roles in line:
        if piece := text[max(0, start - offset) : max(0, end - offset)]:
            spans.append((piece, roles))
        offset += len(text)
    return spans


def _without_trailing_space(line: StyledLine) -> StyledLine:
    return [*line[:-1], (line[-1][0].rstrip(" "), line[-1][1])] if line else line


def paragraphs(text: str, width: int, roles: str = "") -> Iterable[StyledLine]:
    for paragraph in safe_text(text).split("\n"):
        yield from wrap([(paragraph, roles)], width - 1, [(" ", "")])


def diff_line(line: str, width: int) -> Iterator[StyledLine]:
    """A line of a unified diff, coloured by its sign."""
    roles = DIFF_ROLES.get(line[:1], "muted")
    return wrap([(line[1:], roles)], width - 1, [(f"{line[:1]:2}", roles)])


def highlighted(line: StyledLine, start: int, end: int) -> StyledLine:
    """With the characters from `start` to `end` marked as selected. An `end` of -1 is the line's."""
    end = sys.maxsize if end < 0 else end
    selected = [(text, f"{roles} reverse") for text, roles in _between(line, start, end)]
    return [*_between(line, 0, start), *selected, *_between(line, end, sys.maxsize)]


def copied_text(selected: Iterable[tuple[StyledLine, int, int]]) -> str:
    """The text of such parts of lines, with wrapped lines joined again."""
    text = ""
    for line, start, end in selected:
        joint, offset = "\n", 0
        for piece, roles in line:
            offset += len(piece)
            if role := next((role for role in roles.split() if role in MARGINS), None):
                joint, start = MARGINS[role], max(start, offset)
        whole = "".join(piece for piece, _ in line)
        text += joint + whole[start : None if end < 0 else end].rstrip()
    return mask(dedent(text).strip())
