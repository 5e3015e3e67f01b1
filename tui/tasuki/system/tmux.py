"""Asking and telling the tmux server that this process runs in."""

import os
import shutil
import subprocess
from contextlib import suppress
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.system.processes import foreground_group


class TmuxPane(NamedTuple):
    id: str
    """Such as `%7`."""
    pid: int
    place: str
    """`SESSION:WINDOW.PANE`, as a person knows it."""
    terminal: str
    """The device's path."""
    title: str


def inside_tmux() -> bool:
    return bool(os.environ.get("TMUX") and shutil.which("tmux"))


def tmux(*words: str, folder: str | None = None, stdin: bytes = b"") -> str:
    """What it printed. Refuses with tmux's own complaint."""
    try:
        # Without -u, tmux prints `_` for all but ASCII unless the locale names UTF-8.
        finished = subprocess.run(
            ["tmux", "-u", *words], cwd=folder, input=stdin, capture_output=True, timeout=10
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal("live.tmux", cause=getattr(error, "strerror", None) or type(error).__name__) from None
    if finished.returncode:
        raise Refusal("live.tmux", cause=finished.stderr.decode(errors="replace").strip())
    return finished.stdout.decode(errors="replace")


def panes() -> list[TmuxPane]:
    """Those of every window and session. None outside tmux."""
    if not inside_tmux():
        return []
    fields = (
        "#{pane_id}\t#{pane_pid}\t#{session_name}:#{window_index}.#{pane_index}\t#{pane_tty}\t#{pane_title}"
    )
    rows = (line.split("\t", 4) for line in tmux("list-panes", "-a", "-F", fields).split("\n"))
    return [TmuxPane(row[0], int(row[1]), *row[2:]) for row in rows if len(row) == 5 and row[1].isdigit()]


def go_to(pane: TmuxPane) -> None:
    tmux("select-window", "-t", pane.id)
    tmux("select-pane", "-t", pane.id)
    with suppress(Refusal):  # With nobody attached there is no client to switch.
        tmux("switch-client", "-t", pane.id)


def paste(pane: TmuxPane, text: str) -> None:
    """As one paste, and without disturbing the person's own buffers."""
    buffer = f"tasuki-{os.getpid()}"
    tmux("load-buffer", "-b", buffer, "-", stdin=text.encode())
    tmux("paste-buffer", "-d", "-p", "-b", buffer, "-t", pane.id)


def reads_keys(pane: TmuxPane) -> bool:
    """False while a headless run has it: what is typed then waits for the shell."""
    import termios

    with suppress(OSError, termios.error):
        descriptor = os.open(pane.terminal, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        with open(descriptor, "rb", buffering=0) as terminal:
            return not termios.tcgetattr(terminal)[3] & termios.ICANON
    return False


def programs_in(pane: TmuxPane) -> dict[int, list[str]]:
    """By process, the words of what has the pane's terminal. A daemon or a background job does not."""
    import psutil

    programs, group = {}, foreground_group(pane.pid)
    with suppress(psutil.Error):
        first = psutil.Process(pane.pid)
        for process in (first, *first.children(recursive=True)):
            with suppress(psutil.Error, OSError):
                resting = process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
                if os.getpgid(process.pid) == group and not resting:
                    programs[process.pid] = process.cmdline()
    return programs
