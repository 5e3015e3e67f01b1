"""Putting a new version of one file in place without destroying a lock-free writer's work.

docs/reliability.md describes the protocol.
"""

import errno
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.store.hunks import Conflict
from tasuki.store.journal import Journal
from tasuki.store.spares import Spare
from tasuki.store.steady import BUSY_AFTER, Busy, leased, read_steady
from tasuki.system import leases

Revise = Callable[[bytes], bytes]
"""Our result for a version of the file. Raises a Refusal if that version does not allow one."""


def create(journal: Journal, path: Path, data: bytes) -> None:
    spare = Spare.new(journal, path)
    try:
        spare.real.parent.mkdir(parents=True, exist_ok=True)
        with FileIO(spare.beside, "x") as file:
            _overwrite(file, data)
        leases.publish(spare.beside, spare.real)
        leases.sync_folder(spare.real.parent)
    except FileExistsError:
        raise Conflict(spare.note.path) from None
    finally:
        spare.discard()


def remove(journal: Journal, path: Path, base: bytes) -> None:
    spare = Spare.new(journal, path)
    spare.made_from(base, None)
    spare.real.rename(spare.beside)
    if read_steady(spare.beside, spare.note.path, base) != base:
        leases.publish(spare.beside, spare.real)
        spare.discard()
        raise Conflict(spare.note.path)
    spare.stow()


def replace(journal: Journal, path: Path, base: bytes, revise: Revise) -> None:
    """Swap in `revise(base)`, or `revise` of whatever the file holds by then."""
    spare = Spare.new(journal, path)
    name, real = spare.note.path, spare.real
    swapped = False
    try:
        if real.stat().st_nlink > 1:
            return _write_in_place(spare, base, revise)
        with FileIO(spare.beside, "x+", opener=lambda place, flags: os.open(place, flags, 0o600)) as new:
            _copy_attributes(real, new.fileno())
            result = revise(base)
            _overwrite(new, result)
            spare.made_from(base, result, inode=os.fstat(new.fileno()).st_ino)
            try:
                # Whoever opens the new file waits until we know what the old one really held.
                with leased(real, name) as (_, held):
                    held = held and _wait_for_lease(new, name)
                    if not held:
                        new.close()  # Windows cannot rename an open file.
                        return _exchange_unguarded(spare, base, revise)
                    leases.exchange(spare.beside, real)
                    swapped = True
            except OSError as error:
                if error.errno != errno.EBUSY:  # A bind-mounted file cannot be renamed.
                    raise
                return _write_in_place(spare, base, revise)
            try:
                _catch_up(spare, new, base, revise)
            finally:
                leases.release(new.fileno())
        leases.sync_folder(real.parent)
    finally:
        if swapped:
            spare.stow()
        elif not spare.note.in_place and (not spare.note.inode or _is_ours(spare)):
            spare.discard()
    return None


def _is_ours(spare: Spare) -> bool:
    place = spare.find()
    return place is None or place.stat().st_ino == spare.note.inode


def _wait_for_lease(file: FileIO, name: str) -> bool:
    deadline = time.monotonic() + BUSY_AFTER
    while (lease := leases.take(file.fileno(), write=True)) is False:
        if time.monotonic() > deadline:
            raise Busy(name)
        time.sleep(0.001)
    return bool(lease)


def _catch_up(spare: Spare, new: FileIO, base: bytes, revise: Revise) -> None:
    """If the displaced file is not the one we planned on, plan again and write into the new one."""
    try:
        theirs = read_steady(spare.beside, spare.note.path, base)
    except Busy:
        return  # The spare is kept, and a later command carries its changes over.
    if theirs == base:
        spare.update(held=True)
        return
    try:
        result = revise(theirs)
    except Refusal:
        # Never swap back: a rename by another writer could land in between.
        _overwrite(new, theirs)
        spare.made_from(theirs, theirs, held=True)
        raise
    _overwrite(new, result)
    spare.made_from(theirs, result, held=True)


def _exchange_unguarded(spare: Spare, base: bytes, revise: Revise) -> None:
    """Without leases: check as late as possible, and rely on the spare for what slips through."""
    deadline = time.monotonic() + BUSY_AFTER
    while (current := read_steady(spare.real, spare.note.path, base)) != base:
        if time.monotonic() > deadline:
            raise Busy(spare.note.path)
        base, result = current, revise(current)
        with FileIO(spare.beside, "r+") as new:
            _overwrite(new, result)
        spare.made_from(base, result)
    leases.exchange(spare.beside, spare.real)
    leases.sync_folder(spare.real.parent)
    spare.stow()


def _write_in_place(spare: Spare, base: bytes, revise: Revise) -> None:
    """For a file with several names, which a swap would split."""
    name = spare.note.path
    read_steady(spare.real, name, base)
    with leased(spare.real, name, mode="r+") as (file, _):
        base = file.readall()
        result = revise(base)
        spare.beside.unlink(missing_ok=True)
        with FileIO(spare.stowed, "x") as backup:
            _overwrite(backup, base)
        spare.made_from(base, result, in_place=True, inode=0)
        try:
            _overwrite(file, result)
        except OSError:
            _overwrite(file, base)
            spare.discard()
            raise
    spare.discard()


def _overwrite(file: FileIO, data: bytes) -> None:
    file.seek(0)
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]
    file.truncate()
    os.fsync(file.fileno())


def _copy_attributes(original: Path, descriptor: int) -> None:
    status = original.stat()
    if os.name != "posix":
        return
    with suppress(OSError):
        os.fchown(descriptor, status.st_uid, status.st_gid)
    os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
    if hasattr(os, "listxattr"):
        with suppress(OSError):
            for attribute in os.listxattr(original):
                os.setxattr(descriptor, attribute, os.getxattr(original, attribute))
