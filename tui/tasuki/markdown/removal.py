"""Splices that take entries out of a file, with the headings, labels and callouts that they leave empty."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tasuki.base.patterns import lazy
from tasuki.markdown.block_edits import remove
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.groups import group_of, is_only_a_group
from tasuki.markdown.headline import read_headline
from tasuki.markdown.records import CONTENT
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, OPEN

_BLANK_LINES = lazy(r"\n+")
_CALLOUT = lazy(r"(?m)^> ?\[!\w+\][-+]?(?P<title>.*)\n(?P<body>(?:>.*\n?)*)\n*")
_LABEL = lazy(r"(?m)^(?:\*\*[^*\n]+\*\*[:：]?|[^\s#>|*+-].{0,60}[:：])[ \t]*$")


def cut(entry: Entry) -> Splice:
    """An item of a loose list takes the blank lines after it along, or they would pile up."""
    splice, text = remove(entry), entry.page.text
    if text.endswith("\n\n", 0, entry.start) and (blank := _BLANK_LINES().match(text, entry.end)):
        return splice._replace(end=blank.end())
    return splice


def cut_all(document: Document, entries: Sequence[Entry]) -> list[Splice]:
    cuts = sorted(map(cut, entries), key=lambda splice: splice.start)
    if all(entry.is_standard_format or entry.is_case for entry in entries):
        return cuts
    cuts = _outermost([*cuts, *_emptied_callouts(document, cuts)])
    return _outermost([*cuts, *_emptied_sections(document, cuts)])


def _outermost(splices: list[Splice]) -> list[Splice]:
    kept: list[Splice] = []
    for splice in sorted(splices, key=lambda one: (one.start, -one.end)):
        if not kept or splice.start >= kept[-1].end:
            kept.append(splice)
    return kept


def _left_between(text: str, start: int, end: int, own: list[Splice]) -> list[str]:
    gaps = zip([start, *(one.end for one in own)], [*(one.start for one in own), end], strict=True)
    return [text[first:last] for first, last in gaps]


def _emptied_callouts(document: Document, cuts: list[Splice]) -> Iterator[Splice]:
    """One whose title says more than that it is a list stays, since the title is not archived."""
    text = document.text
    for callout in _CALLOUT().finditer(document.page.prose):
        start, end = callout.span("body")
        own = cuts[bisect_left(cuts, (start,)) : bisect_left(cuts, (end,))]
        title = callout["title"].strip()
        is_blank = not "".join(_left_between(text, start, end, own)).strip("> \t\n")
        if own and is_blank and (not title or is_only_a_group(title)):
            last = callout.end() if text.endswith("\n\n", 0, callout.start()) else end
            yield Splice(callout.start(), max(last, own[-1].end), "")


def _emptied_sections(document: Document, cuts: list[Splice]) -> Iterator[Splice]:
    """From the last heading to the first, so that a section knows what becomes of those inside it."""
    text, end = document.text, len(document.text)
    below: list[tuple[int, int, bool]] = []  # The level and end of each later section, and whether it goes.
    for start, body, level, line in reversed(document.page.outline.headings):
        own = cuts[bisect_left(cuts, (body,)) : bisect_left(cuts, (end,))]
        is_blank = not any(
            CONTENT().search(_LABEL().sub("", gap)) for gap in _left_between(text, body, end, own)
        )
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
