"""The number that a new task takes after its neighbour's."""

import re
from collections.abc import Iterable

from tasuki.base.patterns import lazy

_NUMBER = lazy(
    r"(?P<before>(?:\d{1,3}\.)+|[A-Z]{1,6}-|T|#|(?i:phase|task|step) (?:\d{1,3}\.)*"
    r"|(?:フェーズ|タスク|ステップ) ?|(?=\d+[.)]))"
    r"(?P<number>\d{1,6})(?P<after>[.):：]? |[:：])"
)


def next_number(model: str, taken: Iterable[str]) -> str:
    """For `2.1 Oil the top`, `2.2 `; for a title without a number, nothing."""
    own = _NUMBER().match(model)
    if not own:
        return ""
    others = (_NUMBER().match(title) for title in taken)
    numbers = [int(other["number"]) for other in others if other and other["before"] == own["before"]]
    number = str(max([int(own["number"]), *numbers]) + 1).zfill(len(own["number"]))
    return own["before"] + number + own["after"]


def next_id(model: str, taken: Iterable[str]) -> str | None:
    """The id after the highest of those that are spelled like `model`, if that is an id."""
    own = re.fullmatch(r"(\D{0,8}(?:\d{1,3}\.)*)(\d{1,6})", model)
    if not own:
        return None
    numbers = [int(rest) for one in (model, *taken) if (rest := one.removeprefix(own[1])).isdecimal()]
    return own[1] + str(max(numbers) + 1).zfill(len(own[2]))
