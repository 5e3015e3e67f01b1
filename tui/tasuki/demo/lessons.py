"""The demo's lessons in every state, a proposed concept, and the session that met them."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from tasuki.base.messages import t
from tasuki.clients.claude import CLAUDE
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.clients.claude.note_files import INDEX
from tasuki.demo.transcripts import ClaudeSession
from tasuki.demo.workspace import append_to
from tasuki.lessons.log import log_path, note, watch_key
from tasuki.lessons.places import PREFIX
from tasuki.lessons.wires import TABLE, Wiring
from tasuki.markdown.front_matter import front_matter_text
from tasuki.store.paths import lesson_id

DemoLesson = Literal["force_push", "prices", "mail", "backup", "tax", "staging", "review_size"]
_WIRING: dict[DemoLesson, tuple[str, str]] = {
    "force_push": ("before-command", "git push --force"),
    "prices": ("before-edit", "config/prices.*"),
    "mail": ("prompt", "newsletter, メルマガ"),
    "backup": ("pre-command", "db:reset"),
    "tax": ("", ""),
    "staging": ("", ""),
}
_RECENT = ("backup", "staging")
_FIRED_DAYS_AGO: dict[DemoLesson, int] = {"prices": 9, "force_push": 2}
_COMMANDS = ("git status", "npm test", "npm run db:reset", "npm test", "git push --force origin coupon")


def write_lessons(root: Path, now: datetime) -> None:
    """The user's folders must point into the stage already."""
    session = _session(root, now)
    for name, (wire, match) in _WIRING.items():
        _write_lesson(root / "memory", name, wire, match)
    _write_lesson(auto_memory_folder(root), "review_size", "", "")
    title, body = t("demo_lessons.concept").split(" | ")
    values = {"name": title, "type": "concept", "status": "proposed", "proposed": str(now.date())}
    text = f"{front_matter_text(values | {'session': f'claude {session.id}'})}\n{body}\n"
    append_to(root / "memory/concepts/refunds.md", text)
    hook = [{"hooks": [{"type": "command", "command": "tasuki hook"}]}]
    append_to(
        CLAUDE.home / "settings.json",
        json.dumps({"hooks": {w.event: hook for w in TABLE.values()}}),
    )
    ids = {name: lesson_id(f"memory/{PREFIX}{name}.md") for name in _WIRING}
    present = [
        watch_key(ids[name], wire if wire in TABLE else "", Wiring(match=match).patterns)
        for name, (wire, match) in _WIRING.items()
        if name not in _RECENT
    ]
    note(log_path(root), present, at=now - timedelta(days=45))
    for name, days in _FIRED_DAYS_AGO.items():
        note(log_path(root), (), [(ids[name], _WIRING[name][0])], session.id, at=now - timedelta(days=days))


def _session(root: Path, now: datetime) -> ClaudeSession:
    pricing = root / "docs/pricing.md"
    author = ClaudeSession(CLAUDE.home, root, now - timedelta(days=12))
    author.prompt(t("demo_lessons.write_prompt"))
    text = pricing.read_text(encoding="utf-8")
    author.tool("Write", {"file_path": str(pricing), "content": text}, "File created")
    session = ClaudeSession(CLAUDE.home, root, now - timedelta(days=2))
    session.prompt(t("demo_lessons.prompt"))
    session.tool("Read", {"file_path": str(pricing)}, text)
    for command in _COMMANDS:
        session.shell(command)
    session.prompt(t("demo_lessons.correction"))
    session.reply(t("demo_lessons.reply"))
    return session


def _write_lesson(folder: Path, name: DemoLesson, wire: str, match: str) -> None:
    title, trigger, body = (part.strip() for part in t(f"demo_lessons.{name}").split("|"))
    front = front_matter_text(
        {"name": title, "type": "feedback", "trigger": trigger, "wire": wire, "match": match}
    )
    append_to(folder / f"{PREFIX}{name}.md", f"{front}\n{body}\n")
    append_to(folder / INDEX, f"- [{title}]({PREFIX}{name}.md)\n")
