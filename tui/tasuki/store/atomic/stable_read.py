"""Reading a file when nobody is halfway through writing it."""

import os
import stat
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey
from tasuki.system import leases

LARGEST_FILE = 64 * 1024 * 1024
BUSY_AFTER = 2.0
STILL_FOR = 0.25


class Busy(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(MessageKey("store.busy"), file=name)


def open_regular(path: Path, name: str, mode: str = "r") -> FileIO:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Refusal("file.not_regular", file=name)
    if status.st_size > LARGEST_FILE:
        raise Refusal("file.too_large", file=name)
    return FileIO(path, mode)


@contextmanager
def leased(
    path: Path, name: str, timeout: float = BUSY_AFTER, mode: str = "r"
) -> Iterator[tuple[FileIO, bool]]:
    """The file, open, and whether writers are being held off. Agents wait meanwhile: be quick."""
    deadline = time.monotonic() + timeout
    while True:
        with open_regular(path, name, mode) as file:
            lease = leases.take(file.fileno(), write=mode != "r")
            if lease is not False:
                try:
                    yield file, bool(lease)
                finally:
                    if lease:
                        leases.release(file.fileno())
                return
        if time.monotonic() > deadline:
            raise Busy(name)
        time.sleep(0.001)


def read_stable(
    path: Path, name: str, known: bytes | None, timeout: float = BUSY_AFTER, *, wary: bool = False
) -> bytes:
    """The file's bytes. `known` is what it held when last read; if `wary`, any bytes may be partial."""
    now = began = time.monotonic()
    empty_since = None
    while True:
        with leased(path, name, timeout) as (file, held):
            data = file.readall()
            age = time.time() - os.fstat(file.fileno()).st_mtime
        # Truncating empties a file before it sets the file's time, so only our own clock will do.
        if not data and (wary or known):
            empty_since = now if empty_since is None else empty_since
            age = now - empty_since
        else:
            empty_since = None
        # Without a lease, only stillness tells a shortened file from a half-written one.
        may_be_partial = wary or looks_cut_short(data, known or b"")
        if held or not may_be_partial or not 0 <= age < STILL_FOR:
            return data
        if now - began >= timeout:
            raise Busy(name)
        time.sleep(0.01)
        now = time.monotonic()


def stays_written(path: Path, name: str, old: bytes, new: bytes) -> bool:
    """Whether the lines that `new` has just added outlast a writer who had already read `old`."""
    time.sleep(STILL_FOR)
    try:
        found = Counter(read_stable(path, name, new).splitlines())
    except (OSError, Refusal):
        return False
    written = Counter(new.splitlines())
    return all(found[line] >= written[line] for line in written - Counter(old.splitlines()))


def looks_cut_short(data: bytes, known: bytes) -> bool:
    if len(data) >= len(known):
        return not data
    # An agent's new entry near the top makes its half-written file no prefix of the old one.
    return known.startswith(data) or not ends_alike(data, known)


def ends_alike(data: bytes, known: bytes) -> bool:
    return data.endswith(known[-64:])
