"""tasuki's hooks: where each client is told of them, and which of them are connected."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from tasuki.base.json_values import as_dict, as_list
from tasuki.clients import CLIENTS
from tasuki.clients.client import HookEvent
from tasuki.clients.settings import client_settings
from tasuki.sessions.live.hook_log import last_run
from tasuki.system.worktrees import worktree_folders


def handlers_in(settings: Any) -> Iterator[tuple[str, int, int, Any]]:
    """Each handler, after its event and its two indexes."""
    for event, groups in as_dict(as_dict(settings).get("hooks")).items():
        for outer, group in enumerate(as_list(groups)):
            for inner, hook in enumerate(as_list(as_dict(group).get("hooks"))):
                yield event, outer, inner, hook


def connected(project: Path) -> dict[str, frozenset[HookEvent]]:
    """For each client that has any, the events on which it runs `tasuki hook` here."""
    found = {}
    for client in CLIENTS.values():
        names = client.hooks.files
        paths = [project / name for name in names] + [client.home / Path(name).name for name in names]
        handlers = (handler for path in paths for handler in handlers_in(_settings_at(path)))
        named = (client.hooks.event_named(event) for event, *_, hook in handlers if _runs_tasuki(hook))
        if events := frozenset(filter(None, named)):
            found[client.name] = events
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
    """By client and event, for the hooks that are connected or have run, in any worktree."""
    wired, runs = connected(project), {}
    folders = [*worktree_folders(project).values()] or [project]
    for name, client in CLIENTS.items():
        times = {
            event: max(filter(None, (last_run(folder, name, event) for folder in folders)), default=None)
            for event in client.hooks.events
        }
        known = [event for event, time in times.items() if time or event in wired.get(name, ())]
        if known:
            runs[name] = {client.hooks.events[event]: times[event] for event in known}
    return runs
