"""All that the CLI prints passes through here: agents read it too, and terminals obey it."""

import json
import sys
from typing import Any

from tasuki.base.secrets import is_secret_in_json, mask, safe
from tasuki.base.text import UNSAFE


def say(text: str) -> None:
    """A result, on stdout."""
    sys.stdout.write(UNSAFE().sub("\ufffd", mask(text)).rstrip("\n") + "\n" if text else "")


def tell(message: object) -> None:
    """A message, on stderr."""
    sys.stderr.write(f"tasuki: {safe(str(message))}\n")


def say_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, check_circular=False)
    if is_secret_in_json(text):
        text = json.dumps(_masked(value), ensure_ascii=False)
    sys.stdout.flush()
    sys.stdout.buffer.write(UNSAFE().sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n")


def say_rows(rows: list[Any], as_json: bool) -> None:
    if as_json:
        say_json(rows)
    else:
        say("\n".join(rows))


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(item) for item in value]
    return mask(value) if isinstance(value, str) else value
