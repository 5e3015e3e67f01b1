"""Help, the palette and the choice of theme."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tasuki.base.messages import t
from tasuki.flags.kinds import FlagKind
from tasuki.store.settings import save_user_setting
from tasuki.ui.actions import Action
from tasuki.ui.desk.groups import grouped
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Dialog, Page
from tasuki.ui.dialogs.menu import Choice, Picker
from tasuki.ui.entry_view import badge_width, flag_badge
from tasuki.ui.lines import Line, padded, spread, wrap
from tasuki.ui.screen import ActionScreen
from tasuki.ui.themes import usable_themes

_LONGEST_KEYS = 9


async def show_help(screen: ActionScreen) -> None:
    if isinstance(screen, DeskScreen):
        title, painter = t("dialog.help"), partial(_desk_help, screen)
    else:
        title, painter = t("dialog.help_keys"), partial(_key_lines, screen, screen.actions)
    await screen.tasuki.open(Page(title, painter, Action("keys.back", "?", Dialog.close)))


def _desk_help(desk: DeskScreen, width: int) -> Iterator[Line]:
    for heading, members in grouped(desk.desk_actions).items():
        yield _heading(heading, width)
        yield from _key_lines(desk, members, width)
    yield _heading("keys.group_badges", width)
    badges = [(*flag_badge(kind), kind.row.about.text()) for kind in FlagKind]
    for word, roles, about in [*badges, ("*", "success bold", t("badge.about_mark"))]:
        lead = [(f" {padded(word, badge_width() + 1)}", roles)]
        yield from wrap([(about, "")], width - 1, lead)


def _heading(name: str, width: int) -> Line:
    return spread([(f" {t(name)}", "bold")], [], width, "on-bar")


def _key_lines(screen: ActionScreen, actions: Sequence[Action[Any]], width: int) -> Iterator[Line]:
    for action in actions:
        if keys := screen.keys_of(action):
            lead = [(f" {padded(_listed(keys), _LONGEST_KEYS)} ", "accent bold")]
            yield from wrap([(action.description, "")], width - 1, lead)


def _listed(keys: list[str]) -> str:
    return " ".join(keys) if len(" ".join(keys)) <= _LONGEST_KEYS else keys[0]


async def palette(screen: ActionScreen) -> None:
    groups = grouped(screen.desk_actions).values() if isinstance(screen, DeskScreen) else [screen.actions]
    actions = (action for group in groups for action in group if action.id != "keys.palette")
    choices = [Choice(action, action.description, "".join(screen.keys_of(action)[:1])) for action in actions]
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
