"""The lock on a file, which one process holds at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def file_lock(path: Path, timeout: float) -> Iterator[None]:
    """Raises TimeoutError. A free lock is taken without filelock, whose import is an eighth of a command."""
    with ExitStack() as held:
        if not _take_at_once(path, held):
            from filelock import FileLock

            held.close()
            held.enter_context(FileLock(path, timeout=timeout, mode=0o600, poll_interval=0.002))
        yield


def _take_at_once(path: Path, held: ExitStack) -> bool:
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False
