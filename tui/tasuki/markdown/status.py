"""What a field, a tag or a cell says: open, done or nothing."""

import re
from functools import lru_cache
from typing import Final, Literal
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.dates import STAMP
from tasuki.markdown.vocabulary import CHECK_MARKS

Status = Literal["open", "done", "none"]

OPEN: Final = "open"
DONE: Final = "done"
NONE: Final = "none"


def _any(choices: tuple[str, ...]) -> str:
    return "|".join(choice.replace(" ", "[ _-]") for choice in choices)


_DONE_WORD = f"(?:{_any(words.DONE_STATES)})"
_OPEN_WORD = rf"(?:{_any(words.OPEN_STATES)}|[^\s/]{{0,20}}待ち)"
STATUS_WORD = f"{_OPEN_WORD}|{_DONE_WORD}"
_STILL_GOING = lazy(
    r"未|継続|予定|残|待ち|一部|中(?:$|\W)|\b(?:but|except|pending|partial|not|wip|in progress)"
)
_DECORATION = lazy(r"[*`]|^[^\w\[]+")
_DONE_VALUE = lazy(rf"{_DONE_WORD}(?:$|\s*[-–—:,、。.(/#'\"{CHECK_MARKS}]|\s*(?:on )?\d)")
_OPEN_VALUE = lazy(rf"{_OPEN_WORD}(?![a-z])")
_OPEN_TAG = lazy(_OPEN_WORD)
_ENDS_OPEN = lazy(rf".*?{_OPEN_WORD}")
_DATED_DONE_TAG = lazy(rf"{_DONE_WORD}\W*{STAMP}\s*(?:$|[,、:])")
_DONE_TAG = lazy(rf"{_DONE_WORD}(?:$|\s*[:,、{CHECK_MARKS}]|[\s_-]*(?:on )?\d)")
DATED_ENDING = lazy(r"(?:Done|完了)(?P<remark>.*?) [—―] \d{4}-\d\d-\d\d: (?P<note>.*)")
"""A case's state with its done note, whose words say nothing about the state."""

_NOTHING = lazy(
    r"(?:(?:currently|for now|at present|right now),? )?(?:there(?: is| are|'s) (?:currently )?)?"
    rf"(?:(?:{_any(words.NOTHING_BEFORE)}){{0,10}}(?:{_any(words.NOTHING)})"
    rf"|no(?: (?:{_any(words.NO_SUCH)})\b)(?:(?: or)? (?:{_any(words.NO_SUCH)})\b){{0,6}})"
    rf"(?: ?(?:{_any(words.NOTHING_AFTER)})){{0,6}}(?:\W*$|\s*[(。.:–—-])|\W*$"
)
_ALL_DONE = lazy(rf"(?:{words.ALL_DONE})\W*")
_OWNER = lazy(r"`?[a-z]{2,8}:(?=[^\W\d])")
_PLACEHOLDER = lazy(r"[*_]*(?:[(（][^()（）]*[)）]|\[[^\[\]]*\]|<[^<>:]*>)[*_]*")
_NOTHING_HINTS = (*words.NOTHING, "no ")


def plain(text: str) -> str:
    """The start of `text` as the vocabulary spells it, without decoration."""
    return _DECORATION().sub("", normalize("NFKC", text[:200]).lower()).strip()


@lru_cache(maxsize=1024)
def status_of_value(value: str) -> Status | None:
    """What a status field says, or None for a word that is neither open nor done."""
    text = plain(value.partition("\n")[0])
    if text.startswith(("[x]", "[ ]")):
        return DONE if text[1] == "x" else OPEN
    if (" — " in value or " ― " in value) and DATED_ENDING().match(value.lstrip('"')):
        return DONE
    if _OPEN_VALUE().match(text):
        return OPEN
    if _DONE_VALUE().match(text) or value.startswith(tuple(CHECK_MARKS)):
        return OPEN if _STILL_GOING().search(text) else DONE
    return None


@lru_cache(maxsize=4096)
def status_of_tag(content: str) -> tuple[Status | None, bool]:
    """What a bracketed tag says, and whether that is all it says."""
    text = plain(content)
    if _DONE_TAG().match(text):
        dated = _DATED_DONE_TAG().match(text)
        return (DONE if dated or not _STILL_GOING().search(text) else OPEN), False
    if _OPEN_TAG().fullmatch(text):
        return OPEN, True
    is_open = any(_ENDS_OPEN().fullmatch(part.strip()) for part in re.split("[/、,]", text))
    return (OPEN if is_open and not text.isascii() else None), False


@lru_cache(maxsize=1024)
def status_of_cell(cell: str) -> Status | None:
    """What a cell of a table's status column says. It may be no more than a sign."""
    cell = split_owner(cell)[1]
    text = plain(cell)
    if text.startswith(words.RUNNING_CELLS):
        return None
    if status := status_of_value(cell.lstrip("* ")):
        return status
    if text.startswith(words.OPEN_CELLS) or cell.startswith(tuple(words.EMPTY_BOXES + words.UNDER_WAY_SIGNS)):
        return OPEN
    if text.startswith(words.DONE_CELLS):
        return DONE
    return OPEN if not text and cell.lstrip("*").startswith(tuple(words.OPEN_CELL_SIGNS)) else None


def split_owner(cell: str) -> tuple[str, str]:
    """`cc:WIP` is whose turn it is, and then the state. In `done:today` the state comes first."""
    owner = _OWNER().match(cell) if ":" in cell else None
    if not owner or status_of_cell(owner[0][:-1]):
        return "", cell
    return owner[0], cell[owner.end() :]


def says_closed(value: str) -> bool:
    return plain(value).startswith(words.CLOSED_STATES)


def says_nothing(text: str) -> bool:
    """なし, "none" or a bare dash, which fill a place without naming anything."""
    text = plain(text)
    if text.startswith(("all ", "every")) or "全" in text or "すべて" in text:
        return bool(_ALL_DONE().fullmatch(text) or _NOTHING().match(text))
    if not any(hint in text for hint in _NOTHING_HINTS):  # Which spares compiling the pattern.
        return not any(map(str.isalnum, text))
    return bool(_NOTHING().match(text))


def is_placeholder(text: str) -> bool:
    """Such as "(add as needed)" or "TBD", left over from a template."""
    return says_nothing(text) or plain(text) in words.PLACEHOLDERS or bool(_PLACEHOLDER().fullmatch(text))
