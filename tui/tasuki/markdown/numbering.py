"""The number that a new task takes after its neighbour's."""

import re
from collections.abc import Iterable

from tasuki.base.patterns import lazy

_NUMBER = lazy(
    r"(?P<before>(?:\d{1,3}\.)+|[A-Z]{1,6}-|T|#|(?i:phase|task|step) (?:\d{1,3}\.)*"
    r"|(?:フェーズ|タスク|ステップ) ?|(?=\d+[.)]))"
    r"(?P<number>\d{1,6})(?P<after>[.):：]? |[:：])"
)
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def next_number(model: str, taken: Iterable[str]) -> str:
    """For `2.1 Oil the top`, `2.2 `; for a title without a number, nothing."""
    own = _NUMBER().match(model)
    if not own:
        return ""
    others = (_NUMBER().match(title) for title in taken)
    numbers = [int(other["number"]) for other in others if other and other["before"] == own["before"]]
    number = str(max([int(own["number"]), *numbers]) + 1).zfill(len(own["number"]))
    return own["before"] + number + own["after"]


def next_bullet(bullet: str) -> str:
    """`3. ` after `2. `, and likewise for `２．` and `②`."""
    bullet = re.sub(r"[0-9]+", lambda number: str(int(number[0]) + 1), bullet)
    bullet = re.sub(r"[０-９]+", lambda number: str(int(number[0]) + 1).translate(_FULL_WIDTH), bullet)
    return re.sub("[①-⑳]", lambda number: "(21)" if number[0] == "⑳" else chr(ord(number[0]) + 1), bullet)


def next_id(model: str, taken: Iterable[str]) -> str | None:
    """The id after the highest of those that are spelled like `model`, if that is an id."""
    own = re.fullmatch(r"(\D{0,8}(?:\d{1,3}\.)*)(\d{1,6})", model)
    if not own:
        return None
    numbers = [int(rest) for one in (model, *taken) if (rest := one.removeprefix(own[1])).isdecimal()]
    return own[1] + str(max(numbers) + 1).zfill(len(own[2]))
