"""A lock on a file, which holds off other processes and other threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import locket  # type: ignore[import-untyped]


@contextmanager
def file_lock(path: Path, timeout: float) -> Iterator[None]:
    """Raises `TimeoutError` if someone else keeps it for that many seconds."""
    path.touch(0o600)
    lock = locket.lock_file(str(path), timeout=timeout, retry_period=0.002)
    try:
        lock.acquire()
    except locket.LockError as error:
        raise TimeoutError(error) from None
    try:
        yield
    finally:
        lock.release()
