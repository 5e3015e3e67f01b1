"""Displaced copies: the hidden file that a swap writes, which afterwards holds the version it displaced.

A writer may have opened the old file just before the swap and write to it just after. So a copy
is kept, with a note beside the journal, until a later command finds it unchanged.
"""

import json
import os
import time
from binascii import a2b_base64
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from stat import S_ISREG
from typing import Any, NamedTuple

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.store.journal.records import Journal, write_json
from tasuki.store.workspace import absolute
from tasuki.store.write_guard import writable
from tasuki.system.folder_contents import names_in

_NOTE_NAME = lazy(r"[0-9a-f]{12}\.spare")


class DisplacedNote(NamedTuple):
    path: str
    made: float
    inode: int = 0
    """Of the file that we wrote. While the copy has it, the swap has not happened."""
    base: str | None = None
    size: int = 0
    """Digest and size of the version that our result was made from."""
    result: str | None = None
    rewriting: Sequence[str] = ()
    """While the file itself is being written into: its bytes before and after, in base 64."""
    verified: Sequence[int] = ()
    """The copy's size and mtime when it was last found to hold `base`."""
    held: bool = False
    """Whether leases kept writers out."""
    is_clean: bool = False
    """Whether it has been searched for secrets, and holds none."""


class DisplacedCopy:
    def __init__(self, journal: Journal, token: str, note: DisplacedNote, folder: Path, real: Path) -> None:
        """`real` is what `writable` gives for the note's path."""
        self.journal = journal
        self.token = token
        self.note = note
        self.real = real
        self._folder = folder
        # As text, since every write looks in these places for each copy that is kept.
        self._in_journal = f"{folder}{os.sep}{token}.old"
        self._beside = os.path.join(os.path.dirname(real), f".tasuki-{token}.tmp")

    @classmethod
    def new(cls, journal: Journal, path: Path) -> "DisplacedCopy":
        note = DisplacedNote(journal.workspace.name_of(path), time.time())
        real = _real_file(journal, note.path)
        copy = cls(journal, os.urandom(6).hex(), note, journal.folder_for([path]), real)
        copy.update()
        return copy

    @property
    def path(self) -> Path:
        return absolute(self.journal.workspace.root / self.note.path)

    @property
    def beside(self) -> Path:
        return Path(self._beside)

    def update(self, **changes: Any) -> None:
        note = self.note._replace(**changes)
        write_json(self._folder / f"{self.token}.spare", note._asdict(), durable=bool(note.rewriting))
        self.note = note

    def made_from(self, base: bytes | None, result: bytes | None, **changes: Any) -> None:
        self.update(base=digest(base), size=len(base or b""), result=digest(result), **changes)

    def move_to_journal(self) -> None:
        """Out of the user's folder, where the file system allows."""
        with suppress(OSError):
            if (place := self.find()) and place != self._in_journal:
                os.rename(place, self._in_journal)
                if os.stat(self._in_journal).st_nlink == 1:  # Another name for it keeps its mode.
                    os.chmod(self._in_journal, 0o600)

    def _places(self) -> tuple[str, ...]:
        return self._in_journal, self._beside, self._beside + "~"

    def find(self) -> str | None:
        return self._found()[0]

    def _found(self) -> tuple[str | None, int]:
        """With its inode. A link does not count."""
        for place in self._places():
            with suppress(OSError):
                if S_ISREG((status := os.lstat(place)).st_mode):
                    return place, status.st_ino
        return None, 0

    def displaced(self) -> Path | None:
        """The version that the swap took out, if the swap happened."""
        place, inode = self._found()
        return Path(place) if place and self.note.base and inode != self.note.inode else None

    def discard(self) -> None:
        for place in (*reversed(self._places()), f"{self._folder}{os.sep}{self.token}.spare"):
            Path(place).unlink(missing_ok=True)


def _real_file(journal: Journal, name: str) -> Path:
    return writable(journal.workspace, absolute(journal.workspace.root / name))


def _read_note(path: str) -> DisplacedNote:
    with open(path, "rb", buffering=0) as file:
        note = DisplacedNote(**json.load(file))
    if note.rewriting:
        _old, _new = map(a2b_base64, note.rewriting)  # A damaged note fails here, and is passed over.
    return note._replace(made=float(note.made), size=int(note.size))


def _drop_if_abandoned(journal: Journal, stem: str, note: DisplacedNote) -> None:
    """No command may write in a worktree that was removed, so none would ever drop or search its copy."""
    old = Path(f"{stem}.old")
    if (journal.workspace.root / note.path).parent.exists() or old.is_symlink() or not old.is_file():
        return
    if digest(old.read_bytes()) == note.base:
        old.unlink()
        os.unlink(f"{stem}.spare")


def displaced_copies(journal: Journal, *, tidy: bool = False) -> list[DisplacedCopy]:
    """Oldest first. `tidy` needs the lock."""
    copies, real_file = [], cache(partial(_real_file, journal))
    for folder in (journal.folder, journal.private_folder):
        for name in filter(_NOTE_NAME().fullmatch, names_in(folder)):
            # A note may be gone by now, or name a file that this command is not allowed to write.
            with suppress(OSError, ValueError, TypeError):
                note = _read_note(f"{folder}{os.sep}{name}")
                try:
                    copies.append(DisplacedCopy(journal, name[:12], note, folder, real_file(note.path)))
                except Refusal:
                    if tidy and not note.rewriting:
                        _drop_if_abandoned(journal, f"{folder}{os.sep}{name[:12]}", note)
    return sorted(copies, key=lambda copy: copy.note.made)
