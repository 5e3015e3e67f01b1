"""Which branch a worktree is on, and how it got there. Read from git's files, since every write asks."""

import os
from pathlib import Path
from typing import NamedTuple

from tasuki.system.worktrees import top_of

_REFTABLE = "refs/heads/.invalid"


class Checkout(NamedTuple):
    head: str
    """A branch's full name, or a commit."""
    log_size: int
    """Of HEAD's reflog, in bytes. Unlike a time, it tells what came later within one second."""


class ReflogEntry(NamedTuple):
    """A line of HEAD's reflog."""

    old: str
    new: str
    time: int
    action: str


def checkout_of(path: Path) -> Checkout | None:
    """None outside a repository."""
    if (top := top_of(path)) is None:
        return None
    try:
        folder = git_folder(top)
        head = os.fsdecode((folder / "HEAD").read_bytes()).removeprefix("ref:").strip()
        log = folder / "logs/HEAD"
        log_size = log.stat().st_size if log.exists() else 0
    except (OSError, ValueError):
        return None
    if head == _REFTABLE:
        from tasuki.system.git import git

        named = git(top, "symbolic-ref", "-q", "HEAD") or git(top, "rev-parse", "HEAD")
        head = os.fsdecode(named or b"").strip()
    return Checkout(head, log_size)


def git_folder(top: Path) -> Path:
    """A linked worktree's `.git` is a file that names its folder."""
    own = top / ".git"
    return top / os.fsdecode(own.read_bytes()).removeprefix("gitdir:").strip() if own.is_file() else own


def moves_of(top: Path, skipped_bytes: int = 0) -> list[ReflogEntry]:
    """Oldest first."""
    try:
        with open(git_folder(top) / "logs/HEAD", "rb") as log:
            log.seek(skipped_bytes)
            lines = log.read().decode(errors="replace").split("\n")
    except (OSError, ValueError):
        return []
    moves = []
    for line in lines:
        facts, _, action = line.partition("\t")
        if len(words := facts.split()) > 4 and words[-2].isdecimal():
            moves.append(ReflogEntry(words[0], words[1], int(words[-2]), action))
    return moves
