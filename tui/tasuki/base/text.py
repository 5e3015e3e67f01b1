"""Folding text to compare it, and making untrusted text safe to show."""

import re
from functools import lru_cache
from unicodedata import normalize

from tasuki.base.digests import sha256_hex
from tasuki.base.patterns import lazy

_COMPARED_AT_ONCE = 1 << 15  # A larger slice costs more to allocate than to compare.
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_KATAKANA = lazy("[\u30a1-\u30f6][\u30a1-\u30f6]*")  # Unlike `+`, this lets `re` skip ahead.
_FULL_WIDTH = lazy("[！-～]")
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
# C0 and C1 controls, bidi overrides, Unicode line separators and lone surrogates.
UNSAFE = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def fold(text: str) -> str:
    """Erase differences of width, case and kana."""
    if text.isascii():
        return text.lower()
    # `normalize` is ten times as quick on a text that it need not change, which is usual after this.
    narrow = _FULL_WIDTH().sub(lambda found: chr(ord(found[0]) - _FULL_WIDTH_OFFSET), text)
    return _KATAKANA().sub(lambda run: _as_hiragana(run[0]), normalize("NFKC", narrow).casefold())


@lru_cache(maxsize=4096)
def _as_hiragana(word: str) -> str:
    return word.translate(_KATAKANA_TO_HIRAGANA)


def printable(text: str) -> str:
    """Text that cannot steer a terminal. For display only: never write it back."""
    return UNSAFE().sub("\ufffd", text).replace("\t", "    ")


def one_line(text: str) -> str:
    if text.isprintable():
        return text.strip()
    return " ".join(filter(None, (line.strip() for line in text.splitlines())))


def language_of(text: str) -> str:
    return "ja" if any("\u3040" <= c <= "\u30ff" or "\u4e00" <= c <= "\u9fff" for c in text) else "en"


def slug(title: str, separator: str = "-") -> str:
    """A file name's stem made of the title's letters and digits, Japanese included."""
    words = re.findall(r"[^\W_]+", normalize("NFKC", title).lower())
    return separator.join(words)[:48].rstrip(separator) or "note"


def short_hash(*values: object) -> str:
    return sha256_hex(ascii(values).encode())[:16]


def shared_ends(one: str, other: str) -> tuple[int, int]:
    """How many leading characters two strings have in common, and how many trailing ones after those."""
    start = shared_length(one, other)
    return start, min(shared_length(one, other, at_end=True), len(one) - start, len(other) - start)


def shared_length(one: str, other: str, *, at_end: bool = False) -> int:
    """How many leading, or trailing, characters two strings have in common."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = min((low + high + 1) // 2, low + _COMPARED_AT_ONCE)
        if at_end:
            same = other.endswith(one[len(one) - middle : len(one) - low], 0, len(other) - low)
        else:
            same = other.startswith(one[low:middle], low)
        low, high = (middle, high) if same else (low, middle - 1)
    return low
