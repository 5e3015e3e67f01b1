"""What was compiled from the installed code, in one file beside Python's bytecode. Never a user's text.

The file holds an index and then the records. Each has a checksum, so whatever is damaged or half written is
compiled again.
"""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import FileIO
from zlib import adler32, crc32

_PATH = f"{__spec__.cached}.{crc32(sys.version.encode()):08x}"
_SLOT, _ROW = 8, 15
"""Bytes. A row of the index is a record's slot, its start in four bytes and its length in three."""
_MOST_BYTES = 64 << 20
"""Then it starts afresh. Each new PYTHONPATH adds to it."""
_unsaved: dict[bytes, bytes] = {}


def compiled(name: object, compile: Callable[[], bytes]) -> bytes:
    """The saved copy. Without one, what `compile` gives, which is then kept."""
    if (code := read_compiled(name)) is None:
        keep_compiled(name, code := compile())
    return code


def read_compiled(name: object) -> bytes | None:
    key, slot = _place_of(name)
    file, index = _opened()
    record = _unsaved.get(slot, b"")
    if file and not record and (at := index.find(slot)) >= 0:
        record = _record_at(file, index, at)
    return code if _checksum(key, code := record[4:]) == record[:4] else None


def keep_compiled(name: object, code: bytes) -> None:
    """Until `save_compiled`, which also runs at exit."""
    if can_save():
        key, slot = _place_of(name)
        _unsaved[slot] = _checksum(key, code) + code


@cache
def can_save() -> bool:
    """Only where Python has put bytecode."""
    return os.access(os.path.dirname(_PATH), os.W_OK)


@atexit.register
def save_compiled() -> None:
    if not (new := {slot: _unsaved.pop(slot) for slot in list(_unsaved)}):
        return
    records = {}
    with suppress(OSError), FileIO(_PATH) as file:  # Afresh, since others may have added to it.
        index = _index_of(file) if os.fstat(file.fileno()).st_size < _MOST_BYTES else b""
        for at in range(0, len(index), _ROW):
            records[index[at : at + _SLOT]] = _record_at(file, index, at)
        os.unlink(_PATH)  # Whoever has it open goes on reading the old one.
    records |= new
    rows, start = [], 7 + _ROW * len(records)
    for slot, record in records.items():
        rows.append(slot + start.to_bytes(4) + len(record).to_bytes(3))
        start += len(record)
    index = b"".join(rows)
    with suppress(OSError), open(_PATH, "xb") as written:
        written.writelines([len(index).to_bytes(3), _checksum(b"", index), index, *records.values()])


@cache
def _opened() -> tuple[FileIO | None, bytes]:
    with suppress(OSError):
        file = FileIO(os.open(_PATH, os.O_RDONLY), closefd=False)  # For as long as the process runs.
        return file, _index_of(file)
    return None, b""


def _index_of(file: FileIO) -> bytes:
    head = file.read(7)
    index = file.read(int.from_bytes(head[:3]))
    return index if _checksum(b"", index) == head[3:] else b""


def _record_at(file: FileIO, index: bytes, at: int) -> bytes:
    """If another thread seeks meanwhile, the checksum shows it."""
    file.seek(int.from_bytes(index[at + _SLOT : at + _SLOT + 4]))
    return file.read(int.from_bytes(index[at + _SLOT + 4 : at + _ROW]))


def _place_of(name: object) -> tuple[bytes, bytes]:
    key = ascii(name).encode()
    return key, (crc32(key) << 32 | adler32(key)).to_bytes(_SLOT)


def _checksum(key: bytes, code: bytes) -> bytes:
    return crc32(code, crc32(key[::-1])).to_bytes(4)  # Reversed, to tell apart keys with one slot.
