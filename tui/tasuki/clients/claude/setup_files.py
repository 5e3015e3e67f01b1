"""Where Claude Code keeps one user's settings, and which rules files it loads."""

import os
import re
from pathlib import Path

from tasuki.clients.client import ClientFiles

RULES_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")
_IMPORT_DEPTH = 4
_CODE_OR_COMMENT = r"(?ms)^ *(```|~~~).*?(?:^ *\1|\Z)|`[^`\n]*`|<!--.*?-->"


def user_files(home: Path) -> ClientFiles:
    folder = home if os.environ.get("CLAUDE_CONFIG_DIR") else home.parent
    return ClientFiles(home / "settings.json", folder / ".claude.json", home / "skills")


def local_files(home: Path, project: Path) -> ClientFiles:
    from tasuki.system.worktrees import repository_tops

    keys = ("projects", str(repository_tops(project)[1]))
    folder = project / ".claude"
    return ClientFiles(folder / "settings.local.json", user_files(home).server, folder / "skills", keys)


def loaded_rules(project: Path) -> set[Path]:
    """Its own rules files, and all that they bring in with `@PATH`."""
    found = latest = {project / name for name in RULES_FILES if os.path.isfile(project / name)}
    for _ in range(_IMPORT_DEPTH):
        latest = {imported for path in latest for imported in _imports_of(path)} - found
        found = found | latest
    return found


def _imports_of(path: Path) -> list[Path]:
    try:
        text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    except OSError:
        return []
    names = re.findall(r"(?<!\S)@([^\s\0]+\.md)(?![^\s#])", re.sub(_CODE_OR_COMMENT, " ", text))
    return [Path(os.path.normpath(path.parent / os.path.expanduser(name))) for name in names]
