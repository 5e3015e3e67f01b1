"""tasuki's hooks: where each client is told of them, and which of them are connected."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from tasuki.sessions.hook_log import EVENTS, last_run
from tasuki.system.client_folders import client_home, client_settings

HOOK_FILES = {
    "claude": (".claude/settings.json", ".claude/settings.local.json"),
    "codex": (".codex/hooks.json", ".codex/config.toml"),
}
"""In a project. `connect` writes the first."""


def handlers_in(settings: Any) -> Iterator[tuple[str, int, int, Any]]:
    """Each handler, after its event and its two indexes."""
    events = settings.get("hooks") if isinstance(settings, dict) else None
    for event, groups in events.items() if isinstance(events, dict) else ():
        for outer, group in enumerate(groups if isinstance(groups, list) else ()):
            hooks = group.get("hooks") if isinstance(group, dict) else None
            for inner, hook in enumerate(hooks if isinstance(hooks, list) else ()):
                yield event, outer, inner, hook


def connected(project: Path) -> dict[str, frozenset[str]]:
    """For each client that has any, the events on which it runs `tasuki hook` here."""
    found = {}
    for client, names in HOOK_FILES.items():
        paths = [project / name for name in names] + [client_home(client) / Path(name).name for name in names]
        handlers = (handler for path in paths for handler in handlers_in(_settings_at(path)))
        if events := frozenset(event for event, *_, hook in handlers if _runs_tasuki(hook)):
            found[client] = events
    return found


def _runs_tasuki(hook: object) -> bool:
    words = f"{hook.get('command')} {hook.get('args')}" if isinstance(hook, dict) else ""
    return bool(re.search(r"\btasuki\b.*\bhook\b", words))


def _settings_at(path: Path) -> object:
    if path.suffix != ".toml":
        return client_settings(path)
    import tomllib

    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None


def last_runs(project: Path) -> dict[str, dict[str, datetime | None]]:
    """By client and event, for the hooks that are connected or have run."""
    wired, runs = connected(project), {}
    for client in HOOK_FILES:
        times = {event: last_run(project, client, event) for event in EVENTS}
        if known := {event: time for event, time in times.items() if time or event in wired.get(client, ())}:
            runs[client] = known
    return runs
