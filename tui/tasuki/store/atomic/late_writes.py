"""Carrying over what a writer put into a displaced copy, and dropping the other copies in time."""

import time
from binascii import a2b_base64
from contextlib import suppress

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import MASK, find_secrets
from tasuki.markdown.source import Source, Splice
from tasuki.store.atomic import swap
from tasuki.store.atomic.displaced import DisplacedCopy
from tasuki.store.atomic.stable_read import BUSY_AFTER, Busy, ends_alike, leased, read_stable, stays_written
from tasuki.store.changes.hunks import ANY_MODE, Conflict
from tasuki.store.journal.records import KEPT_BYTES
from tasuki.system.file_version import size_and_mtime

KEPT_COPIES = 64
# In seconds, with leases and without.
_KEPT_FOR = {True: 5, False: 600}
_LONGEST_STALL = 30


def has_late_writes(copy: DisplacedCopy) -> bool:
    with suppress(OSError):
        if copy.note.rewriting or (place := copy.displaced()) is None:
            return True
        if size_and_mtime(place) != copy.note.verified and (data := place.read_bytes()):
            return digest(data) != copy.note.base  # An empty one may yet be written, but has nothing to keep.
    return False


def _is_ready_to_carry_over(copy: DisplacedCopy) -> bool:
    return has_late_writes(copy) and not _may_be_unfinished(copy)


def _may_be_unfinished(copy: DisplacedCopy) -> bool:
    """Without leases, only time tells a stalled writer from one that has removed the end of the file."""
    with suppress(OSError):
        if not (copy.note.held or copy.note.rewriting) and (place := copy.displaced()):
            data, is_recent = place.read_bytes(), 0 <= time.time() - place.stat().st_mtime < _LONGEST_STALL
            return is_recent and len(data) < copy.note.size and not ends_alike(data, copy.real.read_bytes())
    return False


def reconcile(copies: list[DisplacedCopy]) -> list[str]:
    """Call under the lock, with the oldest copy first. Returns what the person should be told."""
    news = []
    size = sum(copy.note.size for copy in copies)
    for index, copy in enumerate(copies):
        size -= copy.note.size
        expired = not 0 <= time.time() - copy.note.made < _KEPT_FOR[bool(copy.note.held)]
        if expired or len(copies) - index > KEPT_COPIES or size > KEPT_BYTES or _is_ready_to_carry_over(copy):
            with suppress(Busy):  # Its writer is still at it.
                news += _repair(copy) if copy.note.rewriting else _carry_over(copy)
                copy.discard()
        else:
            copy.move_to_journal()
    return news


def _repair(copy: DisplacedCopy) -> list[str]:
    """A write into the file itself was cut short."""
    old, new = map(a2b_base64, copy.note.rewriting)
    torn = False
    with suppress(FileNotFoundError), leased(copy.real, copy.note.path, mode="r+") as (file, _):
        current = file.readall()
        if current == new:
            return []
        written = next((at for at, (a, b) in enumerate(zip(current, new, strict=False)) if a != b), len(new))
        if torn := current[written:] == old[written:] and len(current) >= len(old):
            swap.overwrite(file, old)
    if copy.displaced():
        copy.update(rewriting=())
        return _carry_over(copy)
    return [] if torn else [_keep_as_recovered(copy, old)]


def _carry_over(copy: DisplacedCopy) -> list[str]:
    note, place = copy.note, copy.displaced()
    if place is None or digest(read_stable(place, note.path, None, 0)) == note.base:
        return []
    theirs = read_stable(place, note.path, None, wary=True)
    current = copy.journal.workspace.read_bytes(copy.path, BUSY_AFTER)
    if theirs in (current, b""):
        return []

    def revise(data: bytes) -> bytes:
        if digest(theirs[: note.size]) == note.base:
            appended = theirs[note.size :]
            return data if data.endswith(appended) else data + appended
        if digest(data) == note.result:
            return theirs  # Our own change is in the journal, and can be applied again.
        raise Conflict(note.path)

    try:
        if current is None:
            swap.create(copy.journal, copy.path, theirs, place.stat().st_mode & ANY_MODE)
        else:
            carried = revise(current)
            swap.replace(copy.journal, copy.path, current, revise)
            # The copy is the only other place that has these lines, and it is about to go.
            if not stays_written(copy.real, note.path, current, carried):
                raise Conflict(note.path)
    except Conflict:
        return [_keep_as_recovered(copy, theirs)]
    return [t("store.carried_over", file=note.path)]


def _keep_as_recovered(copy: DisplacedCopy, data: bytes) -> str:
    path = copy.path.with_name(f"{copy.path.stem}.recovered-{copy.token[:6]}.md")
    if not path.exists():
        swap.create(copy.journal, path, _without_secrets(data), 0o600)
    return t("store.recovered", file=copy.note.path, copy=copy.journal.workspace.name_of(path))


def _without_secrets(data: bytes) -> bytes:
    """Nobody would think of this copy when taking a secret out of the file."""
    try:
        source = Source.decode("", data)
    except Refusal:
        return data
    splices: list[Splice] = []
    for secret in find_secrets(source.text):
        start = max(secret.start, splices[-1].end) if splices else secret.start
        if start < secret.end:
            splices.append(Splice(start, secret.end, MASK))
    return source.apply(splices)
