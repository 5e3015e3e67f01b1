"""Validation of a theme file."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, StrictBool

from tasuki.base.errors import file_refusal
from tasuki.base.messages import t
from tasuki.markdown.source import Source
from tasuki.store.schemas import Strict, validate_with

_NAMED = "default|(?:bright_)?(?:black|red|green|yellow|blue|magenta|cyan|white)"


def _colour(text: str) -> str:
    if not re.fullmatch(f"#[0-9a-f]{{6}}|{_NAMED}", text.lower()):
        raise ValueError(t("desk.bad_colour"))
    return text.lower()


Colour = Annotated[str, AfterValidator(_colour)]


class ThemeFile(Strict):
    dark: StrictBool
    background: Colour
    bar: Colour
    cursor: Colour
    text: Colour
    muted: Colour
    accent: Colour
    danger: Colour
    warning: Colour
    success: Colour


def validated(path: Path) -> dict[str, Any]:
    try:
        return validate_with(ThemeFile, Source.decode(path.name, path.read_bytes()).text, path.name)
    except OSError as error:
        raise file_refusal(path, error) from None
