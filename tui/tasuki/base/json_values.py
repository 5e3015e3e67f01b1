"""Values out of JSON that another program wrote, in which nothing is sure to be there."""

import json
from typing import Any

JsonObject = dict[str, Any]


def parse_object(line: bytes | bytearray | str) -> JsonObject:
    """A line's record, empty if it is torn."""
    try:
        return as_dict(json.loads(line))
    except (ValueError, RecursionError):
        return {}


def as_dict(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def has_its_types(row: tuple[object, ...]) -> bool:
    """Whether a named tuple of plain values, read from a file, holds what it declares."""
    kinds = (int | float if kind is float else kind for kind in type(row).__annotations__.values())
    return all(map(isinstance, row, kinds))


def as_text(value: object) -> str:
    """A string, or the text of content blocks."""
    if isinstance(value, list):
        texts = (as_dict(block).get("text") for block in value)
        value = "\n".join(text for text in texts if isinstance(text, str))
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def as_json(value: object) -> str:
    return as_text(json.dumps(value, ensure_ascii=False, indent=1))


def text_at(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
