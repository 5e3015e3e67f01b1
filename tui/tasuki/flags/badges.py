"""The word that a row shows for a flag. Flags that a person deals with in the same way share one."""

from enum import Enum

from tasuki.base.messages import MessageKey, t


class Badge(Enum):
    """In the order of the header."""

    SECRET = MessageKey("badge.secret"), MessageKey("badge.about_secret")
    LOOKS_DONE = MessageKey("badge.looks_done"), MessageKey("badge.about_looks_done")
    OVERDUE = MessageKey("badge.overdue"), MessageKey("badge.about_overdue")
    DUE = MessageKey("badge.due"), MessageKey("badge.about_due")
    ACTION = MessageKey("badge.action"), MessageKey("badge.about_action")
    OUTDATED = MessageKey("badge.outdated"), MessageKey("badge.about_outdated")
    DUPLICATE = MessageKey("badge.duplicate"), MessageKey("badge.about_duplicate")
    STALE = MessageKey("badge.stale"), MessageKey("badge.about_stale")
    INCOMPLETE = MessageKey("badge.incomplete"), MessageKey("badge.about_incomplete")
    ON_HOLD = MessageKey("badge.on_hold"), MessageKey("badge.about_on_hold")

    def __init__(self, word: MessageKey, about: MessageKey) -> None:
        self.word_key, self.about_key = word, about

    @property
    def word(self) -> str:
        return t(self.word_key)
