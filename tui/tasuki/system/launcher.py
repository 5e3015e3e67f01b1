"""Starting the user's editor or agent client, never through a shell."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.text import UNSAFE
from tasuki.system.tmux import tmux

_NARROWEST_CLIENT = 60
_NARROWEST_DESK = 44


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


def open_in_pane(launch: Launch) -> Refusal | None:
    """Run a program beside this one or, where there is no room, in a new window. Returns at once."""
    # A pane gets the tmux server's environment, not ours. Given several words, tmux uses no shell.
    words = _through_env(launch.words, {**launch.variables, "PATH": os.environ.get("PATH")})
    # A closing `;` would end tmux's command. The folder is tmux's own, since `-c` would expand `#(…)`.
    words = [f"{word[:-1]}\\;" if word.endswith(";") else word for word in words]
    try:
        tmux(*_placing(), "--", *words, folder=launch.folder)
    except Refusal as refusal:
        return refusal
    return None


def _placing() -> list[str]:
    """Only this program's own pane gives up room, so that no other session is squeezed."""
    own = ["-t", pane] if (pane := os.environ.get("TMUX_PANE")) else []
    width = tmux("display-message", "-p", *own, "#{pane_width}").strip()
    columns = int(width) if width.isdigit() else 0
    if columns <= _NARROWEST_CLIENT + _NARROWEST_DESK:
        return ["new-window"]
    return ["split-window", "-h", *own, "-l", str(max(_NARROWEST_CLIENT, columns // 2))]


def shell_line(launch: Launch) -> str:
    """The same as one line to paste into a shell."""
    # Only what is set here needs removing: a shell that the person opened belongs to no session.
    variables = {name: value for name, value in launch.variables.items() if value or name in os.environ}
    line = shlex.join(_through_env(launch.words, variables) if variables else launch.words)
    if launch.folder:
        line = f"cd {shlex.quote(launch.folder)} && {line}"
    # Quotation marks do not stop a terminal from obeying these, and fish reads a backslash inside them.
    if UNSAFE().search(line) or any(character in line for character in "\n\t\\"):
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
