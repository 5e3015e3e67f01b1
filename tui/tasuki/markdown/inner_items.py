"""List items that are no entries of their own, but that a person can still point at and finish."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry
from tasuki.markdown.items import BOX, read_items, steps_of
from tasuki.markdown.labels import Passage
from tasuki.markdown.status import DONE, NONE, OPEN

Passages = Sequence[tuple[Entry, Passage]]

_BRACKETS = lazy(r"\[.\]")  # Far quicker than `BOX` at finding that a file has none.


class UnclassifiedList(NamedTuple):
    """Items of which nothing says whether they are work."""

    section: Entry
    """Their heading or, above the first one, a stand-in of level 0."""
    items: list[Entry]


def inner_items(passages: Passages, entries: Sequence[Entry]) -> list[Entry]:
    """The plain items of sections that are no task, and the boxes inside entries."""
    found = {item.start: item for item in _plain_items(passages)}
    for entry in entries if entries and _BRACKETS().search(entries[0].page.prose) else ():
        if entry.shape != "section":
            found.update((step.start, step) for step in _boxes_in(entry))
    for entry in entries:
        if entry.shape == "item":
            found.pop(entry.start, None)
    return sorted(found.values(), key=lambda item: item.start)


def _boxes_in(entry: Entry) -> Iterator[Entry]:
    """At any depth."""
    waiting = [entry]
    while waiting:
        outer = waiting.pop()
        if BOX().search(outer.page.prose, outer.body, outer.end):
            steps = list(steps_of(outer))
            yield from steps
            waiting += steps


def _plain_items(passages: Passages) -> Iterator[Entry]:
    for section, (start, end, group) in passages:
        if group in (OPEN, DONE):
            continue
        page = section.page
        for item in read_items(page, start, end, NONE):
            item.group = page.text[section.start : section.body]
            yield item


def unclassified_lists(passages: Passages, items: Sequence[Entry]) -> list[UnclassifiedList]:
    """`items` are in the order of the file."""
    lists: dict[Entry, list[Entry]] = {}
    waiting = [item for item in reversed(items) if item.shape == "item" and item.status == NONE]
    for section, passage in passages:
        while waiting and waiting[-1].start < passage.end:
            item = waiting.pop()
            if passage.group is None and item.start >= passage.start:
                lists.setdefault(section, []).append(item)
    return [UnclassifiedList(*pair) for pair in lists.items()]
