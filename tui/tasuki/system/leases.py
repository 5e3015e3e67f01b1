"""The system calls that let a file be swapped under writers who take no lock.

Linux has them. Elsewhere `take` answers None and `exchange` is two renames.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    import fcntl
    import signal

    def take(descriptor: int, *, write: bool = False) -> bool | None:
        """Make others' `open` wait. False while someone has the file open; None if we cannot know."""
        try:
            # The default signal for a waiting opener, SIGIO, would kill us.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_WRLCK if write else fcntl.F_RDLCK)
        except BlockingIOError:
            return False if _is_local(descriptor) else None
        except OSError:
            return None
        return True

    def release(descriptor: int) -> None:
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)

    def _is_local(descriptor: int) -> bool:
        # NFS and SMB refuse leases with the same error as a busy file, for ever.
        device = os.fstat(descriptor).st_dev
        if os.major(device):
            return True
        mounts = Path("/proc/self/mountinfo").read_text(errors="replace").splitlines()
        kinds = (line.partition(" - ")[2] for line in mounts if line.split()[2] == f"0:{os.minor(device)}")
        return not any(kind.startswith(("nfs", "cifs", "smb")) for kind in kinds)

    def _exchange_at_once(one: Path, other: Path) -> bool:
        import ctypes

        here, rename_exchange = -100, 2
        call = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None)
        if call is None:
            return False
        if call(here, os.fsencode(one), here, os.fsencode(other), rename_exchange) == 0:
            return True
        if (code := ctypes.get_errno()) in (errno.EINVAL, errno.ENOSYS, errno.EOPNOTSUPP):
            return False
        raise OSError(code, os.strerror(code))

else:

    def take(descriptor: int, *, write: bool = False) -> bool | None:
        return None

    def release(descriptor: int) -> None:
        return

    def _exchange_at_once(one: Path, other: Path) -> bool:
        return False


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
