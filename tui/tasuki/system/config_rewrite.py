"""What connecting tasuki to another program changes in that program's own files."""

import os
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal, file_refusal
from tasuki.system.atomic_write import replacing


class Rewrite(NamedTuple):
    path: Path
    old: str
    new: str

    def diff(self) -> str:
        old, new = self.old.splitlines(), self.new.splitlines()
        lines = unified_diff(old, new, str(self.path), str(self.path), n=0, lineterm="")
        return "".join(f"{line}\n" for line in lines)

    def write(self) -> None:
        """Whole or not at all, and only over the text that was shown. `NAME.lock` is git's own lock."""
        real = Path(os.path.realpath(self.path))
        lock = real.with_name(f"{real.name}.lock")
        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            with replacing(real, draft=lock, mode=0o666, durable=True) as file:
                if read_settings(real) != self.old:
                    raise Refusal("store.conflict", file=self.path)
                file.write(self.new.encode(errors="surrogateescape"))
        except OSError as error:
            raise file_refusal(error.filename or self.path, error) from None


def read_settings(path: Path) -> str:
    """Empty if there is no such file."""
    return path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""
