"""Starting the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tasuki.base.errors import Refusal

_GO_TO = {"code", "code-insiders", "codium", "cursor", "windsurf"}
_COLON = {"subl", "zed", "hx", "helix"}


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
    if name in _GO_TO:
        return [*words, "--goto", f"{path}:{line}"]
    return [*words, f"{path}:{line}"] if name in _COLON else [*words, f"+{line}", str(path)]


def run_in_terminal(command: list[str]) -> Refusal | None:
    """Hand the terminal to a program. A failure is returned: raising would leave the app suspended."""
    try:
        subprocess.run(command, check=False)
    except OSError as error:
        return Refusal("file.failed", file=command[0], cause=error.strerror)
    except KeyboardInterrupt:
        pass
    return None
