"""The process that really started this one."""

import os
import subprocess

from tasuki.system.processes import ask_ps, has_proc, proc_stat

# Each of these ends when its command does, so it says nothing of whether its own starter lives.
_WRAPPERS = {
    "sh",
    "bash",
    "dash",
    "zsh",
    "ash",
    "ksh",
    "fish",
    "env",
    "timeout",
    "uv",
    "uvx",
    "pipx",
    "poetry",
}


def starter_pid() -> int | None:
    """The nearest ancestor that is not a shell or a runner. None where that cannot be known."""
    pid = os.getppid()
    while os.name == "posix" and pid > 1 and (found := _name_and_parent(pid)):
        if found[0] not in _WRAPPERS:
            return pid
        pid = found[1]
    return None


def _name_and_parent(pid: int) -> tuple[str, int] | None:
    try:
        if has_proc():
            name, (_, parent, *_) = proc_stat(pid)
        else:
            parent, name = ask_ps(pid, "ppid", "comm").strip().split(None, 1)
        return os.path.basename(os.fsdecode(name)).lstrip("-"), int(parent)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
