"""The system calls that let a file be swapped under writers who take no lock.

Only Linux has leases, and only on its own disks. Linux and macOS can exchange two names at once.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from tasuki.system.mounts import is_local

_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)

if sys.platform == "linux":
    import fcntl
    import signal

    def take(descriptor: int, *, write: bool = False) -> bool | None:
        """Make others' `open` wait. False while someone has the file open; None if we cannot know."""
        # A shared mount refuses every lease as if the file were busy, or grants one that the host ignores.
        if not is_local(descriptor):
            return None
        try:
            # The default signal for a waiting opener, SIGIO, would kill us.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_WRLCK if write else fcntl.F_RDLCK)
        except BlockingIOError:
            return False
        except OSError:
            return None
        return True

    def release(descriptor: int) -> None:
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)

else:

    def take(descriptor: int, *, write: bool = False) -> bool | None:
        return None

    def release(descriptor: int) -> None:
        return


def _exchange_at_once(one: Path, other: Path) -> bool:
    """False where the system, or this disk, cannot."""
    if sys.platform == "darwin":
        from tasuki.system import macos

        code = macos.swap_names(one, other)
    elif sys.platform == "linux":
        code = _renameat2_exchange(one, other)
    else:
        code = errno.ENOSYS
    if code and code not in _UNSUPPORTED:
        raise OSError(code, os.strerror(code))
    return not code


def _renameat2_exchange(one: Path, other: Path) -> int:
    import ctypes

    here, rename_exchange = -100, 2
    call = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None)
    if call is None:
        return errno.ENOSYS
    failed = call(here, os.fsencode(one), here, os.fsencode(other), rename_exchange)
    return ctypes.get_errno() if failed else 0


def exchange(new: Path, target: Path) -> None:
    """Give `new` the name `target`, and what was there the name `new`. `target` never goes missing."""
    if _exchange_at_once(new, target):
        return
    kept = new.with_name(new.name + "~")
    try:
        os.link(target, kept)
    except FileNotFoundError:
        raise
    except OSError:
        import shutil

        shutil.copy2(target, kept)
    os.replace(new, target)
    os.replace(kept, new)


def publish(new: Path, target: Path) -> None:
    """Give `new` the name `target`, or raise FileExistsError."""
    try:
        os.link(new, target)
    except OSError:
        # Also reached on file systems without hard links.
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        os.rename(new, target)
    else:
        new.unlink()


def sync_folder(folder: Path) -> None:
    """Where the system can: Windows and some network mounts cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
