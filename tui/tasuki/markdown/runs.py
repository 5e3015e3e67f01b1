"""Headings that repeat, as in `Decision, Reason, Decision, Reason…`."""

from collections.abc import Sequence

from tasuki.markdown.entry import Entry
from tasuki.markdown.groups import group_of
from tasuki.markdown.records import reshape, stated_status
from tasuki.markdown.status import OPEN


def read_runs(siblings: Sequence[Entry]) -> list[Entry]:
    """One view-only entry per round. None if the headings do not repeat, or hold work."""
    if len(siblings) < 6:
        return []
    leader = siblings[0].head.key
    starts = [index for index, node in enumerate(siblings) if node.head.key == leader]
    if not 3 <= len(starts) <= len(siblings) // 2:
        return []
    if any(stated_status(node) or group_of(node.head.key) == OPEN for node in siblings):
        return []
    for first, following in zip(starts, [*starts[1:], len(siblings)], strict=True):
        run = siblings[first]
        opening = run.page.text[run.body : run.own_end].strip("-* \n").partition("\n")[0]
        reshape(run, "run", opening or leader)
        run.end = siblings[following - 1].end
    return [siblings[first] for first in starts]
