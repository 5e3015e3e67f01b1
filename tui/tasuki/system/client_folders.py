"""Where the agent clients keep their own files."""

import json
import os
import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tasuki.system.spelling import real_path

HOME_VARIABLES = {"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}
_LONGEST_SLUG = 200


def client_home(client: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(os.environ.get(HOME_VARIABLES[client]) or f"~/.{client}")))


def client_settings(path: Path) -> dict[str, Any]:
    """A client's JSON settings. Like the client, tasuki does without a file that it cannot read."""
    try:
        settings = json.loads(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def top_of(path: Path) -> Path | None:
    """The top of the worktree that holds `path`, whether or not the path exists or git is installed."""
    real = real_path(path)
    return next((top for top in (real, *real.parents) if os.path.lexists(top / ".git")), None)


def repository_tops(folder: Path) -> tuple[Path, Path]:
    """The top of the worktree that holds `folder`, and of the main one. Outside git, `folder` twice."""
    top = top_of(folder) or real_path(folder)
    if not (top / ".git").is_file():
        return top, top
    try:
        own = top / os.fsdecode((top / ".git").read_bytes()).removeprefix("gitdir:").strip()
        # A worktree's record points back at it, so a folder cannot pass itself off as another project's.
        back = own / os.fsdecode((own / "gitdir").read_bytes()).strip()
        common = real_path(own).parent.parent
        is_linked = os.path.samefile(back, top / ".git") and common.name == ".git"
    except (OSError, ValueError):
        return top, top
    return top, common.parent if is_linked else top


def auto_memory_folder(project: Path) -> Path:
    """Claude Code's own notes on this project, which stay on this machine."""
    home = client_home("claude")
    # Only the user's settings count: tasuki may write here, and a project's arrive with a clone.
    chosen = client_settings(home / "settings.json").get("autoMemoryDirectory")
    if isinstance(chosen, str) and os.path.isabs(chosen := os.path.expanduser(chosen)):
        return Path(chosen)
    name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME") if os.environ.get("CLAUDE_CONFIG_DIR") else None
    top = repository_tops(project)[1]
    # Claude Code names an NFD folder in NFC on a Mac, and as it is on Linux.
    slugs = [name] if name else [claude_slug(Path(normalize("NFC", str(top)))), claude_slug(top)]
    folders = [home / "projects" / slug / "memory" for slug in slugs]
    return next(filter(os.path.isdir, folders), folders[0])


def claude_slug(folder: Path) -> str:
    """Claude Code's name for a project's folder, which it works out on UTF-16 units."""
    units = memoryview(str(folder).encode("utf-16", "surrogatepass")).cast("H")[1:]
    slug = re.sub("[^A-Za-z0-9]", "-", "".join(map(chr, units)))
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
