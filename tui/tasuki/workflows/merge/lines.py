"""Merging two sides' edits to one piece, line by line."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from tasuki.markdown.dates import parse_when
from tasuki.markdown.fields import find_fields
from tasuki.markdown.headline import read_headline
from tasuki.markdown.status import DONE

_HEAD = re.compile(r"\s*(?:#+|[-*+]|\d+[.)])? ?(.*)")


class Edit(NamedTuple):
    start: int
    end: int
    lines: list[str]


def field_key(line: str) -> str | None:
    return next((field.key for field in find_fields(f"\n{line}", 0, len(line) + 1)), None)


def merge_lines(base: str, ours: str, theirs: str) -> str | None:
    """None if the sides clash. Unlike git, this lets them change neighbouring lines."""
    lines = base.split("\n")
    edits: list[Edit] = []
    for edit in sorted([*_edits(lines, ours), *_edits(lines, theirs)], key=lambda edit: edit[:2]):
        if edits and edits[-1][:2] == edit[:2]:
            if (both := _reconcile(edits[-1], edit)) is None:
                return None
            edits[-1] = edit._replace(lines=both)
        else:
            edits.append(edit)
    if any(earlier.end > later.start for earlier, later in pairwise(edits)):
        return None
    for edit in reversed(edits):
        lines[edit.start : edit.end] = edit.lines
    return "\n".join(lines)


def _edits(base: list[str], text: str) -> Iterator[Edit]:
    lines = text.split("\n")
    for action, start, end, first, last in SequenceMatcher(None, base, lines).get_opcodes():
        if action == "equal":
            continue
        # The first line and each field change on their own, whatever changed next to them.
        while (
            start < end and first < last and (start == first == 0 or _same_field(base[start], lines[first]))
        ):
            yield Edit(start, start + 1, [lines[first]])
            start, first = start + 1, first + 1
        if start < end or first < last:
            yield Edit(start, end, lines[first:last])


def _same_field(one: str, other: str) -> bool:
    return field_key(one) is not None and field_key(one) == field_key(other)


def _reconcile(ours: Edit, theirs: Edit) -> list[str] | None:
    """The outcome of two edits to the same lines."""
    if ours.lines == theirs.lines:
        return ours.lines
    if ours.start == ours.end:
        shorter, longer = sorted([ours.lines, theirs.lines], key=len)
        if longer[: len(shorter)] == shorter:
            return longer
        set_twice = set(map(field_key, shorter)) & set(map(field_key, longer)) - {None, "promoted"}
        return None if set_twice else ours.lines + theirs.lines
    if not len(ours.lines) == len(theirs.lines) == ours.end - ours.start == 1:
        return None
    both = ours.lines + theirs.lines
    if ours.start == 0:
        heads = [read_headline(_HEAD.sub(r"\1", line, count=1)) for line in both]
        if heads[0].key == heads[1].key and all(head.status == DONE for head in heads):
            return [min(both)]  # The earlier date, whichever side is merged into which.
    elif all(field_key(line) == "updated" for line in both):
        moments = {when.instant: line for line in both if (when := parse_when(line))}
        return [moments[max(moments)]] if moments else None
    return None
