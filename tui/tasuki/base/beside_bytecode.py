"""What was compiled from the installed code, saved where Python keeps its bytecode. Never a user's text."""

import sys
from contextlib import suppress
from zlib import crc32


def read_compiled(name: object) -> bytes | None:
    key, path = _place_of(name)
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        checksum, code = file.read(4), file.readall()
        if checksum == _checksum(key, code):
            return code
    return None


def save_compiled(name: object, code: bytes) -> None:
    """Only where Python has put bytecode. Whoever reads a half-written copy sees a wrong checksum."""
    key, path = _place_of(name)
    with suppress(OSError), open(path, "wb") as file:
        file.write(_checksum(key, code) + code)


def _place_of(name: object) -> tuple[bytes, str]:
    key = ascii((sys.version, name)).encode()
    return key, f"{__spec__.cached}.{crc32(key):08x}"


def _checksum(key: bytes, code: bytes) -> bytes:
    return crc32(code, crc32(key[::-1])).to_bytes(4)  # Reversed, to tell apart keys with one file name.
