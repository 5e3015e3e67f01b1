"""List items that are entries."""

import re
from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import BULLET, PROSE_LINE
from tasuki.markdown.memo import Memo
from tasuki.markdown.outline import HIDDEN
from tasuki.markdown.status import DONE, NONE, OPEN, Status, says_nothing

ITEM = re.compile(rf"^([ \t\u3000]*+){BULLET}(?![-* ]*$)(\S.*)", re.MULTILINE)
BOX = re.compile(rf"^[ \t\u3000]*+{BULLET}\[([ xX])\](?![(\[])", re.MULTILINE)
OPEN_BOX = re.compile(rf"^[ \t\u3000]*+{BULLET}[\[［][ \u3000/~>]?[\]］](?![(\[])[^\w\n]*+\w", re.MULTILINE)
# A line that starts in bold or with a sign such as ■ is a caption for what follows.
_SUBTREE = lazy(
    rf"([ \t\u3000]*+).*+(?:\n(?:[ \t]*+\n)*+\1[ \t\u3000]++\S.*+"
    rf"|\n(?=[^\W_]|[`(（「])(?!.*[:：]\s*\n){PROSE_LINE})*+\n?"
)
_MARKED = ("[", "［", "~~")


def read_items(
    page: Page, start: int, end: int, implied: Status | None, memo: Memo | None = None
) -> Iterator[Entry]:
    """Checkboxes and struck-out items; with `implied`, every other top-level item too.

    Nested boxes belong to their item, unless it is done and one of them is not: then they follow it.
    """
    prose, memo = page.prose, memo or Memo(page)
    position = nested_until = steps_until = start
    while item := ITEM.search(prose, position, end):
        position = item.end()
        words = item[2].rstrip()
        plain_counts = implied is not None and item.start() >= nested_until
        if words[0] == HIDDEN or not (plain_counts or words.startswith(_MARKED) or words.endswith("]")):
            continue
        subtree = _SUBTREE().match(prose, item.start(), end)
        assert subtree
        _, head, fields = memo.read(words, item.start(), position, subtree.end())
        marked = any(
            m.form in ("box", "strike") or (m.form == "tag" and m.status == DONE) for m in head.markers
        )
        if not (head.title if marked else plain_counts and not says_nothing(head.title)):
            continue
        if not marked and BOX.search(prose, position, subtree.end()):
            nested_until = subtree.end()  # A bullet that only gathers checkboxes gives way to them.
            continue
        entry = Entry(page, item.start(), position, subtree.end(), 0, head, fields)
        entry.shape = "item"
        entry.implied = implied or NONE
        entry.status = head.status if head.status and (marked or implied != NONE) else entry.implied
        entry.is_step = entry.start < steps_until
        if entry.status == DONE and OPEN_BOX.search(prose, position, entry.end):
            nested_until, steps_until = max(nested_until, entry.end), max(steps_until, entry.end)
        else:
            position = entry.end
        yield entry


def has_open_box(entry: Entry) -> bool:
    return bool(OPEN_BOX.search(entry.page.prose, entry.body, entry.end))


def steps_of(entry: Entry, memo: Memo | None = None) -> Iterator[Entry]:
    """The checkboxes inside an entry."""
    for step in read_items(entry.page, entry.body, entry.end, None, memo):
        step.is_step, step.group, step.stamp = True, entry.group, step.stamp or entry.stamp
        yield step


def status_of_boxes(prose: str, start: int, end: int) -> Status | None:
    ticks = BOX.findall(prose, start, end)
    return None if not ticks else OPEN if " " in ticks else DONE
