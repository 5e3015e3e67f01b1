"""One pass over a text for its headings, and for the regions that hold no structure.

Top-level `#` headings and fences agree with CommonMark, with three exceptions that follow what
authors mean: `##` counts before a full-width space, Japanese or a date; underlined headings do
not count; and a fence or comment that is never closed ends at the next entry, as a problem.
"""

import re
from bisect import bisect_left
from typing import Literal, NamedTuple

from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.markdown.source import line_end

HIDDEN = "\0"

_LANDMARK = lazy(
    r"\n(?=[-*+\d.) \t]*+[#`~<])"  # Turns most lines away at once.
    r"(?:( {0,3})(#{1,6}+)(?:[ \t\u3000]|(?=\n|\Z)|(?<=##)(?=[^\x00-\x7f]|\d{4}[-/]))(.*)"
    r"|([ \t]*+(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?)(?=[`~<])(`{3,}+(?!.*`)|~{3,}+|<!--)"
    r"|<{7}(?: |(?=\n)))"
)
_LIST_ITEM = lazy(r" {0,3}(?:[-*+]|\d{1,9}[.)])(?: {1,4}(?=\S)|[ \t]|$)")
_RULE = lazy(r" {0,3}([-*_])(?: *\1){2,} *$")
_CLOSING_HASHES = lazy(r"(?:^|[ \t])#+$")
_CONFLICT_END = lazy(r"\n>{7}(?: .*)?(?=\n|\Z)")
_FRONT_MATTER_OPENS = lazy(r"---[ \t]*\n(?:[ \t]*\n|#(?!#).*\n)*+(?:[\w\"'-]{1,60}[:：]|(?=---))")
_FRONT_MATTER_STOPS = lazy(r"\n(?:(---|\.\.\.)[ \t]*(?:\n|\Z)|#{2,6} )")
_LINE_CONTENT = lazy(r"[^ \t\n].*")


class Damage(NamedTuple):
    """A stretch that must not be moved to another file, where it would break that one too."""

    start: int
    end: int
    code: Literal["conflict", "unclosed_comment", "unclosed_fence", "unclosed_front_matter"]

    @property
    def message(self) -> str:
        return t(f"problem.{self.code}")


class Outline(NamedTuple):
    body: int
    """Where the text after the front matter starts."""
    headings: list[tuple[int, int, int, str]]
    """Start of the line, end of the line, level and text."""
    hidden: list[tuple[int, int]]
    """Fenced code and comments."""
    damage: list[Damage]


def scan(text: str) -> Outline:
    body, damage = _front_matter(text)
    return _scan_from(text, body, Outline(body, [], [], damage))


def rescan(text: str, old: Outline, changed_from: int, changed_until: int, growth: int) -> Outline:
    """`scan`, for a text that is `old`'s outside two offsets.

    Nothing before an unindented heading bears on what follows it, so only the part between two is read.
    """
    body, damage = _front_matter(text)
    if damage or old.damage:
        return scan(text)
    outline, start = Outline(body, [], [], []), body
    kept = bisect_left(old.headings, changed_from, key=lambda heading: heading[1]) - 1
    if kept >= 0 and body == old.body and text[old.headings[kept][0]] == "#":
        start = old.headings[kept][0]
        outline = Outline(body, old.headings[:kept], old.hidden[: bisect_left(old.hidden, (start,))], [])
    later = old.headings[bisect_left(old.headings, (changed_until - growth + 1,)) :]
    end = later[0][0] + growth if later and text[later[0][0] + growth] == "#" else None
    if _scan_from(text, start, outline, end).damage:
        return scan(text)
    if outline.headings and outline.headings[-1][0] == end:
        outline.headings.extend([(a + growth, b + growth, level, title) for a, b, level, title in later[1:]])
        hidden = old.hidden[bisect_left(old.hidden, (later[0][0],)) :]
        outline.hidden.extend((first + growth, last + growth) for first, last in hidden)
    return outline


