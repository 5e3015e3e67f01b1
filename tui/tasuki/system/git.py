"""Running git so that a repository's own settings cannot make it run anything else, or write."""

import os
import subprocess
from pathlib import Path

from tasuki.base.errors import Refusal

_SETTINGS = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "diff.autoRefreshIndex=false",
    "log.showSignature=false",
    "core.useReplaceRefs=false",  # What is cached under a commit's id must hold for good.
    # A clone can hold a folder that looks like a bare repository, with a config of its own.
    "safe.bareRepository=explicit",
)
_EMPTY = "TASUKI_EMPTY"
# A partial clone fetches what it lacks, through whatever command its config names.
_VARIABLES = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1", _EMPTY: ""}
_NO_DRIVERS = ("--no-textconv", "--no-ext-diff")
# To look inside a submodule, git would run there with that repository's config.
_NO_SUBMODULES = ("--ignore-submodules=dirty",)
_OPTIONS = {
    "status": _NO_SUBMODULES,
    "diff": (*_NO_DRIVERS, *_NO_SUBMODULES, "--submodule=short"),
    "log": (*_NO_DRIVERS, "--submodule=short"),
    "show": (*_NO_DRIVERS, "--submodule=short"),
}
# `blame` and `grep` are only ever given a commit.
_LEAVES_FILES_UNREAD = {
    "log", "remote", "rev-parse", "cat-file", "check-attr", "show-ref", "ls-tree", "diff-tree",
    "blame", "grep",
}  # fmt: skip


def run_git(folder: Path, command: str, *arguments: str, timeout: float = 10, given: bytes = b"") -> bytes:
    """What the command printed. Refuses, with the cause, if git is missing, fails or takes too long."""
    unfiltered = [] if command in _LEAVES_FILES_UNREAD else _without_filters(folder, timeout)
    return _run(folder, [*unfiltered, command, *_OPTIONS.get(command, ()), *arguments], timeout, given)


def _without_filters(folder: Path, timeout: float) -> list[str]:
    """git passes a file through its filter to compare it, and has no one switch against that."""
    keys = split_names(_run(folder, ["config", "--list", "--name-only", "-z"], timeout))
    # Unlike `-c`, this also reaches a filter whose name holds `=`.
    return [f"--config-env={key}={_EMPTY}" for key in keys if key.startswith("filter.")]


def _is_dropped(variable: str) -> bool:
    """git's variables may point at another repository. Those that hold the user's config stay."""
    is_config = variable.startswith("GIT_CONFIG_") and variable != "GIT_CONFIG_PARAMETERS"
    return variable.startswith("GIT_") and not is_config


def _run(folder: Path, arguments: list[str], timeout: float, given: bytes = b"") -> bytes:
    environment = {name: value for name, value in os.environ.items() if not _is_dropped(name)}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    try:
        finished = subprocess.run(
            ["git", "-C", folder, *settings, "--no-pager", "--no-optional-locks", *arguments],
            env=environment | _VARIABLES,
            input=given,
            capture_output=True,
            timeout=timeout,
        )
    except OSError as error:
        raise Refusal("git.failed", folder=folder, cause=f"git: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise Refusal("git.slow", folder=folder, seconds=timeout) from None
    if finished.returncode:
        cause = finished.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Refusal("git.failed", folder=folder, cause=cause or finished.returncode)
    return finished.stdout


def git(folder: Path, *arguments: str, timeout: float = 10) -> bytes | None:
    """What the command printed, or None if git is missing, failed or took too long."""
    try:
        return run_git(folder, *arguments, timeout=timeout)
    except Refusal:
        return None


def split_names(output: bytes) -> list[str]:
    return [os.fsdecode(name) for name in output.split(b"\0") if name]


def listed_files(folder: Path, *arguments: str) -> list[str] | None:
    """`git ls-files`, relative to `folder`. None outside a repository."""
    output = git(folder, "ls-files", "-z", *arguments)
    return None if output is None else split_names(output)
