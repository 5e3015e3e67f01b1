"""Putting a new version of one file in place without destroying a lock-free writer's work.

See docs/contributing/write-protocol.md. If a function here raises, our change is not in the file:
callers rely on that to roll the other files back. Trouble after a swap is left to the copy.
"""

import errno
import os
import stat
import time
from binascii import b2a_base64
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.store.atomic.displaced import DisplacedCopy
from tasuki.store.atomic.stable_read import (
    BUSY_AFTER,
    Busy,
    leased,
    looks_cut_short,
    read_stable,
    stays_written,
)
from tasuki.store.changes.hunks import Conflict
from tasuki.store.journal.records import Journal
from tasuki.system import leases
from tasuki.system.attributes import copy_extended_attributes
from tasuki.system.file_version import size_and_mtime

Revise = Callable[[bytes], bytes]
"""Our result for a version of the file. Raises a Refusal if that version does not allow one."""

# After so many new starts, a writer that never rests is made to wait while we plan.
_FRESH_STARTS = 2


class _CannotSwap(Exception):
    """A swap would split a file's names or change its owner, or the file is a mount point."""


def create(journal: Journal, path: Path, data: bytes, mode: int) -> None:
    copy = DisplacedCopy.new(journal, path)
    try:
        copy.real.parent.mkdir(parents=True, exist_ok=True)
        with _new_file(copy.beside, mode) as file:
            overwrite(file, data)
        try:
            leases.publish(copy.beside, copy.real)
        except FileExistsError:
            raise Conflict(copy.note.path) from None
        leases.sync_folder(copy.real.parent)
    finally:
        with suppress(OSError):
            copy.discard()


def remove(journal: Journal, path: Path, base: bytes) -> None:
    copy = DisplacedCopy.new(journal, path)
    copy.made_from(base, None)
    copy.real.rename(copy.beside)
    with suppress(Busy):
        if read_stable(copy.beside, copy.note.path, base) == base:
            copy.move_to_journal()
            return
    leases.publish(copy.beside, copy.real)
    copy.discard()
    raise Conflict(copy.note.path)


def replace(journal: Journal, path: Path, base: bytes, revise: Revise) -> None:
    """Swap in `revise(base)`, or `revise` of whatever the file holds by then."""
    copy = DisplacedCopy.new(journal, path)
    deadline = time.monotonic() + BUSY_AFTER
    try:
        starts = 0
        while not _try_swap(copy, base, revise, insist=starts >= _FRESH_STARTS):
            starts += 1
            if starts > _FRESH_STARTS and time.monotonic() > deadline:
                raise Busy(copy.note.path)
            base = read_stable(copy.real, copy.note.path, base)
    except _CannotSwap:
        _write_in_place(copy, base, revise)
    finally:
        with suppress(OSError):
            if copy.displaced():
                copy.move_to_journal()
            elif not copy.note.rewriting:
                copy.discard()
    leases.sync_folder(copy.real.parent)


def _try_swap(copy: DisplacedCopy, base: bytes, revise: Revise, *, insist: bool) -> bool:
    """False, with nothing changed, if the file no longer holds `base`."""
    copy.beside.unlink(missing_ok=True)
    with _new_file(copy.beside, 0o600) as new:
        _copy_attributes(copy.real, new.fileno())
        result = revise(base)
        overwrite(new, result)
        copy.made_from(base, result, inode=os.fstat(new.fileno()).st_ino)
        # Whoever opens the new file waits until we know what the old one really held.
        if (held := leases.take(new.fileno(), write=True)) is False:
            return False
        try:
            with leased(copy.real, copy.note.path) as (old, _):
                if not (held and insist) and old.readall() != base:
                    return False
                if not held:
                    old.close()  # Windows cannot rename an open file.
                    new.close()
                _exchange(copy)
            with suppress(OSError, Busy):
                if held:
                    _catch_up(copy, new, base, result, revise)
                else:
                    _catch_up_without_lease(copy, base, result, revise)
        finally:
            if held:
                leases.release(new.fileno())
    return True


