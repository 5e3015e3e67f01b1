"""Two texts compared word by word. Japanese has no spaces, so there a word is a run of one script."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal

from tasuki.base.patterns import lazy

DiffSide = Literal["same", "old", "new"]
DiffPiece = tuple[DiffSide, str]

_WORD = lazy(r"[!-~]+|[ぁ-ゖ]+|[ァ-ヺー]+|[一-鿿々]+|[^\W_\x00-\x7fぁ-鿿]+|.", re.DOTALL)
_MOST_WORDS = 2000
_SHORTEST_KEPT = 3
_SIGNS = {"same": "{}", "old": "[-{}-]", "new": "{{+{}+}}"}


def split_lines(text: str) -> list[str]:
    """Unlike `splitlines`, this keeps a pasted U+2028 or form feed inside its line."""
    return text.removesuffix("\n").split("\n") if text else []


def changed_lines(before: str, after: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Runs of lines as (`equal` or another of difflib's tags, old lines, new lines)."""
    old, new = split_lines(before), split_lines(after)
    for tag, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        yield tag, old[i:j], new[k:m]


def line_diff(before: str, after: str) -> str:
    lines = []
    for tag, old, new in changed_lines(before, after):
        lines += [f" {x}" for x in old] if tag == "equal" else [f"-{x}" for x in old] + [f"+{x}" for x in new]
    return "".join(f"{line}\n" for line in lines)


def word_diff(before: str, after: str) -> Iterator[list[DiffPiece]]:
    """Each line, in pieces."""
    for tag, old, new in changed_lines(before, after):
        if tag == "equal":
            yield from _whole("same", old)
            continue
        paired = min(len(old), len(new))
        yield from map(pieces_of, old, new)
        yield from _whole("old", old[paired:])
        yield from _whole("new", new[paired:])


def _whole(side: DiffSide, lines: list[str]) -> list[list[DiffPiece]]:
    return [[(side, line)] for line in lines]


def pieces_of(before: str, after: str) -> list[DiffPiece]:
    old, new = _WORD().findall(before), _WORD().findall(after)
    if len(old) + len(new) > _MOST_WORDS:
        return [("old", before), ("new", after)]
    pieces: list[DiffPiece] = []
    taken = given = ""
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for index, (tag, i, j, k, m) in enumerate(opcodes):
        text = "".join(old[i:j])
        # A space or a particle that both happen to have would cut one phrase into several.
        if tag == "equal" and (len(text.strip()) >= _SHORTEST_KEPT or index in (0, len(opcodes) - 1)):
            pieces += [("old", taken), ("new", given), ("same", text)]
            taken = given = ""
        else:
            taken, given = taken + text, given + "".join(new[k:m])
    pieces += [("old", taken), ("new", given)]
    return [piece for piece in pieces if piece[1]]


def differs(line: list[DiffPiece]) -> bool:
    return any(side != "same" and text.strip() for side, text in line)


def as_text(line: list[DiffPiece]) -> str:
    """In the signs of `git diff --word-diff`."""
    return "".join(_SIGNS[side].format(text) for side, text in line)
