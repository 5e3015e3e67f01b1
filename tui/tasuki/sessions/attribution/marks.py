"""What a change did to headings and list items, as hashes: the index holds none of the text."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from tasuki.clients.transcript import EditHunk
from tasuki.markdown.headline import identity, read_headline, read_item_line
from tasuki.markdown.items import ITEM

FILE = "file"
"""The mark of a file as a whole."""

_HEADING = re.compile(r" {0,3}(#{1,6}+)(?:\s+|(?<=##))(\S.*)")
_ITEM_RANK = 7


class Effect(NamedTuple):
    """What one successful call did to one file. Every string is a mark."""

    added: dict[str, list[str]]
    """With the lines written below each, which tell twins apart."""
    removed: list[str]
    changed: list[str]
    renamed: dict[str, str]
    """The old mark, by the new."""
    certain: bool


class MarkedLines(NamedTuple):
    mark: str
    stamp: str | None
    is_heading: bool
    lines: list[str]


def mark(text: str, kind: str = "") -> str:
    """The same for a heading's key before and after it is done. Other kinds: `id`, `title`, `line`."""
    return blake2b(f"{kind}:{identity(text)}".encode(errors="replace"), digest_size=8).hexdigest()


def line_marks(lines: Iterable[str]) -> list[str]:
    return [mark(line, "line") for line in lines if line.strip()]


@lru_cache(maxsize=4096)
def opening(line: str) -> tuple[int, str, str | None] | None:
    """The rank, mark and date of a line that opens a heading or an item. Outer ones rank lower."""
    if heading := _HEADING.match(line):
        rank, text = len(heading[1]), heading[2].rstrip()
        if (bare := text.rstrip("#")).endswith((" ", "\t")):
            text = bare
    elif item := ITEM().match(line):
        rank, text = _ITEM_RANK + len(item[1]), item[2]
    else:
        return None
    head = (read_headline if heading else read_item_line)(text.rstrip())
    return rank, mark(head.key), head.stamp


def blocks_of(lines: Iterable[str]) -> tuple[list[MarkedLines], list[str]]:
    """Each heading and item with all that stands under it, and the lines above the first heading."""
    blocks: list[MarkedLines] = []
    above: list[str] = []
    stack: list[tuple[int, MarkedLines]] = []
    for line in filter(None, map(str.rstrip, lines)):
        opened = opening(line)
        rank = opened[0] if opened else _ITEM_RANK + len(line) - len(line.lstrip())
        while stack and stack[-1][0] >= rank:
            stack.pop()
        if opened:
            blocks.append(MarkedLines(opened[1], opened[2], rank < _ITEM_RANK, []))
            stack.append((rank, blocks[-1]))
        for _, block in stack:
            block.lines.append(line)
        if not (stack and stack[0][1].is_heading):
            above.append(line)
    return blocks, above


def effect_of(hunks: Iterable[EditHunk]) -> Effect:
    """Counted over all hunks at once, so that what merely moved is neither added nor removed."""
    old: list[MarkedLines] = []
    new: list[MarkedLines] = []
    changed = [FILE]
    renamed: dict[str, str] = {}
    for hunk in hunks:
        (before, above_before), (after, above_after) = blocks_of(hunk.before), blocks_of(hunk.after)
        old += before
        new += after
        # With no heading in sight, only the new lines themselves can say which entry this was.
        changed += line_marks(set(above_after) - set(above_before))
    old_count, new_count = Counter(b.mark for b in old), Counter(b.mark for b in new)
    old_texts, new_texts = {tuple(b.lines) for b in old}, {tuple(b.lines) for b in new}
    gone = {(b.stamp, *b.lines[1:]): b.mark for b in old if b.stamp and b.mark not in new_count}
    added = {}
    for block in new:
        is_new_text = tuple(block.lines) not in old_texts
        says_enough = len(block.lines) > 1 or ":" in (block.stamp or "")
        if (
            block.mark not in old_count
            and says_enough
            and (was := gone.get((block.stamp or "", *block.lines[1:])))
        ):
            renamed[block.mark] = was
            changed.append(block.mark)
        elif new_count[block.mark] > old_count[block.mark]:
            if is_new_text or block.mark not in added:
                added[block.mark] = line_marks(block.lines[1:]) if is_new_text else []
        elif is_new_text:
            changed.append(block.mark)
    removed = {
        b.mark for b in old if old_count[b.mark] > new_count[b.mark] and tuple(b.lines) not in new_texts
    }
    return Effect(added, sorted(removed), changed, renamed, True)
