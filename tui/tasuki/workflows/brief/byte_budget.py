"""Fitting text for an agent into a number of bytes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tasuki.base.messages import MessageKey, t
from tasuki.base.secrets import safe
from tasuki.base.text import one_line

LESSONS_ROOM = 2000


class BriefSection(NamedTuple):
    name: str
    heading: MessageKey
    items: Sequence[Any]
    line: Callable[[Any], str]
    """Called only for the items that there may be room for."""
    share: int
    """The bytes that it is sure of, if the sections before it leave them."""
    most: int = 0
    """What it may grow to when the others leave room."""


def fit_sections(sections: list[BriefSection], room: int) -> dict[str, list[str]]:
    """Each section gets one line, then its share, then what is left, so that none crowds another out."""
    taken: dict[str, list[str]] = {section.name: [] for section in sections}
    for limit in (lambda _: 0, lambda one: one.share, lambda one: one.most):
        for section in sections:
            lines = taken[section.name]
            for line in _next_lines(section, lines):
                if size_of(line) > room or (lines and sum(map(size_of, [*lines, line])) > limit(section)):
                    break
                lines.append(line)
                room -= size_of(line)
    return taken


def _next_lines(section: BriefSection, lines: list[str]) -> Iterator[str]:
    while len(lines) < len(section.items):
        heading = "" if lines else f"## {t(section.heading)}\n"
        yield heading + safe(section.line(section.items[len(lines)]))


def short(text: str, size: int) -> str:
    """One safe line of at most `size` bytes."""
    return clipped(one_line(text[:20_000]), size)


def clipped(text: str, size: int, ending: str = "…") -> str:
    data = safe(text).encode()  # Masked first: half a key is no longer recognised.
    return (
        data.decode()
        if len(data) <= size
        else data[: size - size_of(ending)].decode(errors="ignore") + ending
    )


def size_of(text: str) -> int:
    """Its bytes, with two for the line ends that follow it."""
    return len(text.encode()) + 2
