"""Theme files, and the styles that text roles get from them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme

DEFAULT_THEME = "ai"


class Palette(NamedTuple):
    dark: bool
    background: str
    bar: str
    cursor: str
    text: str
    muted: str
    accent: str
    danger: str
    warning: str
    success: str


def bundled_folder() -> Path:
    in_wheel = Path(__file__).with_name("bundled_themes")
    return in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "themes"


def theme_names() -> list[str]:
    return sorted(path.stem for path in bundled_folder().glob("*.toml"))


def load_palette(name: str) -> Palette:
    return Palette(**tomllib.loads((bundled_folder() / f"{name}.toml").read_text(encoding="utf-8")))


def textual_theme(name: str, palette: Palette) -> Theme:
    return Theme(
        f"tasuki-{name}",
        primary=palette.accent,
        foreground=palette.text,
        background=palette.background,
        surface=palette.bar,
        panel=palette.cursor,
        dark=palette.dark,
    )


@cache
def style_of(palette: Palette, roles: str) -> Style:
    """`roles` is words such as `bold`, `warning` and `on-cursor`. A later word overrides an earlier."""
    style = Style(color=palette.text, bgcolor=palette.background)
    for role in roles.split():
        if role.startswith("on-"):
            style += Style(bgcolor=getattr(palette, role[3:]))
        elif role in Palette._fields:
            style += Style(color=getattr(palette, role))
        else:
            style += Style.parse(role)
    return style
