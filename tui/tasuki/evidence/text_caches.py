"""What is worked out from a text, kept only until the evidence has been collected."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

Result = TypeVar("Result")
_clearers: list[Callable[[], None]] = []


def text_cache(read: Callable[[str], Result]) -> Callable[[str], Result]:
    cached = lru_cache(maxsize=1 << 15)(read)
    _clearers.append(cached.cache_clear)
    return cached


def forget_texts() -> None:
    """A desk or a server would otherwise hold every text that it has ever seen."""
    for clear in _clearers:
        clear()
