"""The process that really started this one."""

import os
import subprocess

from tasuki.system.processes import has_proc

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
            with open(f"/proc/{pid}/stat", "rb") as file:
                name, _, rest = file.read().partition(b"(")[2].rpartition(b")")
            parent = rest.split()[1]
        else:
            # Hooks come here, and they never import psutil.
            command = ["/bin/ps", "-o", "ppid=", "-o", "comm=", "-p", str(pid)]
            parent, name = (
                subprocess.run(command, capture_output=True, timeout=2).stdout.strip().split(None, 1)
            )
        return os.path.basename(os.fsdecode(name)).lstrip("-"), int(parent)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
