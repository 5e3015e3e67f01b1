"""The table in `docs/index.md`, kept between its own markers."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from urllib.parse import quote

from tasuki.base.errors import Refusal
from tasuki.base.text import printable
from tasuki.base.verbs import Verb
from tasuki.markdown.block_edits import append
from tasuki.markdown.entry import Page
from tasuki.markdown.marked_blocks import MarkLine, UnpairedMarks, find_marks, only_block
from tasuki.markdown.source import Splice, line_start
from tasuki.store.plan import Draft, Summary

INDEX_PAGE = "docs/index.md"
START, END = "<!-- tasuki:library:start -->", "<!-- tasuki:library:end -->"
COLUMNS = ("path", "updated_at", "session", "referenced_by", "read_again")


def _markers(page: Page) -> list[MarkLine]:
    """Not those that a fence quotes: each is a comment of its own."""
    comments = {line_start(page.text, start) for start, _ in page.outline.hidden}
    return find_marks(page.text, rf"[ \t]*{START}", rf"[ \t]*{END}", comments.__contains__)


def table_span(page: Page) -> tuple[int, int] | None:
    """What lies between the markers, if there is one of each, in order."""
    with suppress(UnpairedMarks):
        if block := only_block(page.text, _markers(page)):
            return block.body_start, block.body_end
    return None


def plan_table(draft: Draft, records: Iterable[Mapping[str, object]]) -> Summary:
    document = draft.read(draft.workspace.project / INDEX_PAGE)
    rows = [COLUMNS, ["---"] * len(COLUMNS), *map(_cells, records)]
    table = "".join(["\n", *(f"| {' | '.join(row)} |\n" for row in rows), "\n"])
    if span := table_span(document.page):
        if document.text[slice(*span)] == table:
            return Summary(Verb.NOTHING)
        draft.edit(document, [Splice(*span, table)])
    elif _markers(document.page):
        raise Refusal("library.bad_markers", file=document.name, start=START, end=END)
    elif damage := document.structure_problems:
        raise Refusal("library.damaged", problem=damage[0])
    else:
        draft.edit(document, append(document, f"{START}\n{table}{END}\n"))
    return Summary(Verb.WRITE_LIBRARY, document.name)


def _cells(record: Mapping[str, object]) -> list[str]:
    path = str(record["path"])
    address = os.path.relpath(path, os.path.dirname(INDEX_PAGE)).replace(os.sep, "/")
    address = re.sub(r"[^\w./-]", lambda found: quote(os.fsencode(found[0])), address)
    return [
        f"[{_text(path)}]({address})",
        _text(record["updated_at"]),
        _text(record["session"]),
        str(record["referenced_by"]),
        "yes" if record["read_again"] else "",
    ]


def _text(value: object) -> str:
    """It stays text, in its own cell."""
    line = printable(str(value or "")).replace("\n", " ")
    return re.sub(r"([\\|\[\]<>`*&~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", line)