def _exchange(copy: DisplacedCopy) -> None:
    try:
        leases.exchange(copy.beside, copy.real)
    except OSError as error:
        if error.errno in (errno.EBUSY, errno.EXDEV):
            raise _CannotSwap from None
        if not copy.displaced():
            raise


def _catch_up(copy: DisplacedCopy, new: FileIO, base: bytes, ours: bytes, revise: Revise) -> None:
    """If the displaced file is not the one we planned on, plan again and write into the new one."""
    verified = size_and_mtime(copy.beside)
    theirs = read_stable(copy.beside, copy.note.path, base)
    if theirs == base:
        copy.update(held=True, verified=verified)
        return
    new.seek(0)
    if new.readall() != ours:
        return  # We were stopped for so long that the kernel took the lease away.
    try:
        result = revise(theirs)
    except Refusal:
        # Never swap back: a rename by another writer could land in between.
        _rewrite(copy, new, ours, theirs)
        with suppress(OSError):
            copy.made_from(theirs, theirs, held=True, rewriting=())
        raise
    _rewrite(copy, new, ours, result)
    copy.made_from(theirs, result, held=True, rewriting=())


def _catch_up_without_lease(copy: DisplacedCopy, base: bytes, ours: bytes, revise: Revise) -> None:
    """The same by a second swap, since others may have the new file open by now."""
    if copy.beside.read_bytes() == base:
        return
    theirs = read_stable(copy.beside, copy.note.path, None, wary=True)
    if looks_cut_short(theirs, base):  # Its writer may have stalled. The whole is carried over from the copy.
        return
    try:
        result, refusal = revise(theirs), None
    except Refusal as error:
        result, refusal = theirs, error
    if not _swap_again(copy, ours, result):
        revise(base)  # Our first result stands, and the caller records the last one made.
        return
    with suppress(OSError):
        copy.made_from(theirs, result)
    if refusal:
        raise refusal


def _swap_again(copy: DisplacedCopy, ours: bytes, result: bytes) -> bool:
    """False if a writer has built on `ours`. What it lacks is then still in the copy."""

    def only_over_ours(data: bytes) -> bytes:
        if data != ours:
            raise Conflict(copy.note.path)
        return result

    try:
        replace(copy.journal, copy.path, ours, only_over_ours)
    except (OSError, Refusal):
        return False
    return stays_written(copy.real, copy.note.path, ours, result)


def _write_in_place(copy: DisplacedCopy, base: bytes, revise: Revise) -> None:
    copy.beside.unlink(missing_ok=True)
    read_stable(copy.real, copy.note.path, base)
    with leased(copy.real, copy.note.path, mode="r+") as (file, _):
        base = file.readall()
        _rewrite(copy, file, base, revise(base))
    with suppress(OSError):
        copy.discard()


def _rewrite(copy: DisplacedCopy, file: FileIO, old: bytes, new: bytes) -> None:
    """Write into a file that others can see. The note lets a later command mend it if this is cut short."""
    copy.update(rewriting=[b2a_base64(data, newline=False).decode() for data in (old, new)])
    try:
        overwrite(file, new)
    except OSError:
        overwrite(file, old)
        copy.update(rewriting=())
        raise


def overwrite(file: FileIO, data: bytes) -> None:
    file.seek(0)
    view = memoryview(data)
    while view:
        view = view[os.write(file.fileno(), view) :]
    os.ftruncate(file.fileno(), len(data))
    os.fsync(file.fileno())


def _new_file(path: Path, mode: int) -> FileIO:
    return FileIO(path, "x+", opener=lambda place, flags: os.open(place, flags, mode))


def _copy_attributes(original: Path, descriptor: int) -> None:
    status, ours = original.stat(), os.fstat(descriptor)
    if status.st_nlink > 1:
        raise _CannotSwap
    if os.name != "posix":
        return
    if (ours.st_uid, ours.st_gid) != (status.st_uid, status.st_gid):
        try:
            os.fchown(descriptor, status.st_uid, status.st_gid)
        except OSError:
            raise _CannotSwap from None
    if ours.st_mode != status.st_mode:
        os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
    copy_extended_attributes(original, descriptor)
