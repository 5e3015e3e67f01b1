"""Telling a branch switch, a stash or a reset from someone's edit."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tasuki.system.checkouts import Checkout, checkout_of, moves_of
from tasuki.system.worktrees import git_folder, top_of

_UNLOCKED_FOR = 0.15
_AT_WORK = ("index.lock", "HEAD.lock", "rebase-merge", "rebase-apply")


def is_git_at_work(folder: Path) -> bool:
    """Whether git holds a lock or is rebasing, so that the files may be between two versions."""
    with suppress(OSError, ValueError):
        top = top_of(folder)
        return top is not None and any(os.path.lexists(git_folder(top) / name) for name in _AT_WORK)
    return False


class GitVersion(NamedTuple):
    data: bytes | None
    may_be_stash: bool


class Switches:
    def __init__(self, *folders: Path) -> None:
        """Make one before listing or reading the files in `folders`, since git moves HEAD last."""
        self._top, self._checkout, self._moves = cache(top_of), cache(checkout_of), cache(moves_of)
        for folder in folders:
            self.checkout_in(folder)

    def checkout_in(self, folder: Path) -> Checkout | None:
        """As it was when its repository was first asked about."""
        return self._checkout(top) if (top := self._top(folder)) else None

    def is_at_rest(self, folder: Path) -> bool:
        """Whether git has done nothing there since `checkout_in` was first asked."""
        with suppress(OSError, ValueError):
            # Between writing its index and moving HEAD, git holds no lock.
            if top := self._top(folder):
                age = time.time() - (git_folder(top) / "index").stat().st_mtime
                time.sleep(_UNLOCKED_FOR - age if 0 <= age < _UNLOCKED_FOR else 0)
        return not is_git_at_work(folder) and checkout_of(folder) == self.checkout_in(folder)

    def version_put_in(self, path: Path, then: Checkout) -> GitVersion | None:
        """What git last put at `path` since `then`, if anything.

        A pull or a merge brings the work of others, and is none of this.
        """
        now, top = self.checkout_in(path.parent), self._top(path.parent)
        if not (now and top) or now == then:
            return None
        from tasuki.store.journal.git_moves import read_commit  # Late: most looks run no git.

        moves = self._moves(top, then.log_size, now.log_size)
        if now.head != then.head and not moves:  # There is no log to read, as with reftable.
            return GitVersion(read_commit(path, "HEAD"), False)
        for move in moves[::-1]:
            has_left = now.head != then.head or move.new != moves[0].old
            is_switch = has_left and move.action.startswith("checkout") and move.old != move.new
            if is_switch or move.action.startswith("reset"):
                data = read_commit(path, move.new)
                if not is_switch or data != read_commit(path, move.old):
                    return GitVersion(data, move.old == move.new)
        return None
