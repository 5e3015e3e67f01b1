"""The command that opens a file in the user's editor."""

import os
import shlex
import shutil
from pathlib import Path

from tasuki.base.errors import Refusal

_TAKES_GOTO = {"code", "code-insiders", "codium", "cursor", "windsurf"}
_TAKES_FILE_COLON_LINE = {"subl", "zed", "hx", "helix"}


def editor_command(path: Path, line: int) -> list[str]:
    """The words that open `path` at `line` in $VISUAL or $EDITOR."""
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("vi" if shutil.which("vi") else "nano")
    try:
        words = shlex.split(setting, posix=os.name == "posix")
    except ValueError:
        words = []
    if not words or not shutil.which(words[0]):
        raise Refusal("file.no_editor", editor=setting)
    # An absolute path cannot be taken for an option.
    name, path = Path(words[0]).stem, path.absolute()
    if name in _TAKES_GOTO:
        return [*words, "--goto", f"{path}:{line}"]
    return [*words, f"{path}:{line}"] if name in _TAKES_FILE_COLON_LINE else [*words, f"+{line}", str(path)]
