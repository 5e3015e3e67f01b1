"""Replacing a file whole or not at all. Markdown that agents write too needs `store.atomic`."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tasuki.system.leases import sync_folder


@contextmanager
def replacing(
    path: Path, *, draft: Path | None = None, mode: int = 0o600, durable: bool = False
) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block succeeds. A link is replaced, not followed.

    It keeps the old file's mode, or has `mode`. Until then it is `draft`, which must not exist.
    """
    draft = draft or path.with_name(f".{os.urandom(6).hex()}.new")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
    try:
        with open(descriptor, "wb") as file:
            with suppress(FileNotFoundError):
                if (
                    stat.S_ISREG(old_mode := os.lstat(path).st_mode)
                    and old_mode != os.fstat(descriptor).st_mode
                ):
                    os.chmod(draft, stat.S_IMODE(old_mode))
            yield file
            if durable:
                file.flush()
                os.fsync(descriptor)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
    if durable:
        sync_folder(path.parent)
