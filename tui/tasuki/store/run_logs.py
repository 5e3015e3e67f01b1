"""The patrol's logs, which hold whatever a client printed."""

import os
from contextlib import suppress
from pathlib import Path

from tasuki.base.secrets import find_secrets
from tasuki.store.layout import names_in
from tasuki.system.user_files import workspace_state


def logs_folder(root: Path) -> Path:
    return workspace_state(root, "logs")


def mask_logs(root: Path, since: float = 0) -> None:
    """Blot out the secrets in the logs that were written after `since`."""
    folder = logs_folder(root)
    for name in names_in(folder):
        with suppress(OSError):
            if os.path.getmtime(folder / name) >= since:
                _mask_in_place(folder / name)


def _mask_in_place(log: Path) -> None:
    """Byte for byte, since a client may still be appending."""
    with open(log, "r+b") as file:
        text = file.read().decode(errors="surrogateescape")
        offset = position = 0
        for secret in find_secrets(text):
            offset += len(text[position : secret.start].encode(errors="surrogateescape"))
            position = secret.start
            file.seek(offset)
            file.write(b"*" * len(text[secret.start : secret.end].encode(errors="surrogateescape")))
