"""Theme files, and the styles that text roles get from them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from tasuki.base.errors import Refusal
from tasuki.system.folders import config_folder
from tasuki.ui.drawing.lines import MARGINS

DEFAULT_THEME = "ai"
UNSET = "default"
"""As a colour: whatever the terminal uses."""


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


COLOURLESS = Palette(True, *[UNSET] * 9)


def bundled_folder() -> Path:
    in_wheel = Path(__file__).with_name("bundled_themes")
    return in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "themes"


def own_themes() -> list[Path]:
    return sorted((config_folder() / "themes").glob("*.toml"))


def theme_files() -> dict[str, Path]:
    """By name. One of the user's own replaces a bundled one of its name."""
    return {path.stem: path for path in (*sorted(bundled_folder().glob("*.toml")), *own_themes())}


def load_palette(path: Path) -> Palette:
    if path.parent == bundled_folder():  # Validated by the tests, which spares the first paint pydantic.
        return Palette(**tomllib.loads(path.read_text(encoding="utf-8")))
    from tasuki.ui.theme_schema import validated

    return Palette(**validated(path))


def usable_themes() -> tuple[dict[str, Palette], list[str]]:
    """The themes that load, and what is wrong with the others."""
    palettes, faults = {}, []
    for name, path in theme_files().items():
        try:
            palettes[name] = load_palette(path)
        except Refusal as refusal:
            faults.append(str(refusal))
    return palettes, faults


def textual_theme(palette: Palette) -> Theme:
    """For the text boxes and the ground behind dialogs, which Textual draws itself."""
    if palette.background == UNSET:
        return BUILTIN_THEMES["ansi-dark" if palette.dark else "ansi-light"]
    colour = {
        role: value if value[0] == "#" else f"ansi_{value}"
        for role, value in zip(palette._fields[1:], palette[1:], strict=True)
    }
    return Theme(
        f"tasuki-{hash(palette)}",
        primary=colour["accent"],
        foreground=colour["text"],
        background=colour["background"],
        surface=colour["bar"],
        panel=colour["cursor"],
        dark=palette.dark,
        variables={"input-cursor-background": colour["accent"], "text-disabled": colour["muted"]},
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
        elif role not in MARGINS:
            style += Style.parse(role)
    if palette.cursor == UNSET and "on-cursor" in roles:
        return style + Style(color=palette.text, reverse=True)
    return style + Style(underline=True) if palette.bar == UNSET and "on-bar" in roles else style
