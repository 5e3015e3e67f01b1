"""Today's note: which file it is, and how it starts if it is new."""

import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.markdown.dates import DAY
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Page
from tasuki.markdown.like_neighbours import front_matter_like, restamped, title_heading, usual
from tasuki.markdown.source import Source, Splice
from tasuki.store.neighbours import read_neighbours
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace, absolute
from tasuki.system.spelling import existing_spelling
from tasuki.workflows.promote.moment import UnknownToken, formatted
from tasuki.workflows.promote.placing import is_usual_heading

_CORE = ".obsidian/daily-notes.json"
_PERIODIC_NOTES = ".obsidian/plugins/periodic-notes/data.json"
_ISO = "YYYY-MM-DD"
_DAYS_BACK = 90
_VARIABLE = re.compile(
    r"\{\{\s*(date|time|title|yesterday|tomorrow)\s*(?:([-+]\d{1,3})([dw]))?\s*(?::([^{}\n]+))?\}\}",
    re.IGNORECASE,
)


class _DailySettings(NamedTuple):
    file: str
    folder: str
    pattern: str
    template: str

    def path(self, root: Path, moment: datetime) -> Path:
        try:
            return existing_spelling(absolute(root / self.folder / f"{formatted(moment, self.pattern)}.md"))
        except UnknownToken as token:
            raise Refusal("entry.daily_format", file=self.file, token=token) from None


def _json(workspace: Workspace, name: str) -> Any:
    data = workspace.read_bytes(workspace.root / name, 1)
    return json.loads(Source.decode(name, data).text) if data else None


def _settings(workspace: Workspace) -> _DailySettings:
    file, own = _PERIODIC_NOTES, workspace.settings.daily
    try:
        found = (_json(workspace, file) or {}).get("daily") or {}
        is_on = found.get("enabled") and "periodic-notes" in (
            _json(workspace, ".obsidian/community-plugins.json") or ()
        )
        if not is_on:
            found = _json(workspace, file := _CORE)
        folder, pattern, template = (
            ((found or {}).get(key) or "").strip("/ ") for key in ("folder", "format", "template")
        )
    except (ValueError, AttributeError, TypeError) as error:
        if own is None:
            raise Refusal("file.failed", file=file, cause=error) from None
        found, template = None, ""
    if own is not None or found is None:
        return _DailySettings(file, own or "daily", _ISO, template)
    return _DailySettings(file, folder, pattern or _ISO, template)


def daily_note(workspace: Workspace) -> Path:
    return _settings(workspace).path(workspace.root, clock.now())


def edit_daily_note(draft: Draft, edit: Callable[[Document], list[Splice]]) -> Document:
    """Edit today's note. A new one is first laid out like Obsidian's template, or like the last notes."""
    note = draft.read(daily_note(draft.workspace))
    if note.text:
        draft.edit(note, edit(note))
    else:
        started = note.after([Splice(0, 0, _opening(draft.workspace, note.path))])
        draft.edit(note, [Splice(0, 0, started.after(edit(started)).text)])
    return note


def _opening(workspace: Workspace, path: Path) -> str:
    settings, now = _settings(workspace), clock.now()
    named = [workspace.root / f"{settings.template.removesuffix('.md')}.md"] if settings.template else []
    for template in read_neighbours(workspace, named):
        return _VARIABLE.sub(lambda found: _variable(found, settings, path, now), template.text)
    earlier = (settings.path(workspace.root, now - timedelta(days)) for days in range(1, _DAYS_BACK))
    return _like(read_neighbours(workspace, filter(Path.is_file, earlier)), path, now)


def _variable(found: re.Match[str], settings: _DailySettings, path: Path, now: datetime) -> str:
    """Obsidian's own variables. Templater's tags are code, and stay as they are."""
    name = found[1].lower()
    if name == "title":
        return path.stem
    days = {"yesterday": -1, "tomorrow": 1}.get(name, 0) + int(found[2] or 0) * (7 if found[3] == "w" else 1)
    usual_pattern = {"date": _ISO, "time": "HH:mm"}.get(name, settings.pattern)
    try:
        return formatted(now + timedelta(days), (found[4] or usual_pattern).strip())
    except UnknownToken:
        return found[0]


def _like(pages: list[Page], path: Path, now: datetime) -> str:
    if not pages:
        return ""
    front = front_matter_like(pages, lambda name, _: path.stem if name in ("title", "id") else None)
    each = [
        [f"{'#' * h[2]} {h[3]}" for h in page.outline.headings[bool(title_heading(page)) :]] for page in pages
    ]
    # One note cannot tell which of its headings are the form and which are that day's subjects.
    shared = {line for line in usual(each) if len(pages) > 1 or is_usual_heading(line)}
    model = max(each, key=lambda lines: len(shared.intersection(lines)))
    lines = [line for line in dict.fromkeys(model) if line in shared and not re.search(DAY, line)]
    titles = [_redated(title[3], page, path, now) for page in pages if (title := title_heading(page))]
    if len(titles) * 2 > len(pages):
        is_form = titles[0] in usual([[one] for one in titles]) and (len(titles) > 1 or len(titles[0]) < 18)
        lines.insert(0, f"# {titles[0] if is_form else path.stem}")
    return "\n".join(filter(None, (front, *(f"{line}\n" for line in lines))))


def _redated(title: str, page: Page, path: Path, now: datetime) -> str:
    """Another day's title with today's date and weekday."""
    title = re.sub(DAY, lambda day: restamped(day[0], now), title.replace(page.path.stem, path.stem))
    title = re.sub(r"(?<=[(（ ])[月火水木金土日](?=曜|[)）]|$)", "月火水木金土日"[now.weekday()], title)
    return re.sub(
        r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(\w*day)?\b",
        lambda old: f"{now:{'%A' if old[1] else '%a'}}",
        title,
    )
