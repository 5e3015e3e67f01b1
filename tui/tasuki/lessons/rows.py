"""Lessons that are kept as the rows of a table: reading one, and setting its cells."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from tasuki.base.text import fold, language_of
from tasuki.lessons.wires import KEYS, key_named
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.headline import read_headline
from tasuki.markdown.source import Splice
from tasuki.markdown.tables import Cell, cells_in, tables_in

_LESSON_COLUMN = r"\b(?:lesson|learning|takeaway|rule|mistake)|教訓|学び|るーる|再発防止|失敗"
# The column that makes the best title comes first.
_SUBJECTS = (
    r"\b(?:title|lesson|learning|takeaway)|教訓|学び|表題|たいとる",
    r"\b(?:rule|prevention|instead)|るーる|再発防止|対策",
    r"\b(?:mistake|wrong|happened|pattern|correction)|失敗|みす|事象",
)


class LessonRow(NamedTuple):
    table: "LessonTable"
    start: int
    end: int
    cells: list[Cell]

    @property
    def wiring(self) -> dict[str, str]:
        return {key: text for label, text in self._labelled() if (key := key_named(label))}

    @property
    def words(self) -> list[tuple[str, str]]:
        """Each filled cell that is no wiring, after its column's name."""
        return [(label, text) for label, text in self._labelled() if text and not key_named(label)]

    @property
    def title(self) -> str:
        words = self.words
        named = (text for subject in _SUBJECTS for label, text in words if re.search(subject, fold(label)))
        return next(named, None) or max((text for _, text in words), key=_letters, default="")

    @property
    def entry(self) -> Entry:
        page, head = self.table.page, read_headline(self.title)
        entry = Entry(page, self.start, self.end, min(self.end + 1, len(page.text)), 0, head, {})
        entry.shape = "item"
        return entry

    def _labelled(self) -> Iterator[tuple[str, str]]:
        return zip_longest(self.table.labels, (cell.text for cell in self.cells), fillvalue="")


class LessonTable(NamedTuple):
    page: Page
    start: int
    head_end: int
    rule_end: int
    end: int
    labels: list[str]

    @property
    def names_lessons(self) -> bool:
        """Whether its columns say so. Another table may only illustrate the lesson that it stands in."""
        return any(re.search(_LESSON_COLUMN, fold(label)) for label in self.labels)

    def rows(self) -> Iterator[LessonRow]:
        for line in re.compile(r".+").finditer(self.page.text, self.rule_end, self.end):
            if (row := LessonRow(self, *line.span(), cells_in(self.page.text, *line.span()))).title.strip(
                " -.…"
            ):
                yield row


def lesson_tables_in(page: Page) -> Iterator[LessonTable]:
    return (LessonTable(page, *table) for table in tables_in(page.text, page.prose, 0, len(page.text)))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def set_cells(row: LessonRow, values: dict[str, str]) -> list[Splice]:
    """A column that is missing is added to the header. Other rows may be shorter, and stay as they are."""
    table, text = row.table, row.table.page.text
    keys = [key_named(label) for label in table.labels]
    new = [key for key in values if key not in keys]
    if new:  # A row's stray cells must not be taken for the new columns.
        keys += [""] * (max(len(other.cells) for other in table.rows()) - len(keys))
    is_japanese = language_of(" ".join(table.labels)) == "ja"
    labels = [""] * (len(keys) - len(table.labels)) + [KEYS[key][-1 if is_japanese else 0] for key in new]
    written = {(keys + new).index(key): value.replace("|", "\\|") for key, value in values.items()}
    return [
        *_extended(text, table.start, table.head_end, labels),
        *_extended(text, table.head_end + 1, table.rule_end, ["---"] * len(labels)),
        *(Splice(c.start, c.end, f" {written[at]} ") for at, c in enumerate(row.cells) if at in written),
        *_extended(
            text,
            row.start,
            row.end,
            [written.get(at, "") for at in range(len(row.cells), max(written, default=-1) + 1)],
        ),
    ]


def _extended(text: str, start: int, end: int, cells: list[str]) -> list[Splice]:
    line = text[start:end].rstrip()
    bar = "" if line.endswith("|") and not line.endswith("\\|") else " |"
    at = start + len(line)
    return [Splice(at, at, bar + "".join(f" {cell} |" for cell in cells))] if cells else []
