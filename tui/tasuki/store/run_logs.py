"""The patrol's logs, which hold whatever a client printed."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tasuki.base.passwords import pattern_of
from tasuki.base.secrets import find_secrets
from tasuki.system.folder_contents import names_in
from tasuki.system.user_files import workspace_state


def logs_folder(root: Path) -> Path:
    return workspace_state(root, "logs")


def mask_logs(root: Path, since: float = 0, words: Collection[str] = ()) -> None:
    """Blot out the secrets, and those `words`, in the logs that were written after `since`."""
    folder = logs_folder(root)
    for name in names_in(folder):
        with suppress(OSError):
            if os.path.getmtime(folder / name) >= since:
                _mask_in_place(folder / name, words)


def _mask_in_place(log: Path, words: Collection[str]) -> None:
    """Byte for byte, since a client may still be appending."""
    with open(log, "r+b") as file:
        text = file.read().decode(errors="surrogateescape")
        offset = position = 0
        spans = [found.span() for word in words for found in re.finditer(pattern_of(word), text)]
        for start, end in sorted([*spans, *(secret[:2] for secret in find_secrets(text))]):
            offset += len(text[position:start].encode(errors="surrogateescape"))
            position = start
            file.seek(offset)
            file.write(b"*" * len(text[start:end].encode(errors="surrogateescape")))
