"""The kinds of working-memory entries."""

import re
from functools import lru_cache
from typing import Literal

from tasuki.base.messages import t_in

EntryKind = Literal["task", "lesson", "adr", "question"]

KINDS: tuple[EntryKind, ...] = ("task", "lesson", "adr", "question")
_SPELLINGS: dict[EntryKind, str] = {
    "task": "タスク|task|todo",
    "lesson": "失敗|学習|lesson|learning|failure",
    "adr": "adr|decision",
    "question": "調査|question|investigat|research",
}


@lru_cache(maxsize=64)  # The footer asks at every key, and a field may be any length.
def kind_class(kind: str | None) -> EntryKind | None:
    """Which of the four kinds this is. An entry that names none is a task; other kinds are None."""
    if not kind:
        return "task"
    return next((name for name, words in _SPELLINGS.items() if re.search(words, kind, re.IGNORECASE)), None)


def kind_name(kind: EntryKind, language: str) -> str:
    return t_in(language, f"written.kind_{kind}")
