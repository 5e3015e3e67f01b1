"""Markdown tables: where they stand, and their cells."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.base.text import one_line

_TABLE = lazy(
    r"^(?P<head>(?=.*\|).*+)\n(?P<rule>(?=.*\|)(?=.*-)[-:| \t\xa0]++)$(?P<rows>(?:\n(?!#+ )(?=.*\|).*+)*+)",
    re.MULTILINE,
)
_BAR = lazy(r"\\.|(\|)")
_LINE = lazy(r".+")
_MOST_COLUMNS = 500  # The rest of a row is one cell.


class Cell(NamedTuple):
    start: int
    end: int
    text: str


class Table(NamedTuple):
    start: int
    head_end: int
    rule_end: int
    end: int
    labels: list[str]

    def lines(self, text: str) -> list[tuple[int, int]]:
        """Where each row below the header starts and ends."""
        return [line.span() for line in _LINE().finditer(text, self.rule_end, self.end)]


class TaskRow(NamedTuple):
    """A row that is a task, and which of its cells say what."""

    table: Table
    cells: list[Cell]
    title_column: int
    status_column: int | None


def tables_in(text: str, prose: str, start: int, end: int) -> Iterator[Table]:
    """`prose` is the text with its code and comments hidden."""
    if prose.find("|", start, end) < 0:
        return
    for found in _TABLE().finditer(prose, start, end):
        labels = [cell.text.strip("*` ") for cell in cells_in(text, *found.span("head"))]
        yield Table(found.start(), found.end("head"), found.end("rule"), found.end(), labels)


def cells_in(text: str, start: int, end: int) -> list[Cell]:
    bars = [*islice((bar.start() for bar in _BAR().finditer(text, start, end) if bar[1]), _MOST_COLUMNS)]
    spans = list(zip([start, *(bar + 1 for bar in bars)], [*bars, end], strict=True))
    outer = {0, len(spans) - 1}
    return [
        Cell(left, right, one_line(text[left:right]).replace("\\|", "|"))
        for number, (left, right) in enumerate(spans)
        if number not in outer or text[left:right].strip()
    ]


def as_cell(text: str) -> str:
    return one_line(text).replace("|", "\\|")
