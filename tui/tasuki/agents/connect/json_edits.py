"""Adding to and removing from a JSON text, leaving every other byte as its owner wrote it."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Keys = Sequence[str | int]

_GAP = re.compile(r"[\s,:\ufeff]*")
_DECODER = json.JSONDecoder()


class Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def parsed(text: str) -> Any:
    return json.loads(text.removeprefix("\ufeff"))


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _members(text: str, opening: int) -> tuple[list[Member], int]:
    """Those of the object or array that opens there, and where it closes. The text is known to parse."""
    members: list[Member] = []
    position = _skip(text, opening + 1)
    while text[position] not in "]}":
        start, key = position, len(members)
        if text[opening] == "{":
            key, position = _DECODER.raw_decode(text, position)
        value = _skip(text, position)
        members.append(Member(key, start, value, _DECODER.raw_decode(text, value)[1]))
        position = _skip(text, members[-1].end)
    return members, position


def _member(members: list[Member], key: str | int) -> Member | None:
    """Of a repeated key the last counts."""
    return next((member for member in reversed(members) if member.key == key), None)


def _opening(text: str, keys: Keys) -> int:
    position = _skip(text, 0)
    for key in keys:
        member = _member(_members(text, position)[0], key)
        assert member
        position = member.value
    return position


def added(text: str, keys: Sequence[str], value: object, *, append: bool = False) -> str:
    """With `value` under `keys`, or at the end of the array there. TypeError if something is in the way."""
    opening = _skip(text, 0)
    for depth, key in enumerate(keys):
        if text[opening] != "{":
            raise TypeError(".".join(keys[:depth]))
        if not (member := _member(_members(text, opening)[0], key)):
            value = [value] if append else value
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value}
            return _inserted(text, opening, depth, f"{json.dumps(key, ensure_ascii=False)}: ", value)
        opening = member.value
    if not append or text[opening] != "[":
        raise TypeError(".".join(keys))
    return _inserted(text, opening, len(keys), "", value)


def _inserted(text: str, opening: int, depth: int, label: str, value: object) -> str:
    members, closing = _members(text, opening)
    newline = "\r\n" if "\r\n" in text else "\n"
    indent = found[1] if (found := re.search(r"\n([ \t]+)\S", text)) else "  "
    lead = text[opening + 1 : members[0].start] if members else newline + indent * (depth + 1)
    lines = json.dumps(value, ensure_ascii=False, indent=indent if "\n" in lead else None)
    piece = label + lines.replace("\n", newline + lead.rpartition("\n")[2])
    if members:
        return f"{text[: members[-1].end]},{lead or ' '}{piece}{text[members[-1].end :]}"
    return f"{text[: opening + 1]}{lead}{piece}{newline}{indent * depth}{text[closing:]}"


def replaced(text: str, keys: Keys, value: str) -> str:
    """With another string at `keys`."""
    start = _opening(text, keys)
    return text[:start] + json.dumps(value, ensure_ascii=False) + text[_DECODER.raw_decode(text, start)[1] :]


def value_at(text: str, keys: Sequence[str]) -> Any:
    """None if there is none."""
    value = parsed(text)
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def removed(text: str, keys: Keys) -> str:
    """Without the member at `keys`, and without the containers that held nothing else."""
    opening = _opening(text, keys[:-1])
    members, closing = _members(text, opening)
    member = _member(members, keys[-1])
    assert member
    if len(members) == 1:
        return removed(text, keys[:-1]) if len(keys) > 1 else text[: opening + 1] + text[closing:]
    if index := members.index(member):
        return text[: members[index - 1].end] + text[member.end :]
    return text[: member.start] + text[members[1].start :]
