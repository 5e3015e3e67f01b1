"""A block of ours in someone else's text, between two marks."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tasuki.markdown.source import Splice, line_end


class UnpairedMarks(ValueError):
    """A mark is missing or doubled, so there is no telling which lines are ours."""


class MarkLine(NamedTuple):
    start: int
    end: int
    opens: bool


class MarkedBlock(NamedTuple):
    start: int
    body_start: int
    body_end: int
    end: int


def find_marks(
    text: str, begin: str, end: str, counts: Callable[[int], bool] = lambda _: True
) -> list[MarkLine]:
    """The lines that match the pattern `begin` or `end`, of those at whose offset a mark `counts`."""
    lines = re.finditer(rf"(?m)(?:^|(?<=^\ufeff))(?:(?P<begin>{begin})|{end})(?=[ \t]*\r?$)", text)
    return [MarkLine(*line.span(), opens=bool(line["begin"])) for line in lines if counts(line.start())]


def first_block(text: str, marks: list[MarkLine]) -> MarkedBlock | None:
    for opening, closing in pairwise(marks):
        if opening.opens and not closing.opens:
            return MarkedBlock(opening.start, line_end(text, opening.end) + 1, closing.start, closing.end)
    return None


def only_block(text: str, marks: list[MarkLine]) -> MarkedBlock | None:
    """None if there is no mark at all."""
    if marks and [mark.opens for mark in marks] != [True, False]:
        raise UnpairedMarks(text[marks[0].start : marks[0].end])
    return first_block(text, marks)


def block_splice(text: str, begin: str, end: str, body: str, *, on_top: bool = False) -> Splice:
    """What puts `body` between the marks or, if it is empty, takes them out."""
    newline = "\r\n" if "\r\n" in text else "\n"
    block = f"{begin}\n{body.strip()}\n{end}".replace("\n", newline) if body else ""
    if found := only_block(text, find_marks(text, re.escape(begin), re.escape(end))):
        return Splice(found.start, found.end, block) if block else _removal(text, found, newline)
    if not block:
        return Splice(0, 0, "")
    if on_top or not text:
        return Splice(0, 0, block + newline * (2 if text else 1))
    # A file that lacked its last line end lacks it afterwards too, so that removal restores it.
    addition = newline + block + newline if text.endswith("\n") else newline * 2 + block
    return Splice(len(text), len(text), addition)


def _removal(text: str, block: MarkedBlock, newline: str) -> Splice:
    """The block, with the line ends that came with it."""
    start, stop = block.start, block.end
    follows_blank_line = text.endswith(newline * 2, 0, start)
    if stop == len(text) and follows_blank_line:
        start -= len(newline)
    elif text.startswith(newline, stop):
        stop += len(newline)
    if follows_blank_line:
        start -= len(newline)
    elif start == 0 and text.startswith(newline, stop):
        stop += len(newline)
    return Splice(start, stop, "")


def with_block(text: str, begin: str, end: str, body: str, *, on_top: bool = False) -> str:
    splice = block_splice(text, begin, end, body, on_top=on_top)
    return text[: splice.start] + splice.text + text[splice.end :]
