"""Splices that take entries out of a file, with the headings and labels that they leave empty."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tasuki.markdown.block_edits import remove
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.groups import group_of
from tasuki.markdown.headline import read_headline
from tasuki.markdown.records import CONTENT
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, OPEN

_BLANK_LINES = re.compile(r"\n+")
_LABEL = re.compile(r"(?m)^(?:\*\*[^*\n]+\*\*[:：]?|[^\s#>|*+-].{0,60}[:：])[ \t]*$")


def cut(entry: Entry) -> Splice:
    """An item of a loose list takes the blank lines after it along, or they would pile up."""
    splice, text = remove(entry), entry.page.text
    if text.endswith("\n\n", 0, entry.start) and (blank := _BLANK_LINES.match(text, entry.end)):
        return splice._replace(end=blank.end())
    return splice


def cut_all(document: Document, entries: Sequence[Entry]) -> list[Splice]:
    cuts = sorted(map(cut, entries), key=lambda splice: splice.start)
    if all(entry.is_standard_format or entry.is_case for entry in entries):
        return cuts
    outermost: list[Splice] = []
    for splice in sorted([*cuts, *_emptied_sections(document, cuts)], key=lambda one: (one.start, -one.end)):
        if not outermost or splice.start >= outermost[-1].end:
            outermost.append(splice)
    return outermost


def _emptied_sections(document: Document, cuts: list[Splice]) -> Iterator[Splice]:
    """From the last heading to the first, so that a section knows what becomes of those inside it."""
    text, end = document.text, len(document.text)
    below: list[tuple[int, int, bool]] = []  # The level and end of each later section, and whether it goes.
    for start, body, level, line in reversed(document.page.outline.headings):
        own = cuts[bisect_left(cuts, (body,)) : bisect_left(cuts, (end,))]
        gaps = zip([body, *(one.end for one in own)], [*(one.start for one in own), end], strict=True)
        is_blank = not any(CONTENT.search(_LABEL.sub("", text[first:last])) for first, last in gaps)
        inside = []
        while below and below[-1][0] > level:
            inside.append(below.pop())
        last = inside[-1][1] if inside else end
        at = bisect_left(cuts, (start + 1,)) - 1
        is_cut = at >= 0 and cuts[at].end > start
        is_emptied = bool(own or inside) and is_blank and all(goes for *_, goes in inside)
        goes = is_cut or (is_emptied and level > 1 and not _is_standing(line))
        if goes and not is_cut:
            yield Splice(start, last, "")
        below.append((level, last, goes))
        end = start


def _is_standing(heading: str) -> bool:
    """未完了 and 完了 are the columns of a board, and wait for the next entry."""
    return group_of(read_headline(heading).key) in (OPEN, DONE)
