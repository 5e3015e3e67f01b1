"""What an edit does to the parts of a file that it does not touch."""

from collections import Counter
from collections.abc import Collection, Iterable

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.items import BOX
from tasuki.markdown.status import NONE, OPEN


def read_differently(before: Document, after: Document, touched: Collection[Entry]) -> Entry | None:
    """A task that comes, goes or changes its status. `touched` are the edit's own, of either version."""
    old, new = (
        [entry for entry in document.entries if entry.status != NONE and entry not in touched]
        for document in (before, after)
    )
    # A finished heading may take the place of the finished entries under it.
    return _without_match(old, new) or _without_match((e for e in new if e.status == OPEN), old)


def _without_match(entries: Iterable[Entry], others: Iterable[Entry]) -> Entry | None:
    left = Counter((entry.head.key, entry.status) for entry in others)
    for entry in entries:
        left[entry.head.key, entry.status] -= 1
        if left[entry.head.key, entry.status] < 0:
            return entry
    return None


def box_count(document: Document) -> str:
    """Ticked and all, as tools that show a plan's progress count them: `2/3`."""
    ticks = BOX().findall(document.page.prose)
    return f"{sum(tick in 'xX' for tick in ticks)}/{len(ticks)}"
