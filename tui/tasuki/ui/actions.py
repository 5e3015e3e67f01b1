"""An action: one record that feeds a key, the footer, the help and the palette."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from tasuki.base.messages import t

Host = TypeVar("Host")

_KEY_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


class Action(NamedTuple, Generic[Host]):
    id: str
    """The catalogue key of its text, which reads `footer word: description`."""
    keys: str
    """Separated by spaces: a character, or Textual's name for any other key."""
    run: Callable[[Host], Awaitable[object] | object]
    """If it cannot act, it raises a Refusal that says why."""
    offered: Callable[[Host], object] | None = None
    """Whether the footer shows it now."""

    @property
    def word(self) -> str:
        return t(self.id).partition(": ")[0]

    @property
    def description(self) -> str:
        return t(self.id).partition(": ")[2] or self.word

    @property
    def key_names(self) -> list[str]:
        return [_KEY_NAMES.get(key, key) for key in self.keys.split()]


def always(host: Any) -> bool:
    return True


def flow(name: str) -> Callable[[Any], object]:
    """`module.function` in `ui.flows`, imported at the first use so that the first paint need not wait."""
    module, _, function = name.partition(".")
    return lambda host: getattr(import_module(f"tasuki.ui.flows.{module}"), function)(host)
