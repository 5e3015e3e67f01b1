"""How the user has asked git to merge. git tells a driver none of it, so it is looked up."""

import re
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

Side = Literal["ours", "theirs"]

_FAVOUR = re.compile(r"(?:-X|--strategy-option=)(ours|theirs)")
_TAKE_A_VALUE = ("-m", "--message")


class Options(NamedTuple):
    marker_size: int = 7
    favour: Side | None = None
    """The side that wins a clash, by `-X`."""
    shows_base: bool = False


def options_of_git(marker_size: int) -> Options:
    style = _ask("config", "merge.conflictStyle")
    command = _git_command()
    words = [*_stored_words(command), *command]
    return Options(marker_size, _favour_in(words), style in ("diff3", "zdiff3"))


def _ask(*arguments: str) -> str:
    # In git's own environment, which carries `git -c` and says which worktree is meant.
    try:
        finished = subprocess.run(
            ["git", *arguments], capture_output=True, text=True, errors="surrogateescape"
        )
    except OSError:
        return ""
    return finished.stdout.strip()


def _git_command() -> list[str]:
    """The command line of the git that runs the driver, through one shell."""
    with suppress(psutil.Error, OSError):
        for process in psutil.Process().parents()[:2]:
            if process.name().startswith("git"):
                return process.cmdline()
    return []


def _stored_words(command: list[str]) -> list[str]:
    """What a rebase or cherry-pick under way was started with, or the branch's own options for a merge."""
    with suppress(OSError, ValueError):
        if "merge" in command and (branch := _ask("branch", "--show-current")):
            return shlex.split(_ask("config", f"branch.{branch}.mergeOptions"))
        folder = Path(_ask("rev-parse", "--absolute-git-dir"))
        if "rebase" in command:
            names = shlex.split((folder / "rebase-merge/strategy_opts").read_text())
        elif {"cherry-pick", "revert"} & set(command):
            stored = str(folder / "sequencer/opts")
            names = _ask("config", "--file", stored, "--get-all", "options.strategy-option").split()
        else:
            names = []
        return [f"-X{name.removeprefix('--')}" for name in names]
    return []


def _favour_in(words: list[str]) -> Side | None:
    """As for git, the last one counts."""
    favour: Side | None = None
    remaining = iter(words)
    for word in remaining:
        if word in _TAKE_A_VALUE:
            next(remaining, None)
        option = "-X" + next(remaining, "") if word in ("-X", "--strategy-option") else word
        if match := _FAVOUR.fullmatch(option):
            favour = "ours" if match[1] == "ours" else "theirs"
    return favour
