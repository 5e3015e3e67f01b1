"""Help, the palette and the choice of theme."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tasuki.base.messages import t
from tasuki.store.settings import save_user_setting
from tasuki.ui.actions import Action
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Dialog, Page
from tasuki.ui.dialogs.menu import Choice, Picker
from tasuki.ui.entry_view import FLAG_ROLES, badge_width
from tasuki.ui.lines import Line, padded, wrap
from tasuki.ui.screen import ActionScreen
from tasuki.ui.themes import usable_themes
from tasuki.workflows.desk import FLAG_ORDER

_KEY_COLUMN = 10


async def show_help(screen: ActionScreen) -> None:
    page = Page(
        t("dialog.help"),
        partial(_help_lines, screen.actions, isinstance(screen, DeskScreen)),
        Action("keys.back", "?", Dialog.close),
    )
    await screen.tasuki.open(page)


def _help_lines(actions: Sequence[Action[Any]], badges: bool, width: int) -> Iterator[Line]:
    for action in actions:
        if action.bound_keys:
            keys = " ".join(action.key_names)
            keys = keys if len(keys) < _KEY_COLUMN else action.key_names[0]
            yield from wrap(
                [(action.description, "")], width - 1, [(f" {padded(keys, _KEY_COLUMN)}", "accent bold")]
            )
    if not badges:
        return
    yield []
    for flag in FLAG_ORDER:
        lead = [(f" {padded(t(f'badge.{flag}'), badge_width() + 1)}", FLAG_ROLES[flag])]
        yield from wrap([(t(f"badge.about_{flag}"), "")], width - 1, lead)
    yield from wrap(
        [(t("badge.about_mark"), "")], width - 1, [(f" {padded('*', badge_width() + 1)}", "success bold")]
    )


async def palette(screen: ActionScreen) -> None:
    actions = (action for action in screen.actions if action.id != "keys.palette")
    choices = [Choice(action, action.description, "".join(action.key_names[:1])) for action in actions]
    await screen.tasuki.open(Picker(t("dialog.palette"), choices, screen.perform, t("dialog.palette_hint")))


async def choose_theme(desk: DeskScreen) -> None:
    app = desk.tasuki
    palettes, _ = usable_themes()

    async def use(name: str) -> None:
        app.theme_name = name
        app.use_palette(palettes[name])
        save_user_setting("theme", name)

    choices = [Choice(name, name, "✓" * (name == app.theme_name)) for name in palettes]
    await app.open(Picker(t("dialog.theme"), choices, use))
