"""The name by which a version of a file is known in the journal and the change list."""

from hashlib import sha256


def digest(data: bytes | None) -> str | None:
    return None if data is None else sha256(data).hexdigest()[:32]
