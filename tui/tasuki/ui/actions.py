"""An action: one record that feeds a key, the footer, the help and the palette."""

import re
from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from tasuki.base.messages import has_message, rebound_keys, t

Host = TypeVar("Host")

_KEY_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}
_KEY = (
    r".|(?:(?:ctrl|alt|shift)\+)*(?:[a-z]|f\d\d?|space|tab|enter|escape|backspace|delete"
    r"|home|end|page(?:up|down)|up|down|left|right)"
)
_ALWAYS = ("up", "down", "enter", "escape")  # These work in text boxes and with an IME, so they stay.
_SHARING_A_KEY = (("done", "reopen"), ("keep_open", "close_too"), ("review.acknowledge", "review.withdraw"))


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
    def name(self) -> str:
        """What the user's config calls it."""
        return self.id.removeprefix("keys.").replace(".key_", ".")

    @property
    def is_rebound(self) -> bool:
        return self.name in rebound_keys

    @property
    def bound_keys(self) -> list[str]:
        usual = self.keys.split()
        return (
            rebound_keys[self.name] + [key for key in usual if key in _ALWAYS] if self.is_rebound else usual
        )

    @property
    def key_names(self) -> list[str]:
        return [_KEY_NAMES.get(key, key) for key in self.bound_keys]


def rebind(keys: Mapping[str, str]) -> list[str]:
    """Apply the user's keys. Returns what is wrong with them."""
    rebound_keys.clear()
    faults = []
    by_short_name = {short: key for key, short in _KEY_NAMES.items()}
    for name, written in keys.items():
        area, _, action = name.rpartition(".")
        chosen = [by_short_name.get(key, key) for key in written.split()]
        if not any(
            map(has_message, (f"{area}.{action}", f"{area}.key_{action}") if area else [f"keys.{name}"])
        ):
            faults.append(t("desk.no_action", name=name))
        elif unknown := [key for key in chosen if not re.fullmatch(_KEY, key)]:
            faults.append(t("desk.no_key", name=name, key=unknown[0]))
        else:
            rebound_keys[name] = chosen
    for first, second in _SHARING_A_KEY:
        if keys_of_both := rebound_keys.get(first) or rebound_keys.get(second):
            rebound_keys.setdefault(first, keys_of_both)
            rebound_keys.setdefault(second, keys_of_both)
    return faults


def always(host: Any) -> bool:
    return True


def flow(name: str) -> Callable[[Any], object]:
    """`module.function` in `ui.flows`, imported at the first use so that the first paint need not wait."""
    module, _, function = name.partition(".")
    return lambda host: getattr(import_module(f"tasuki.ui.flows.{module}"), function)(host)


GUIDANCE: tuple[Action[Any], ...] = (
    Action("keys.palette", "ctrl+p", flow("guidance.palette")),
    Action("keys.help", "?", flow("guidance.show_help"), always),
)
"""The last keys of every full screen."""
