"""Finishing, or rolling back, a change that a crash cut short."""

from collections.abc import Callable
from contextlib import suppress
from itertools import permutations
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.store.atomic.displaced import DisplacedCopy, displaced_copies
from tasuki.store.atomic.late_writes import has_late_writes, reconcile
from tasuki.store.changes.hunks import Conflict, FileChange, inverses
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.records import Journal, Locked, NewerFormat
from tasuki.store.journal.replay import change_state, current_bytes, remaining_steps
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable
from tasuki.store.writing import remove_empty, write_step


def needs_recovery(workspace: Workspace, will_read: Callable[[Path], object] = id) -> bool:
    """`will_read` is told of each file outside the journal's list of names on which the answer rests."""
    journal = Journal(workspace)
    copies = displaced_copies(journal)
    for place in filter(None, map(DisplacedCopy.find, copies)):
        will_read(Path(place))
    return bool(journal.pending()) or any(map(has_late_writes, copies))


def recover_if_needed(workspace: Workspace) -> list[str]:
    """For commands that only look: nothing is written unless something is left to finish."""
    if not needs_recovery(workspace):
        return []
    journal = Journal(workspace)
    try:
        with journal.locked(timeout=0):
            return recover(journal)
    except Locked:
        return []  # It is not interrupted: its writer is still at work.
    except Refusal as refusal:
        return [str(refusal)]  # Looking still works.


def recover(journal: Journal) -> list[str]:
    """Call under the lock. Returns what the person should be told."""
    copies, pending = displaced_copies(journal, tidy=True), journal.pending()
    if (pending or any(map(has_late_writes, copies))) and journal.is_tracked():
        return [t("store.tracked")]
    swapped = {
        name: {copy.note.result for copy in copies if copy.note.made >= began and copy.displaced()}
        for name, began in ((name, (journal.folder / name).lstat().st_mtime) for name in pending)
    }
    return reconcile(copies) + [_resolve(journal, name, swapped[name]) for name in pending]


def _resolve(journal: Journal, name: str, swapped: set[str | None]) -> str:
    """`swapped` holds the digests of the versions that are known to have been put in place."""
    workspace = journal.workspace
    try:
        record = journal.read(name)
        for change in record.changes:
            writable(workspace, change.path)
    except NewerFormat:
        raise
    except Refusal as refusal:
        # A file outside the workspace waits for a command that names it.
        if refusal.key not in ("store.outside", "store.link_outside"):
            journal.discard(name)
        return str(refusal)
    changes, what = record.changes, record.summary.describe()
    if _is_on_other_branch(workspace, record):  # Neither finishing nor rolling back may write here.
        return _leave_split(journal, name, record)
    states = [change_state(workspace, change, current_bytes(workspace, change)) for change in changes]
    # One file is written whole or not at all, and the last one after all the others.
    is_whole = states[-1:] == ["unclear"] and changes[-1].after in swapped
    if is_whole or (states[:1] != ["absent"] and _complete(journal, changes)):
        journal.finish(name, record.kind)
        return t("store.finished", what=what)
    if len(changes) == 1 or _complete(journal, inverses(changes)):
        remove_empty(journal, record.folders)
        journal.discard(name)
        return t("store.rolled_back", what=what)
    return _leave_split(journal, name, record)


def _is_on_other_branch(workspace: Workspace, record: JournalRecord) -> bool:
    from tasuki.store.journal.git_moves import GitMoves

    return GitMoves(workspace).other_branch(record) is not None


def _leave_split(journal: Journal, name: str, record: JournalRecord) -> str:
    journal.finish(name, "split")
    files = ", ".join(journal.workspace.name_of(change.path) for change in record.changes)
    return t("store.left_as_is", what=record.summary.describe(), files=files)


def _complete(journal: Journal, changes: list[FileChange]) -> bool:
    with suppress(Conflict):
        for step in remaining_steps(journal.workspace, changes):
            write_step(journal, step)
        return True
    return False


def split_problems(workspace: Workspace) -> list[Problem]:
    """Entries that an interrupted move left in two files, for as long as they are in both."""
    journal = Journal(workspace)
    problems = []
    for name in journal.names():
        if name.endswith(".split"):
            with suppress(Refusal):
                problems += _doubled(workspace, journal.read(name))
    return problems


def _doubled(workspace: Workspace, record: JournalRecord) -> list[Problem]:
    for change in record.changes:
        writable(workspace, change.path)
    problems = []
    for source, target in permutations(record.changes, 2):
        if source.removes_entries and not target.removes_entries:
            here, there = workspace.read(source.path), workspace.read(target.path)
            for key in sorted(source.keys & target.keys):
                if source.count_in(here, key) > 0 and target.count_in(there, key) > 0:
                    entry = here.by_key[key][0]
                    message = t("store.doubled", title=entry.title, other=there.name)
                    problems.append(Problem(here.name, entry.line, "doubled", message))
    return problems
