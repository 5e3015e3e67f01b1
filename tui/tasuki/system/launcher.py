"""Starting the user's editor or agent client, never through a shell."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.text import UNSAFE


class Launch(NamedTuple):
    words: list[str]
    folder: str | None = None
    variables: Mapping[str, str | None] = {}
    """Changes to the environment. None removes a variable."""

    @property
    def environment(self) -> dict[str, str]:
        return {name: value for name, value in {**os.environ, **self.variables}.items() if value is not None}


def run_in_terminal(command: list[str] | Launch) -> Refusal | None:
    """Hand the terminal to a program. A failure is returned: raising would leave the app suspended.

    Bare words start an editor, and a `Launch` starts a client.
    """
    launch = command if isinstance(command, Launch) else Launch(command)
    try:
        finished = subprocess.run(launch.words, cwd=launch.folder, env=launch.environment, check=False)
    except OSError as error:
        return Refusal("file.failed", file=error.filename or launch.words[0], cause=error.strerror)
    except KeyboardInterrupt:
        return None
    # An editor's exit code says little, but a client's own message is gone once the app is back.
    if isinstance(command, Launch) and 0 < finished.returncode < 128:
        return Refusal("source.client_failed", client=Path(launch.words[0]).name, code=finished.returncode)
    return None


def inside_tmux() -> bool:
    return bool(os.environ.get("TMUX") and shutil.which("tmux"))


def open_in_pane(launch: Launch) -> Refusal | None:
    """Run a program in a new tmux pane, and return at once."""
    # A pane gets the tmux server's environment, not ours. Given several words, tmux uses no shell.
    words = _through_env(launch.words, {**launch.variables, "PATH": os.environ.get("PATH")})
    # A closing `;` would end tmux's command. The folder is tmux's own, since `-c` would expand `#(…)`.
    words = [f"{word[:-1]}\\;" if word.endswith(";") else word for word in words]
    try:
        finished = subprocess.run(
            ["tmux", "split-window", "-h", "-f", "--", *words],
            cwd=launch.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Refusal("source.no_pane", cause=getattr(error, "strerror", None) or type(error).__name__)
    if finished.returncode:
        return Refusal("source.no_pane", cause=finished.stderr.decode(errors="replace").strip())
    return None


def shell_line(launch: Launch) -> str:
    """The same as one line to paste into a shell."""
    # Only what is set here needs removing: a shell that the person opened belongs to no session.
    variables = {name: value for name, value in launch.variables.items() if value or name in os.environ}
    line = shlex.join(_through_env(launch.words, variables) if variables else launch.words)
    if launch.folder:
        line = f"cd {shlex.quote(launch.folder)} && {line}"
    # Quotation marks do not stop a terminal from obeying these, and fish reads a backslash inside them.
    if UNSAFE.search(line) or any(character in line for character in "\n\t\\"):
        raise Refusal("source.cannot_copy")
    return line


def _through_env(words: list[str], variables: Mapping[str, str | None]) -> list[str]:
    removed = [word for name, value in variables.items() if value is None for word in ("-u", name)]
    return [
        "env",
        *removed,
        *(f"{name}={value}" for name, value in variables.items() if value is not None),
        *words,
    ]
