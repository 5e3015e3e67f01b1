"""Which branch a worktree is on, and how it got there. Read from git's files, since every write asks."""

import os
from pathlib import Path
from typing import NamedTuple

from tasuki.system.worktrees import common_folder, git_folder, top_of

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


def branch_at(path: Path) -> str:
    """Empty outside a repository, and with a detached HEAD."""
    checkout = checkout_of(path)
    return checkout.head.partition("refs/heads/")[2] if checkout else ""


def commit_at_head(top: Path) -> str | None:
    """None before the first commit."""
    if (checkout := checkout_of(top)) is None or not checkout.head.startswith("refs/"):
        return checkout.head if checkout else None
    common = common_folder(top)
    try:
        if (common / "reftable").is_dir():
            from tasuki.system.git import git

            return os.fsdecode(git(top, "rev-parse", "HEAD") or b"").strip() or None
        if (common / checkout.head).is_file():
            return os.fsdecode((common / checkout.head).read_bytes()).strip()
        before, found, _ = (common / "packed-refs").read_bytes().partition(os.fsencode(f" {checkout.head}\n"))
    except (OSError, ValueError):
        return None
    return os.fsdecode(before.rpartition(b"\n")[2]) if found else None


def moves_of(top: Path, skipped_bytes: int = 0, until: int | None = None) -> list[ReflogEntry]:
    """Oldest first."""
    try:
        with open(git_folder(top) / "logs/HEAD", "rb") as log:
            log.seek(skipped_bytes)
            lines = log.read()[: until and max(0, until - skipped_bytes)].decode(errors="replace").split("\n")
    except (OSError, ValueError):
        return []
    moves = []
    for line in lines:
        facts, _, action = line.partition("\t")
        if len(words := facts.split()) > 4 and words[-2].isdecimal():
            moves.append(ReflogEntry(words[0], words[1], int(words[-2]), action))
    return moves
