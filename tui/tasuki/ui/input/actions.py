"""An action: one record that feeds a key, the footer, the help and the palette."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from tasuki.base.messages import Wording, rebound_keys, t
from tasuki.ui.input.action_ids import ActionId as ActionId

Host = TypeVar("Host")

_KEY_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}
_KEY = (
    r".|(?:(?:ctrl|alt|shift)\+)*(?:[a-z]|f\d\d?|space|tab|enter|escape|backspace|delete"
    r"|home|end|page(?:up|down)|up|down|left|right)"
)
_ALWAYS = ("up", "down", "enter", "escape")  # These work in text boxes and with an IME, so they stay.
_SHARING_A_KEY = (
    (ActionId.DONE, ActionId.REOPEN),
    (ActionId.SET_NEXT, ActionId.LEDGER_NEXT),
    (ActionId.SHOW_DIFF, ActionId.SHOW_TITLES),
    (ActionId.KEEP_OPEN, ActionId.CLOSE_TOO),
    (ActionId.REVIEW_ACKNOWLEDGE, ActionId.REVIEW_WITHDRAW),
)


class OwnActionId(NamedTuple):
    """In place of an `ActionId`, for a key of the desk to which nothing but its row refers."""

    config_name: str
    message: Wording


class Action(NamedTuple, Generic[Host]):
    id: ActionId | OwnActionId
    keys: str
    """Separated by spaces: a character, or Textual's name for any other key."""
    run: Callable[[Host], Awaitable[object] | object]
    """If it cannot act, it raises a Refusal that says why."""
    offered: Callable[[Host], object] | None = None
    """Whether the footer shows it now."""

    @property
    def word(self) -> str:
        return t(self.id.message).partition(": ")[0]

    @property
    def description(self) -> str:
        return t(self.id.message).partition(": ")[2] or self.word

    @property
    def name(self) -> str:
        """What the user's config calls it."""
        return self.id.config_name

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


def rebind(keys: Mapping[str, str], desk_actions: Sequence[Action[Any]]) -> list[str]:
    """Apply the user's keys. Returns what is wrong with them."""
    rebound_keys.clear()
    faults = []
    known = {id.config_name for id in ActionId} | {action.name for action in desk_actions}
    by_short_name = {short: key for key, short in _KEY_NAMES.items()}
    for name, written in keys.items():
        chosen = [by_short_name.get(key, key) for key in written.split()]
        if name not in known:
            faults.append(t("desk.no_action", name=name))
        elif unknown := [key for key in chosen if not re.fullmatch(_KEY, key)]:
            faults.append(t("desk.no_key", name=name, key=unknown[0]))
        else:
            rebound_keys[name] = chosen
    for pair in _SHARING_A_KEY:
        first, second = (action.config_name for action in pair)
        if keys_of_both := rebound_keys.get(first) or rebound_keys.get(second):
            rebound_keys.setdefault(first, keys_of_both)
            rebound_keys.setdefault(second, keys_of_both)
    return faults


def always(host: Any) -> bool:
    return True


def keys_of(action: Action[Any], table: Sequence[Action[Any]]) -> list[str]:
    """As they are shown, less those that the user has given to another action of the table."""
    if action.is_rebound or not rebound_keys:
        return action.key_names
    taken = [key for other in table if other.is_rebound for key in other.key_names]
    return [key for key in action.key_names if key not in taken]


def key_clashes(table: Sequence[Action[Any]]) -> list[str]:
    """A message for each action whose every key the user has also given to another."""
    rebound = [action for action in table if action.is_rebound]
    clashes = []
    for action in table if rebound else ():
        rivals = rebound
        if action.is_rebound:  # The first in the table wins. Those that usually share a key take turns.
            usual = set(action.keys.split())
            rivals = [one for one in rebound[: rebound.index(action)] if usual.isdisjoint(one.keys.split())]
        taken = {key: one for one in reversed(rivals) if one.id != action.id for key in one.key_names}
        keys = action.key_names
        if keys and all(key in taken for key in keys):
            clashes.append(t("desk.key_taken", name=action.name, key=keys[0], other=taken[keys[0]].name))
    return clashes
