"""Splitting what happened to some files into tasuki's own writes, which the journal names, and the rest."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.records import Journal, number_of
from tasuki.store.plan import rebased
from tasuki.system.spelling import real_path


class OwnWrite(NamedTuple):
    record: JournalRecord
    versions: dict[Path, tuple[bytes | None, bytes | None]]
    """Before and after."""

    @property
    def drops_words(self) -> bool:
        hunks = (hunk for change in self.record.changes for hunk in change.hunks)
        return any(not set(hunk.old.split()) <= set(hunk.new.split()) for hunk in hunks)


def own_writes(
    journal: Journal, names: list[str], files: Mapping[Path, tuple[bytes | None, int]]
) -> tuple[list[OwnWrite], dict[Path, bytes | None]]:
    """The writes, oldest first, and what the files would hold without them.

    `files` has each one's present bytes, and the last record that is accounted for.
    """
    contents = {path: data for path, (data, _) in files.items()}
    spellings = {real_path(path): path for path in files} if names else {}
    oldest = min((number for _, number in files.values()), default=0)
    writes = []
    for name in reversed([name for name in names if number_of(name) > oldest]):
        with suppress(Refusal):
            write = OwnWrite(journal.read(name), {})
            writes.append(write)
            for change in write.record.changes[::-1]:
                path = spellings.get(real_path(change.path))
                if path and number_of(name) > files[path][1]:
                    after, inverse = contents[path], change.inverse()
                    if digest(after) != change.after:
                        inverse = rebased(journal.workspace, inverse, after, undoing=True).change
                    contents[path] = None if inverse.after is None else inverse.apply(after)
                    write.versions[path] = contents[path], after
    return [write for write in writes[::-1] if write.versions], contents
