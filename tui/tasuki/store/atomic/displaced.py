"""Displaced copies: the hidden file that a swap writes, which afterwards holds the version it displaced.

A writer may have opened the old file just before the swap and write to it just after. So a copy
is kept, with a note beside the journal, until a later command finds it unchanged.
"""

import json
import os
import time
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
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
    def __init__(self, journal: Journal, token: str, note: DisplacedNote, folder: Path) -> None:
        self.journal = journal
        self.token = token
        self.note = note
        self.path = absolute(journal.workspace.root / note.path)
        self.real = writable(journal.workspace, self.path)
        self.beside = self.real.with_name(f".tasuki-{token}.tmp")
        self._folder = folder
        self.in_journal = self._folder / f"{token}.old"

    @classmethod
    def new(cls, journal: Journal, path: Path) -> "DisplacedCopy":
        note = DisplacedNote(journal.workspace.name_of(path), time.time())
        copy = cls(journal, os.urandom(6).hex(), note, journal.folder_for([path]))
        copy.update()
        return copy

    @classmethod
    def load(cls, journal: Journal, folder: Path, token: str) -> "DisplacedCopy":
        note = DisplacedNote(**json.loads((folder / f"{token}.spare").read_bytes()))
        if note.rewriting:
            _old, _new = map(b64decode, note.rewriting)  # A damaged note fails here, and is passed over.
        return cls(journal, token, note._replace(made=float(note.made), size=int(note.size)), folder)

    def update(self, **changes: Any) -> None:
        note = self.note._replace(**changes)
        write_json(self._folder / f"{self.token}.spare", note._asdict(), durable=bool(note.rewriting))
        self.note = note

    def made_from(self, base: bytes | None, result: bytes | None, **changes: Any) -> None:
        self.update(base=digest(base), size=len(base or b""), result=digest(result), **changes)

    def move_to_journal(self) -> None:
        """Out of the user's folder, where the file system allows."""
        with suppress(OSError):
            if (place := self.find()) and place != self.in_journal:
                place.rename(self.in_journal)
                if self.in_journal.stat().st_nlink == 1:  # Another name for it keeps its mode.
                    self.in_journal.chmod(0o600)

    def _places(self) -> tuple[Path, ...]:
        return self.in_journal, self.beside, self.beside.with_name(self.beside.name + "~")

    def find(self) -> Path | None:
        return next((place for place in self._places() if place.is_file() and not place.is_symlink()), None)

    def displaced(self) -> Path | None:
        """The version that the swap took out, if the swap happened."""
        place = self.find()
        return place if place and self.note.base and place.stat().st_ino != self.note.inode else None

    def discard(self) -> None:
        for place in (*reversed(self._places()), self._folder / f"{self.token}.spare"):
            place.unlink(missing_ok=True)


def displaced_copies(journal: Journal) -> list[DisplacedCopy]:
    """Oldest first."""
    copies = []
    for folder in (journal.folder, journal.private_folder):
        for name in filter(_NOTE_NAME().fullmatch, names_in(folder)):
            # A note may be gone by now, or name a file that this command is not allowed to write.
            with suppress(OSError, ValueError, TypeError, Refusal):
                copies.append(DisplacedCopy.load(journal, folder, name[:12]))
    return sorted(copies, key=lambda copy: copy.note.made)
