"""Telling a branch switch, a stash or a reset from someone's edit."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tasuki.system.checkouts import Checkout, checkout_of, moves_of
from tasuki.system.worktrees import git_folder, top_of

_AT_WORK = ("index.lock", "HEAD.lock", "rebase-merge", "rebase-apply")


def is_git_at_work(folder: Path) -> bool:
    """Meanwhile the files are on their way from one version to another."""
    with suppress(OSError, ValueError):
        top = top_of(folder)
        return top is not None and any(os.path.lexists(git_folder(top) / name) for name in _AT_WORK)
    return False


class GitVersion(NamedTuple):
    data: bytes | None
    may_be_stash: bool


class Switches:
    def __init__(self) -> None:
        self.checkout_in = cache(checkout_of)
        self._moves = cache(moves_of)

    def version_put_in(self, path: Path, then: Checkout) -> GitVersion | None:
        """What git last put at `path` since `then`, if anything.

        A pull or a merge brings the work of others, and is none of this.
        """
        now, top = self.checkout_in(path.parent), top_of(path)
        if not (now and top) or now == then:
            return None
        from tasuki.store.journal.git_moves import read_commit  # Late: most looks run no git.

        for move in self._moves(top, then.log_size)[::-1]:
            is_switch = now.head != then.head and move.action.startswith("checkout") and move.old != move.new
            if is_switch or move.action.startswith("reset"):
                data = read_commit(path, move.new)
                if not is_switch or data != read_commit(path, move.old):
                    return GitVersion(data, move.old == move.new)
        return None
