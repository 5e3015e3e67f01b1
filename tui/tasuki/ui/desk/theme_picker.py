"""Choosing a theme."""

from tasuki.base.messages import t
from tasuki.desk_state.theme_files import usable_themes
from tasuki.store.settings import save_user_setting
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker


async def choose_theme(desk: DeskScreen) -> None:
    app = desk.tasuki
    palettes, _ = usable_themes()

    async def use(name: str) -> None:
        app.theme_name = name
        app.use_palette(palettes[name])
        save_user_setting("theme", name)

    choices = [Choice(name, name, "✓" * (name == app.theme_name)) for name in palettes]
    await app.open(Picker(t("dialog.theme"), choices, use))
