"""The help and the palette, which every full screen makes from its table of actions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tasuki.base.messages import t
from tasuki.ui.drawing.lines import StyledLine, padded, wrap
from tasuki.ui.input.actions import Action, ActionId, always, keys_of
from tasuki.ui.widgets.canvas import Painter
from tasuki.ui.widgets.dialog import Dialog, TextDialog
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import ActionScreen

KEY_COLUMN = 7


async def show_help(screen: ActionScreen) -> None:
    await open_help(screen, t("dialog.help_keys"), partial(key_lines, screen, screen.actions))


async def open_help(screen: ActionScreen, title: str, painter: Painter) -> None:
    await screen.tasuki.open(TextDialog(title, painter, Action(ActionId.BACK, "?", Dialog.close)))


def key_lines(screen: ActionScreen, actions: Sequence[Action[Any]], width: int) -> Iterator[StyledLine]:
    for action in actions:
        if keys := keys_of(action, screen.actions):
            lead = [(f" {padded(_listed(keys), KEY_COLUMN)} ", "accent bold")]
            yield from wrap([(action.description, "")], width - 1, lead)


def _listed(keys: list[str]) -> str:
    return " ".join(keys) if len(" ".join(keys)) <= KEY_COLUMN else keys[0]


async def show_palette(screen: ActionScreen, in_order: Sequence[Action[Any]] = ()) -> None:
    choices = [
        Choice(action, action.description, "".join(keys_of(action, screen.actions)[:1]))
        for action in in_order or screen.actions
        if action.id != ActionId.PALETTE
    ]
    await screen.tasuki.open(Picker(t("dialog.palette"), choices, screen.perform, t("dialog.palette_hint")))


HELP_KEYS: tuple[Action[Any], ...] = (
    Action(ActionId.PALETTE, "ctrl+p", show_palette),
    Action(ActionId.HELP, "?", show_help, always),
)
"""The last keys of every full screen."""
