"""Hashes, such as the name by which the journal and the change list know a version of a file."""

from collections import deque

from stringzilla import sha256  # type: ignore[import-not-found]

from tasuki.base.short_command import once_per_command


def sha256_hex(data: bytes) -> str:
    """As quick as hashlib's, which would first load OpenSSL into every command."""
    return bytes.hex(sha256(data))


def digest(data: bytes | None) -> str | None:
    if data is None:
        return None
    # A write asks about each version of a file several times, and comparing is far quicker than hashing.
    known = _digests_of_size(len(data))
    if not (found := next((its for other, its in known if other == data), None)):
        known.append((data, found := sha256_hex(data)[:32]))
    return found


@once_per_command
def _digests_of_size(_: int) -> deque[tuple[bytes, str]]:
    return deque(maxlen=2)
