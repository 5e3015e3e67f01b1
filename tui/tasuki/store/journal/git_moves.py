"""Telling git's doing (checkout, stash, reset, restore, rebase, pull) from another writer's."""

import os
import re
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.store.changes.hunks import FileChange
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.replay import change_state, current_bytes
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import ReflogEntry, checkout_of, moves_of
from tasuki.system.git import git
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import git_folder, top_of

_INDEX_ENTRY = re.compile(rb"\d+ (\w+) (\d)\t.*?mtime: (\d+):(\d+)", re.DOTALL)
_COMMIT = lazy(r"commit(?: \((?:amend|initial)\))?:")


class _Staged(NamedTuple):
    """A file as git's index has it."""

    blob: str = ""
    data: bytes | None = None
    modified: int = 0
    """The file's time, in nanoseconds, when git last wrote it or took it in."""
    is_busy: bool = False
    """Whether git is writing just now, or has left a conflict in the file."""


class GitMoves:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._index_entry = cache(_read_index)
        self._committed = cache(read_commit)

    def took_away(self, record: JournalRecord) -> bool:
        """For a change that is not in the files: whether git has put a version without it there."""
        staged = [(change, self._index_entry(change.path)) for change in record.changes]
        if any(entry.is_busy for _, entry in staged):
            return True
        handled = [(change, entry) for change, entry in staged if entry.modified >= record.written > 0]
        if not handled or all(self._has(change, entry.data) for change, entry in staged):
            return False
        # Else git may only have been handed a stale copy, by `git add` or `git commit`.
        return self._moved_away(record) or any(_is_old_version(record, *pair) for pair in handled)

    def left_no_log(self, record: JournalRecord) -> bool:
        """Whether git is at rest, and has logged nothing but commits since the change."""
        return not any(
            self._index_entry(change.path).is_busy or any(map(_rewrites_files, _moves_since(record, change)))
            for change in record.changes
        )

    def other_branch(self, record: JournalRecord) -> str | None:
        """The branch that the change was made on, unless the change has come along to this one."""
        for change in record.changes:
            then, now = record.checkouts.get(change.path), checkout_of(change.path)
            if then and now and then.head != now.head and not self._came_along(record, change, then.head):
                return then.head.removeprefix("refs/heads/")
        return None

    def _came_along(self, record: JournalRecord, change: FileChange, head: str) -> bool:
        folder = top_of(change.path) or self._workspace.root
        if git(folder, "merge-base", "--is-ancestor", "--end-of-options", head, "HEAD") is not None:
            return True
        # A squash, a cherry-pick or a merge of a branch that is gone shows only in the files. That they lack
        # what a change removed shows nothing, since this branch may never have had it.
        wrote_text = any(hunk.new.strip() for one in record.changes for hunk in one.hunks)
        if wrote_text and all(map(self._is_here, record.changes)):
            return True
        # A checkout keeps what is not committed.
        return self._is_here(change) and not self._has(change, self._index_entry(change.path).data)

    def _is_here(self, change: FileChange) -> bool:
        return change_state(self._workspace, change, current_bytes(self._workspace, change)) == "applied"

    def still_exists(self, record: JournalRecord) -> bool:
        """Whether one can switch back to where the change was made."""
        for path, then in record.checkouts.items():
            folder = top_of(path) or self._workspace.root
            if git(folder, "rev-parse", "-q", "--verify", "--end-of-options", then.head) is None:
                return False
        return True

    def _has(self, change: FileChange, data: bytes | None) -> bool:
        with suppress(Refusal):  # An encrypting filter keeps no text in the index.
            return change_state(self._reader, change, data) == "applied"
        return False

    def _moved_away(self, record: JournalRecord) -> bool:
        """Whether HEAD's last move, commits aside, wrote these files and left them without the change."""
        rewrote = lacks = False
        for change in record.changes:
            if moves := list(filter(_rewrites_files, _moves_since(record, change))):
                data = self._committed(change.path, moves[-1].new)
                lacks |= not self._has(change, data)
                rewrote |= any(
                    _is_reset(m) or self._committed(change.path, m.old) != data for m in moves[::-1]
                )
        return rewrote and lacks

    @cached_property
    def _reader(self) -> Workspace:
        """A workspace remembers what it last parsed as the file's state, which git's versions are not."""
        return Workspace(self._workspace.project, self._workspace.config, self._workspace.named)


def _is_old_version(record: JournalRecord, change: FileChange, entry: _Staged) -> bool:
    """Whether git knew this version from anywhere but a commit that was made here since."""
    moves = _moves_since(record, change)
    if not moves and digest(entry.data) == change.before:
        return True
    made = {move.new for move in moves if _COMMIT().match(move.action)}
    options = ("--all", f"-{len(made) + 1}", "--format=%H", f"--find-object={entry.blob}")
    return bool(set(_ask(change.path, "log", *options).decode().split()) - made)


def _read_index(path: Path) -> _Staged:
    if (top := top_of(path)) is None:
        return _Staged()
    with suppress(OSError, ValueError):
        if os.path.lexists(git_folder(top) / "index.lock"):
            return _Staged(is_busy=True)
    if not (found := _INDEX_ENTRY.match(_ask(path, "ls-files", "--stage", "--debug"))):
        return _Staged()
    blob, modified = found[1].decode(), int(found[3]) * 10**9 + int(found[4])
    return _Staged(blob, git(top, "cat-file", "blob", blob), modified, is_busy=found[2] != b"0")


def _ask(path: Path, *arguments: str) -> bytes:
    """What git says about this one file."""
    real = real_path(path)
    return git(real.parent, *arguments, "--", f":(literal){real.name}") or b""


def read_commit(path: Path, commit: str) -> bytes | None:
    real = real_path(path)
    return git(real.parent, "cat-file", "blob", "--end-of-options", f"{commit}:./{real.name}")


def _moves_since(record: JournalRecord, change: FileChange) -> list[ReflogEntry]:
    if (top := top_of(change.path)) is None:
        return []
    if checkout := record.checkouts.get(change.path):
        return moves_of(top, checkout.log_size)
    return [move for move in moves_of(top) if move.time >= record.written // 10**9]


def _rewrites_files(move: ReflogEntry) -> bool:
    return _is_reset(move) or not (move.old == move.new or _COMMIT().match(move.action))


def _is_reset(move: ReflogEntry) -> bool:
    """A stash is logged as one too."""
    return move.action.startswith("reset")
