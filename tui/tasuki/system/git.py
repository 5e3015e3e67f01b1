"""Running git so that a repository's own settings cannot make it run anything else."""

import os
import subprocess
from pathlib import Path

_INERT = [
    "-c",
    "core.fsmonitor=false",
    "-c",
    f"core.hooksPath={os.devnull}",
    "--no-pager",
    "--no-optional-locks",
]


def git(folder: Path, *arguments: str, timeout: float = 10) -> bytes | None:
    """What the command printed, or None if git is missing, failed or took too long."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    try:
        finished = subprocess.run(
            ["git", *_INERT, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return finished.stdout if finished.returncode == 0 else None


def listed_files(folder: Path, *arguments: str) -> list[str] | None:
    """`git ls-files`, relative to `folder`. None outside a repository."""
    output = git(folder, "ls-files", "-z", *arguments)
    return None if output is None else [os.fsdecode(name) for name in output.split(b"\0") if name]
