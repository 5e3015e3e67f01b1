"""Finding and reading theme files."""

import marshal
from pathlib import Path
from typing import NamedTuple

from tasuki.base.beside_bytecode import compiled
from tasuki.base.errors import Refusal
from tasuki.system.folders import config_folder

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
        text = path.read_text(encoding="utf-8")
        return Palette(**marshal.loads(compiled(text, lambda: _parsed(text))))
    from tasuki.desk_state.theme_schema import validated

    return Palette(**validated(path))


def _parsed(text: str) -> bytes:
    import tomllib

    return marshal.dumps(tomllib.loads(text))


def usable_themes() -> tuple[dict[str, Palette], list[str]]:
    """The themes that load, and what is wrong with the others."""
    palettes, faults = {}, []
    for name, path in theme_files().items():
        try:
            palettes[name] = load_palette(path)
        except Refusal as refusal:
            faults.append(str(refusal))
    return palettes, faults


def first_palette(name: str) -> Palette:
    """That theme, or the default one. `usable_themes` says what is wrong, after the first paint."""
    try:
        return load_palette(theme_files()[name])
    except (Refusal, KeyError):
        return load_palette(bundled_folder() / f"{DEFAULT_THEME}.toml")
