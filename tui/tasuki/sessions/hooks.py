"""tasuki's hooks: where each client is told of them, when they last ran, and what went wrong."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base import clock
from tasuki.sessions.presence import read_stamp, write_stamp
from tasuki.system.client_folders import client_home, client_settings
from tasuki.system.folders import state_folder
from tasuki.system.user_files import read_record, workspace_state, write_record

EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd")
HOOK_FILES = {
    "claude": (".claude/settings.json", ".claude/settings.local.json"),
    "codex": (".codex/hooks.json", ".codex/config.toml"),
}
"""In a project. `connect` writes the first."""

_KEPT_FAULTS = 20
_FAULTS_SHOWN_FOR = timedelta(days=7)


class Fault(NamedTuple):
    time: str
    event: str
    project: str
    message: str


def is_own_hook(hook: object) -> bool:
    """Whether this handler is tasuki's and nothing else: a script of the user's that calls it is theirs."""
    import shlex

    command = str(hook.get("command", "")) if isinstance(hook, dict) else ""
    try:
        words = shlex.split(command)
    except ValueError:
        return False
    arguments = words[1:-1] if words[-1:] in (["claude"], ["codex"]) else words[1:]
    return shlex.join(words) == command and is_own_program([*words[:1], *arguments], "hook")


def is_own_program(words: list[str], command: str) -> bool:
    """Either of the two ways in which `connect` names tasuki."""
    by_name = words[1:] == [command] and Path(words[0]).name in ("tasuki", "tasuki.exe")
    return by_name or words[1:] == ["-P", "-m", "tasuki", command]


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


def note_run(project: Path, client: str, event: str) -> None:
    write_stamp(workspace_state(project, "hooks") / f"{client}-{event}")


def last_runs(project: Path) -> dict[str, dict[str, datetime | None]]:
    """By client and event, for the hooks that are connected or have run."""
    wired, folder = connected(project), workspace_state(project, "hooks")
    runs = {}
    for client in HOOK_FILES:
        times = {event: read_stamp(folder / f"{client}-{event}") for event in EVENTS}
        if known := {event: time for event, time in times.items() if time or event in wired.get(client, ())}:
            runs[client] = known
    return runs


def note_fault(event: str, project: str, message: str) -> None:
    # Not `clock.now`, which may be the very thing that failed.
    fault = Fault(datetime.now().astimezone().isoformat(timespec="seconds"), event, project, message[:500])
    others = [old for old in _faults() if old[1:] != fault[1:]]
    write_record(_faults_file(), {"faults": [*others, fault][-_KEPT_FAULTS:]})


def recent_faults(project: Path) -> list[Fault]:
    oldest = (min(clock.now(), datetime.now().astimezone()) - _FAULTS_SHOWN_FOR).isoformat()
    here = (fault for fault in _faults() if not fault.project or Path(fault.project).is_relative_to(project))
    return [fault for fault in here if fault.time >= oldest]


def _faults() -> list[Fault]:
    rows = read_record(_faults_file()).get("faults", ())
    return [Fault(*map(str, row)) for row in rows if isinstance(row, list) and len(row) == len(Fault._fields)]


def _faults_file() -> Path:
    return state_folder() / "hook-faults.json"
