"""Where Claude Code keeps its own notes on a project."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.short_command import once_per_command
from tasuki.clients.claude import CLAUDE
from tasuki.clients.settings import client_settings
from tasuki.system.worktrees import repository_tops

_LONGEST_SLUG = 200
_SETTING = "autoMemoryDirectory"


class IgnoredFolder(NamedTuple):
    settings: Path
    value: str
    is_users: bool
    """The user's own setting is ignored only if it is no absolute path."""


@once_per_command
def auto_memory_folder(project: Path) -> Path:
    """Claude Code's own notes on this project, which stay on this machine."""
    home = CLAUDE.home
    # Only the user's settings count: tasuki may write here, and a project's arrive with a clone.
    if chosen := _as_folder(client_settings(home / "settings.json").get(_SETTING)):
        return chosen
    name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME") if os.environ.get("CLAUDE_CONFIG_DIR") else None
    top = repository_tops(project)[1]
    # Claude Code names an NFD folder in NFC on a Mac, and as it is on Linux.
    slugs = [name] if name else [claude_slug(Path(normalize("NFC", str(top)))), claude_slug(top)]
    folders = [home / "projects" / slug / "memory" for slug in slugs]
    return next(filter(os.path.isdir, folders), folders[0])


def ignored_folders(project: Path) -> Iterator[IgnoredFolder]:
    """Each `autoMemoryDirectory` that names another folder than the one that tasuki reads."""
    users, used = CLAUDE.home / "settings.json", os.path.realpath(auto_memory_folder(project))
    names = ("settings.local.json", "settings.json")
    projects = [top / ".claude" / name for top in (project, *repository_tops(project)) for name in names]
    for path in dict.fromkeys([*projects, users]):
        if value := client_settings(path).get(_SETTING):
            folder = _as_folder(value)
            if not folder or os.path.realpath(folder) != used:
                yield IgnoredFolder(path, str(value), path == users)


def _as_folder(value: object) -> Path | None:
    if not isinstance(value, str) or "\0" in value or not os.path.isabs(os.path.expanduser(value)):
        return None
    return Path(os.path.normpath(os.path.expanduser(value)))


def claude_slug(folder: Path) -> str:
    """Claude Code's name for a project's folder, which it works out on UTF-16 units."""
    units = memoryview(str(folder).encode("utf-16", "surrogatepass")).cast("H")[1:]
    slug = "".join(sign if sign.isascii() and sign.isalnum() else "-" for sign in map(chr, units))
    if len(slug) <= _LONGEST_SLUG:
        return slug
    code = 0
    for unit in units:
        code = (code * 31 + unit) % 2**32
    code, digits = min(code, 2**32 - code), ""
    while code or not digits:
        code, digit = divmod(code, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{slug[:_LONGEST_SLUG]}-{digits}"