def _scan_from(text: str, position: int, outline: Outline, last_heading: int | None = None) -> Outline:
    lists, damage = _ListTracker(text, position), outline.damage
    never_closed: set[str] = set()
    search = _LANDMARK().search
    # A landmark starts with the newline before it, a literal to skip to. The first line is lent one.
    first = None if position else _LANDMARK().match("\n" + text[: line_end(text, 0) + 1])
    while match := first or search(text, position and position - 1):
        start, position = match.span()
        if first:
            first = None
        else:
            start, position = start + 1, position + 1
        indent, hashes, title, prefix, opener = match.groups()
        if hashes:
            if not (indent and lists.content_indent(start, indent)):
                title = title.strip()
                if title[-1:] == "#":
                    title = _CLOSING_HASHES().sub("", title).rstrip()
                outline.headings.append((start, position - 1, len(hashes), title))
                lists.top_level = position
                if start == last_heading:
                    break
        elif not opener:
            closing = None if "<" in never_closed else _CONFLICT_END().search(text, start)
            damage.append(Damage(start, closing.end() if closing else position, "conflict"))
            if not closing:
                never_closed.add("<")
        elif (container := lists.content_indent(start, prefix)) or len(prefix.expandtabs(4)) < 4:
            opened = position - 1
            end = (
                None
                if opener in never_closed and not container
                else _close(text, opened, prefix, opener, container)
            )
            if end is None:
                never_closed.add(opener)
                end = _next_entry(text, opened, outline.headings[-1][2] if outline.headings else 2)
                damage.append(
                    Damage(start, end, "unclosed_comment" if opener == "<!--" else "unclosed_fence")
                )
            outline.hidden.append((start + len(prefix), end))
            position = end + 1
            lists.skip_to(position, container)
    return outline


def hide(text: str, regions: list[tuple[int, int]]) -> str:
    """`text` with the regions blotted out, and every offset, line and indent kept."""
    pieces, position = [], 0
    for start, end in regions:
        pieces += [
            text[position:start],
            _LINE_CONTENT().sub(lambda line: HIDDEN * len(line[0]), text[start:end]),
        ]
        position = end
    return "".join([*pieces, text[position:]]) if regions else text


def _front_matter(text: str) -> tuple[int, list[Damage]]:
    if not _FRONT_MATTER_OPENS().match(text):
        return 0, []
    stop = _FRONT_MATTER_STOPS().search(text)
    if stop and stop[1]:
        return stop.end(), []
    return 0, [Damage(0, 3, "unclosed_front_matter")]


def _close(text: str, opened: int, prefix: str, opener: str, container: int) -> int | None:
    """Where a fence or comment ends. Inside a list item it ends with the item at the latest."""
    if opener == "<!--":
        closer, opened = r"-->.*", opened - 2
    else:
        deepest = (max(container, len(prefix)) if prefix[container:].startswith("    ") else container) + 3
        closer = rf"\n(?: {{0,{deepest}}}|\t{{0,{deepest // 4}}}){opener}{opener[0]}*+[ \t]*+(?=\n|\Z)"
    if container:
        closer = rf"(?=\n {{0,{container - 1}}}[^ \t\n])|{closer}|\Z"
    closing = re.compile(closer).search(text, opened)
    return closing.end() if closing else None


def _next_entry(text: str, position: int, level: int) -> int:
    heading = re.compile(rf"\n#{{2,{max(level, 2)}}} ").search(text, position)
    return heading.start() if heading else len(text)


class _ListTracker:
    """Says whether an indented line lies in a list item. Lines are read only when asked, and once."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._position = start
        self._content = 0
        self._in_paragraph = False
        self.top_level = start
        """The latest offset known to be outside any list."""

    def skip_to(self, position: int, content: int) -> None:
        self._position, self._content, self._in_paragraph = position, content, False

    def content_indent(self, start: int, prefix: str) -> int:
        """The content indent of the outermost item around the line at `start`, or 0."""
        if not prefix:
            return 0
        if self.top_level > self._position:
            self.skip_to(self.top_level, 0)
        while self._position < start:
            end = line_end(self._text, self._position)
            self._read(self._text[self._position : end].expandtabs(4))
            self._position = end + 1
        prefix = prefix.expandtabs(4)
        if self._content and len(prefix) - len(prefix.lstrip()) >= self._content:
            return self._content
        return item.end() if (item := _LIST_ITEM().match(prefix + "`")) else 0

    def _read(self, line: str) -> None:
        words = line.lstrip(" ")
        indent = len(line) - len(words)
        is_rule = bool(_RULE().match(line))
        if words and not (self._content and indent >= self._content):
            if not is_rule and (item := _LIST_ITEM().match(line)):
                self._content = max(item.end(), 2)
            elif is_rule or not self._in_paragraph or words.startswith(">"):
                self._content = 0
        self._in_paragraph = bool(words) and not is_rule and not re.match(r"#{1,6}(?: |$)", words)
