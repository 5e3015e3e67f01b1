"""Copying through tmux and the system's own tools."""

import os
import shutil
import subprocess


def _commands() -> list[list[str]]:
    # tmux ignores an application's OSC 52 unless it is configured not to.
    by_variable = {
        "TMUX": [["tmux", "load-buffer", "-w", "-"]],
        "WAYLAND_DISPLAY": [["wl-copy"]],
        "DISPLAY": [["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"]],
    }
    commands = [command for name, some in by_variable.items() if os.environ.get(name) for command in some]
    return [command for command in [*commands, ["pbcopy"]] if shutil.which(command[0])]


def copy(text: str) -> bool:
    """Hand `text` to every tool there is. False if none took it, which leaves only OSC 52."""
    copied = False
    for command in _commands():
        try:
            quiet = subprocess.DEVNULL
            subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=2, check=True)
            copied = True
        except (OSError, subprocess.SubprocessError):
            continue
    return copied
