"""Hashes, such as the name by which the journal and the change list know a version of a file."""

from stringzilla import sha256  # type: ignore[import-not-found]


def sha256_hex(data: bytes) -> str:
    """As quick as hashlib's, which would first load OpenSSL into every command."""
    return bytes.hex(sha256(data))


def digest(data: bytes | None) -> str | None:
    return None if data is None else sha256_hex(data)[:32]
