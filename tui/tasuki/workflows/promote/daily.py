"""Which file is a day's note."""

import json
import re
from datetime import date
from pathlib import Path

from tasuki.base.clock import weekday_name
from tasuki.base.errors import Refusal
from tasuki.markdown.source import Source
from tasuki.store.workspace import Workspace, absolute

_OBSIDIAN_SETTINGS = ".obsidian/daily-notes.json"
_MOMENT_TOKEN = re.compile(r"\[([^\]]*)\]|YYYY|YY|M{1,4}|DD?|dddd?|[A-Za-z]")


def daily_note(workspace: Workspace, day: date) -> Path:
    folder, pattern = workspace.settings.daily or "daily", "YYYY-MM-DD"
    if workspace.settings.daily is None and (
        data := workspace.read_bytes(workspace.root / _OBSIDIAN_SETTINGS, 1)
    ):
        try:
            settings = json.loads(Source.decode(_OBSIDIAN_SETTINGS, data).text)
            folder, pattern = (
                (settings.get("folder") or "").strip("/ "),
                (settings.get("format") or pattern).strip(),
            )
        except (ValueError, AttributeError) as error:
            raise Refusal("file.failed", file=_OBSIDIAN_SETTINGS, cause=error) from None
    return absolute(workspace.root / folder / f"{_formatted(day, pattern)}.md")


def _formatted(day: date, pattern: str) -> str:
    """A date in Moment.js notation, which Obsidian uses."""
    values = {
        "YYYY": f"{day:%Y}", "YY": f"{day:%y}", "MMMM": f"{day:%B}", "MMM": f"{day:%b}", "MM": f"{day:%m}",
        "M": str(day.month), "DD": f"{day:%d}", "D": str(day.day),
        "dddd": weekday_name(day), "ddd": weekday_name(day, short=True),
    }  # fmt: skip

    def fill(token: re.Match[str]) -> str:
        if token[1] is None and token[0] not in values:
            raise Refusal("entry.daily_format", file=_OBSIDIAN_SETTINGS, token=token[0])
        return values.get(token[0]) or token[1]

    return _MOMENT_TOKEN.sub(fill, pattern)
