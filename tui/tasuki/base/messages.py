"""The language in use, and look-up in the catalogue."""

import os
from functools import cache
from importlib import import_module
from typing import NamedTuple, NewType

LANGUAGES = ("en", "ja")

MessageKey = NewType("MessageKey", str)
"""`AREA.name`. Where one is wanted, write the text: scripts/message_keys.py has mypy look it up."""

_preferred: str | None = None
rebound_keys: dict[str, list[str]] = {}
"""The user's keys, by the name of their action."""


class _Press:
    """`{press:undo=u}` in a message is the key that undoes: `u`, unless the user has chosen another."""

    def __format__(self, spec: str) -> str:
        name, _, usual = spec.partition("=")
        return next(iter(rebound_keys.get(name, ())), usual)


class Wording(NamedTuple):
    """A message that stands in a table, such as that of the flags, beside what it is about."""

    en: str
    ja: str

    def text(self, **values: object) -> str:
        return t(self, **values)


def prefer_language(code: str | None) -> None:
    """Apply the user's setting, which beats the locale but not TASUKI_LANG."""
    global _preferred
    _preferred = code


def language() -> str:
    forced = os.environ.get("TASUKI_LANG", "")[:2].lower()
    if forced in LANGUAGES:
        return forced
    if _preferred:
        return _preferred
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return "ja" if locale.startswith("ja") else "en"


@cache
def _wording_of(key: str) -> Wording:
    area, _, name = key.partition(".")
    return Wording(*import_module(f"tasuki.base.catalogue.{area}").MESSAGES[name])


def t(key: MessageKey | Wording, /, **values: object) -> str:
    """The message `key` in the UI's language."""
    return t_in(language(), key, **values)


def t_in(code: str, key: MessageKey | Wording, /, **values: object) -> str:
    """The message in a given language: text written into a file follows that file, not the UI."""
    wording = key if isinstance(key, Wording) else _wording_of(key)
    template = wording.ja if code == "ja" else wording.en
    if "|" in template and "count" in values:
        singular, _, plural = template.partition("|")
        template = singular if values["count"] == 1 else plural
    return template.format(press=_Press(), **values)
