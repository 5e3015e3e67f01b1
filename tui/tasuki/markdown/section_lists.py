"""The items and rows in a section's own text."""

import re
from functools import cached_property

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.groups import GUIDE, Group
from tasuki.markdown.items import BOX, ITEM, read_items
from tasuki.markdown.labels import Passage, passages_of
from tasuki.markdown.memo import Memo
from tasuki.markdown.overrides import override_of
from tasuki.markdown.rows import read_rows
from tasuki.markdown.status import DONE, NONE, OPEN, Status
from tasuki.markdown.tables import tables_in

_LINK_ITEM = lazy(r"^[-*] \[[^\]\n]+\]\([^)\n]+\.md\)", re.MULTILINE)


class SectionLists:
    def __init__(self, page: Page, memo: Memo) -> None:
        self._page = page
        self._memo = memo
        self.passages: list[tuple[Entry, Passage]] = []
        """Those that were read, each with its section, in the order of the file."""

    def entries_in(self, section: Entry, context: Group | None) -> list[Entry]:
        page, whole = self._page, Passage(section.body, section.own_end, context)
        if context == GUIDE or section.own_end <= section.body + 2:
            self.passages.append((section, whole))
            return []
        passages = [whole]
        if override_of(section) is None:
            passages = list(passages_of(page.prose, whole, is_dated=bool(section.stamp)))
        self.passages += [(section, passage) for passage in passages]
        return [entry for passage in passages for entry in self._read(passage)]

    def _read(self, passage: Passage) -> list[Entry]:
        page, (start, end, group) = self._page, passage
        implied: Status | None = OPEN if group == OPEN else DONE if group == DONE else None
        tables = tables_in(page.text, page.prose, start, end)
        rows = [row for table in tables for row in read_rows(page, table, implied)]
        if implied is None and ITEM().search(page.prose, start, end) and self._is_plain_list:
            implied = NONE
        items = list(read_items(page, start, end, implied, self._memo))
        return _merged(items, rows) if rows else items

    @cached_property
    def _is_plain_list(self) -> bool:
        """A file that is one list, or an index of links: each line is an entry."""
        prose, outline = self._page.prose, self._page.outline
        if len(outline.headings) > 1:
            links = len(_LINK_ITEM().findall(prose))
            return links > 2 and links * 2 > len(ITEM().findall(prose))
        return not outline.body and len(ITEM().findall(prose)) > max(1, len(BOX().findall(prose)))


def _merged(items: list[Entry], rows: list[Entry]) -> list[Entry]:
    """In the order of the file. A table inside an item belongs to it."""
    kept: list[Entry] = []
    for entry in sorted([*items, *rows], key=lambda entry: entry.start):
        if not (kept and entry.start < kept[-1].end and (entry.row or kept[-1].row)):
            kept.append(entry)
    return kept
