"""The headings, captions and outer bullets that an entry stands under."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from tasuki.base.patterns import lazy
from tasuki.markdown.fields import BULLET
from tasuki.markdown.headline import read_headline, read_item_line
from tasuki.markdown.labels import ITEM_START
from tasuki.markdown.outline import Outline

Lines = tuple[str, ...]

_BULLET_OR_CAPTION = lazy(
    rf"^(?:([ \t\u3000\xa0>]*+){ITEM_START}\S.*|(?:\*\*[^*\n]{{1,80}}\*\*[:：]?|\w.{{0,60}}[:：])[ \t]*$)",
    re.MULTILINE,
)
_LINE_MARK = lazy(rf"^[\s>]*(?:#+\s*|{BULLET}|)")
# What compaction writes above entries that had no heading.
_FILLERS = ("Done", "完了")


class HeadingsAbove:
    """For one version of a file. Each part is worked out when it is first asked for."""

    def __init__(self, text: str, prose: str, outline: Outline, stem: str) -> None:
        self._text, self._prose, self._outline, self._stem = text, prose, outline, stem
        self._lists: dict[int, dict[int, Lines]] = {}

    def of_heading(self, start: int) -> Lines:
        index = bisect_left(self._outline.headings, (start,))
        return self._chain(index)[:-1]

    def of_item(self, start: int) -> Lines:
        index = bisect_left(self._outline.headings, (start,)) - 1
        return self._lists_under(index).get(start, ())[:-1]

    def of_row(self, start: int) -> Lines:
        index = bisect_left(self._outline.headings, (start,)) - 1
        return self._chain(index)

    def all_lines(self) -> Iterator[tuple[int, Lines]]:
        """For each heading, caption and bullet: where it ends, and the lines down to and including it."""
        for index in range(-1, len(self._outline.headings)):
            if index >= 0:
                yield self._outline.headings[index][1], self._chain(index)
            yield from ((start + len(lines[-1]), lines) for start, lines in self._lists_under(index).items())

    def _chain(self, index: int) -> Lines:
        """The lines from the outermost heading down to this one. The title is left out."""
        lines: Lines = ()
        while index >= 0 and index != self._title:
            start, end, _, _ = self._outline.headings[index]
            lines, index = (self._text[start:end], *lines), self._parents[index]
        return lines

    @cached_property
    def _title(self) -> int | None:
        headings = self._outline.headings
        tops = [index for index, heading in enumerate(headings) if heading[2] == 1]
        is_title = len(tops) == 1 or (tops and headings[tops[0]][3].endswith(f": {self._stem}"))
        return tops[0] if is_title else None

    @cached_property
    def _parents(self) -> list[int]:
        """For each heading, the one that it stands under, or -1."""
        headings, parents = self._outline.headings, list[int]()
        for index, heading in enumerate(headings):
            parent = index - 1
            while parent >= 0 and headings[parent][2] >= heading[2]:
                parent = parents[parent]
            parents.append(parent)
        return parents

    def _lists_under(self, index: int) -> dict[int, Lines]:
        """The same for each caption and bullet between a heading and the next, by where it starts."""
        if index in self._lists:
            return self._lists[index]
        headings = self._outline.headings
        start, chain = (headings[index][1], self._chain(index)) if index >= 0 else (self._outline.body, ())
        end = headings[index + 1][0] if index + 1 < len(headings) else len(self._text)
        found = {}
        stack = [(-2, chain)]
        for match in _BULLET_OR_CAPTION().finditer(self._prose, start, end):
            indent = -1 if match[1] is None else len(re.sub("^> ?", "", match[1]).expandtabs(4))
            while stack[-1][0] >= indent:
                stack.pop()
            found[match.start()] = (*stack[-1][1], self._text[match.start() : match.end()])
            stack.append((indent, found[match.start()]))
        self._lists[index] = found
        return found


def level_of(line: str) -> int:
    """0 for a caption or a bullet."""
    line = line.lstrip()
    return len(line) - len(line.lstrip("#"))


@lru_cache(maxsize=1024)
def words_of(line: str) -> str:
    """A heading, caption or bullet without its marks, so that it reads the same once it is done."""
    read = read_headline if level_of(line) else read_item_line
    return read(_LINE_MARK().sub("", line).strip()).key.strip("*:： ")


def names_of(lines: Sequence[str]) -> Lines:
    return tuple(words for line in lines if (words := words_of(line)) not in _FILLERS)
