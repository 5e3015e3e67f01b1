"""Merging two sides' edits to one piece, line by line."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from tasuki.git_merge.options import Side
from tasuki.markdown.dates import STAMP, home_zone, parse_when
from tasuki.markdown.fields import find_fields
from tasuki.markdown.headline import read_headline
from tasuki.markdown.status import DONE

_STAMP = re.compile(STAMP)
_HEAD = re.compile(r"\s*(?:#+|[-*+]|\d+[.)])? ?(.*)")


class LineEdit(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def field_key(line: str) -> str | None:
    return next((field.key for field in find_fields(f"\n{line}", 0, len(line) + 1)), None)


def without_times(text: str) -> str:
    return _STAMP.sub("", text)


def merge_lines(base: str, ours: str, theirs: str, favour: Side | None = None) -> str | None:
    """None if the sides clash. Unlike git, this lets them change neighbouring lines."""
    lines = base.split("\n")
    mine, others = list(_edits(lines, ours)), list(_edits(lines, theirs))
    edits: list[LineEdit] = []
    joined: set[LineEdit] = set()
    overruled: set[LineEdit] = set()
    for one, other in product(mine, others):
        if one[:2] == other[:2] and (both := _reconcile(one, other)) is not None:
            edits.append(one._replace(lines=both))
            joined |= {one, other}
        elif one[:2] == other[:2] or (one.start < other.end and other.start < one.end):
            if favour is None:
                return None
            overruled.add(other if favour == "ours" else one)
    edits += [edit for edit in (*mine, *others) if edit not in joined and edit not in overruled]
    for edit in sorted(edits, key=lambda edit: edit[:2], reverse=True):
        lines[edit.start : edit.end] = edit.lines
    merged = "\n".join(lines)
    return merged if overruled or _adds_up(base, ours, theirs, merged) else None


def _adds_up(*texts: str) -> bool:
    """Whether each line and field is in the result as often as the sides' changes say."""
    base, ours, theirs, merged = map(_census, texts)
    return all(
        merged[line] == (ours[line] if ours[line] == theirs[line] else ours[line] + theirs[line] - base[line])
        for line in base | ours | theirs
    )


def _census(text: str) -> Counter[str]:
    lines = [line for line in text.split("\n") if line.strip()]
    keys = (key for line in lines if (key := field_key(line)) and key != "promoted")
    return Counter([*map(without_times, lines), *(f"\n{key}" for key in keys)])


def _edits(base: list[str], text: str) -> Iterator[LineEdit]:
    lines = text.split("\n")
    for action, start, end, first, last in SequenceMatcher(None, base, lines, autojunk=False).get_opcodes():
        if action == "equal":
            continue
        # The first line and each field change on their own, whatever changed next to them.
        while (
            start < end and first < last and (start == first == 0 or _same_field(base[start], lines[first]))
        ):
            yield LineEdit(start, start + 1, (lines[first],))
            start, first = start + 1, first + 1
        if start < end or first < last:
            yield LineEdit(start, end, tuple(lines[first:last]))


def _same_field(one: str, other: str) -> bool:
    return field_key(one) is not None and field_key(one) == field_key(other)


def _reconcile(ours: LineEdit, theirs: LineEdit) -> tuple[str, ...] | None:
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
    if without_times(both[0]) != without_times(both[1]):
        return None
    if ours.start == 0:
        heads = [read_headline(_HEAD.sub(r"\1", line, count=1)) for line in both]
        if heads[0].key == heads[1].key and all(head.status == DONE for head in heads):
            return (min(both),)  # The earlier date, whichever side is merged into which.
    elif all(field_key(line) == "updated" for line in both):
        zone = home_zone("\n".join(both)) or UTC  # Never the local one: each machine must merge alike.
        moments = {when.instant: line for line in both if (when := parse_when(line, zone))}
        return (moments[max(moments)],) if moments else None
    return None
