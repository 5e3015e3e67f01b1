"""Looking after spares: carrying over what a writer put into one, and dropping the rest in time."""

import time
from base64 import b64decode
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import MASK, find_secrets
from tasuki.markdown.source import Source, Splice
from tasuki.store.atomic import swap
from tasuki.store.atomic.displaced import DisplacedCopy
from tasuki.store.atomic.stable_read import BUSY_AFTER, Busy, leased, read_stable, stays_written
from tasuki.store.changes.hunks import ANY_MODE, Conflict, digest
from tasuki.store.journal.records import KEPT_BYTES
from tasuki.system.file_version import size_and_mtime

KEPT_SPARES = 64
# In seconds, with leases and without.
_KEPT_FOR = {True: 5, False: 600}


def has_late_writes(spare: DisplacedCopy) -> bool:
    with suppress(OSError):
        if spare.note.rewriting or (place := spare.displaced()) is None:
            return True
        return size_and_mtime(place) != spare.note.verified and digest(place.read_bytes()) != spare.note.base
    return False


def reconcile(spares: list[DisplacedCopy]) -> list[str]:
    """Call under the lock, with the oldest spare first. Returns what the person should be told."""
    news = []
    size = sum(spare.note.size for spare in spares)
    for index, spare in enumerate(spares):
        size -= spare.note.size
        expired = not 0 <= time.time() - spare.note.made < _KEPT_FOR[bool(spare.note.held)]
        if expired or len(spares) - index > KEPT_SPARES or size > KEPT_BYTES or has_late_writes(spare):
            with suppress(Busy):  # Its writer is still at it.
                news += _mend(spare) if spare.note.rewriting else _carry_over(spare)
                spare.discard()
        else:
            spare.stow()
    return news


def _mend(spare: DisplacedCopy) -> list[str]:
    """A write into the file itself was cut short."""
    old, new = map(b64decode, spare.note.rewriting)
    torn = False
    with suppress(FileNotFoundError), leased(spare.real, spare.note.path, mode="r+") as (file, _):
        current = file.readall()
        if current == new:
            return []
        written = next((at for at, (a, b) in enumerate(zip(current, new, strict=False)) if a != b), len(new))
        if torn := current[written:] == old[written:] and len(current) >= len(old):
            swap.overwrite(file, old)
    if spare.displaced():
        spare.update(rewriting=())
        return _carry_over(spare)
    return [] if torn else [_keep_copy(spare, old)]


def _carry_over(spare: DisplacedCopy) -> list[str]:
    note, place = spare.note, spare.displaced()
    if place is None or digest(read_stable(place, note.path, None, 0)) == note.base:
        return []
    theirs = read_stable(place, note.path, None, wary=True)
    current = spare.journal.workspace.read_bytes(spare.path, BUSY_AFTER)
    if theirs == current:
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
            swap.create(spare.journal, spare.path, theirs, place.stat().st_mode & ANY_MODE)
        else:
            carried = revise(current)
            swap.replace(spare.journal, spare.path, current, revise)
            # The spare is the only other place that has these lines, and it is about to go.
            if not stays_written(spare.real, note.path, current, carried):
                raise Conflict(note.path)
    except Conflict:
        return [_keep_copy(spare, theirs)]
    return [t("store.carried_over", file=note.path)]


def _keep_copy(spare: DisplacedCopy, data: bytes) -> str:
    copy = spare.path.with_name(f"{spare.path.stem}.recovered-{spare.token[:6]}.md")
    if not copy.exists():
        swap.create(spare.journal, copy, _without_secrets(data), 0o600)
    return t("store.recovered", file=spare.note.path, copy=spare.journal.workspace.name_of(copy))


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
