"""Finishing what a crash cut short, and carrying over what a writer put into a displaced file."""

import time
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.store import swap
from tasuki.store.hunks import Conflict, digest
from tasuki.store.journal import Journal
from tasuki.store.presence import presence
from tasuki.store.spares import Spare, spare_tokens
from tasuki.store.steady import BUSY_AFTER, Busy, read_steady
from tasuki.store.workspace import Workspace
from tasuki.store.writing import roll_back, write_change

# How long a spare is kept, in seconds, with leases and without.
_KEPT_FOR = {True: 5, False: 600}


def recover_if_needed(workspace: Workspace) -> list[str]:
    """For commands that only look: nothing is written unless something is left to finish."""
    journal = Journal(workspace)
    if not (journal.pending() or any(_needs_care(spare) for spare in _spares(journal))):
        return []
    with journal.locked():
        return recover(journal)


def recover(journal: Journal) -> list[str]:
    """Call under the lock. Returns what the person should be told."""
    spares = _spares(journal)
    troubled = [spare for spare in spares if _needs_care(spare)]
    if (troubled or journal.pending()) and journal.is_tracked():
        return [t("store.tracked")]
    news = [message for spare in troubled if (message := _carry_over(spare))]
    for spare in spares:
        if spare not in troubled and not 0 <= time.time() - spare.note.made < _KEPT_FOR[spare.note.held]:
            with suppress(Busy, FileNotFoundError):
                if (
                    digest(read_steady(spare.find() or spare.beside, spare.note.path, None, 0))
                    == spare.note.base
                ):
                    spare.discard()
    return news + [_finish(journal, name) for name in journal.pending()]


def _spares(journal: Journal) -> list[Spare]:
    spares = []
    for token in spare_tokens(journal):
        # A note may be gone by now, or name a file that this command is not allowed to write.
        with suppress(OSError, ValueError, TypeError, Refusal):
            spares.append(Spare.load(journal, token))
    return sorted(spares, key=lambda spare: spare.note.made)


def _needs_care(spare: Spare) -> bool:
    place = spare.find()
    if place is None or spare.note.base is None or spare.note.in_place:
        return True
    try:
        status = place.stat()
        # A spare that nobody has written since it was noted need not be read.
        if (
            place == spare.stowed
            and status.st_size == spare.note.size
            and status.st_mtime < spare.note.made - 1
        ):
            return False
        return (place != spare.stowed and status.st_ino == spare.note.inode) or digest(
            place.read_bytes()
        ) != spare.note.base
    except OSError:
        return False


def _carry_over(spare: Spare) -> str | None:
    journal, note, place = spare.journal, spare.note, spare.find()
    if place is None or note.base is None or place.stat().st_ino == note.inode:
        spare.discard()  # The swap never happened.
        return None
    try:
        theirs = read_steady(place, note.path, None)
    except Busy:
        return None
    current = journal.workspace.read_bytes(spare.path, BUSY_AFTER)
    message = None
    if theirs != current and not (note.in_place and digest(current) == note.result):
        try:
            _merge(spare, theirs, current)
            message = t("store.carried_over", file=note.path)
        except Conflict:
            copy = spare.path.with_name(f"{spare.path.stem}.recovered-{spare.token[:6]}.md")
            if not copy.exists():
                swap.create(journal, copy, theirs)
            message = t("store.recovered", file=note.path, copy=journal.workspace.name_of(copy))
    spare.discard()
    return message


def _merge(spare: Spare, theirs: bytes, current: bytes | None) -> None:
    note = spare.note

    def revise(data: bytes) -> bytes:
        if not note.in_place and digest(theirs[: note.size]) == note.base:
            appended = theirs[note.size :]
            return data if data.endswith(appended) else data + appended
        if digest(data) == note.result:
            return theirs  # Our own change is in the journal, and can be applied again.
        raise Conflict(note.path)

    if current is None:
        swap.create(spare.journal, spare.path, theirs)
    else:
        swap.replace(spare.journal, spare.path, current, revise)


def _finish(journal: Journal, name: str) -> str:
    """Roll a pending change forward or, if a file no longer allows that, back."""
    workspace = journal.workspace
    try:
        record = journal.read(name)
    except Refusal as refusal:
        if refusal.key != "store.bad_journal":
            raise
        journal.discard(name)
        return str(refusal)
    what = record.summary.describe()
    states = []
    for change in record.changes:
        try:
            workspace.writable(change.path)
        except Refusal as refusal:
            journal.discard(name)
            return str(refusal)
        states.append(presence(workspace, change, workspace.read_bytes(change.path, BUSY_AFTER)))
    written = [change for change, state in zip(record.changes, states, strict=True) if state == "applied"]
    # A source may go only once its destination is certain.
    if written and "unclear" not in states:
        with suppress(Conflict):
            for change, state in zip(record.changes, states, strict=True):
                if state == "absent":
                    written.append(write_change(journal, change).change)
            journal.rewrite(name, record._replace(changes=written))
            journal.finish(name, record.kind)
            return t("store.finished", what=what)
    message = t("store.rolled_back", what=what)
    try:
        if states[-1:] == ["applied"] or states[:1] == ["unclear"]:
            raise Conflict(name)
        roll_back(journal, written, record.folders)
    except Conflict:
        files = ", ".join(workspace.name_of(change.path) for change in record.changes)
        message = t("store.left_as_is", what=what, files=files)
    journal.discard(name)
    return message
