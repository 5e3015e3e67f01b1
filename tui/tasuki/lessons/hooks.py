"""Which of tasuki's hooks the clients' settings name."""

import re
import tomllib
from pathlib import Path
from typing import Any

from tasuki.system.client_folders import client_home, client_settings


def connected_events(project: Path) -> dict[str, set[str]]:
    """By client. Whether Codex has been told to trust its hooks cannot be seen from here."""
    claude, codex = client_home("claude"), client_home("codex")
    files = {
        "claude": [
            claude / "settings.json",
            project / ".claude/settings.json",
            project / ".claude/settings.local.json",
        ],
        "codex": [
            folder / name for folder in (codex, project / ".codex") for name in ("hooks.json", "config.toml")
        ],
    }
    return {client: {event for path in paths for event in _events(path)} for client, paths in files.items()}


def _events(path: Path) -> list[str]:
    hooks = (_toml(path) if path.suffix == ".toml" else client_settings(path)).get("hooks")
    return [event for event, groups in hooks.items() if _runs_us(groups)] if isinstance(hooks, dict) else []


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError):
        return {}


def _runs_us(value: object) -> bool:
    if isinstance(value, dict):
        words = f"{value.get('command')} {value.get('args')}"
        return bool(re.search(r"\btasuki\b.*\bhook\b", words)) or _runs_us(value.get("hooks"))
    return isinstance(value, list) and any(map(_runs_us, value))
