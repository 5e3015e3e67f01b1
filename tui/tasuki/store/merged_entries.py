"""What a worktree's file has in common with another branch, as digests that can be kept for each commit."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Role
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.source import Source
from tasuki.markdown.status import DONE
from tasuki.system.commits import commits_changing, remembered, versions_of


def _digest(data: bytes) -> str:
    return sha256_hex(data)[:16]


def file_digest(data: bytes) -> str:
    return _digest(data.replace(b"\r\n", b"\n"))


def _text(entry: Entry) -> str:
    return entry.page.text[entry.start : content_end(entry)].rstrip()


def wording(entry: Entry) -> str:
    """The same for entries that read the same."""
    return _digest(f"{entry.status} {_text(entry)}".encode(errors="replace"))


class CommittedFile(NamedTuple):
    """Its methods refuse if git fails."""

    top: Path
    path: Path
    role: Role

    @property
    def _name(self) -> str:
        return self.path.relative_to(self.top).as_posix()

    def _sources(self, commits: list[str]) -> Iterator[Source]:
        for data in versions_of(self.top, self._name, commits):
            with suppress(Refusal):
                yield Source.decode(self._name, data)

    def digests_at(self, commit: str) -> list[str]:
        """One, or none if the commit lacks the file."""
        versions = versions_of(self.top, self._name, [commit])
        return list(remembered(("file", commit, self._name), lambda: list(map(file_digest, versions))))

    def entries_at(self, commit: str) -> list[tuple[str, str, bool]]:
        """Of each: its wording, its plain id, and whether it was done."""

        def ask() -> list[tuple[str, str, bool]]:
            return [
                (wording(entry), plain, entry.status == DONE)
                for source in self._sources([commit])
                for plain, entries in Document(self.path, source, self.role).by_plain_id.items()
                for entry in entries
            ]

        return list(remembered(("entries", commit, self._name, self.role), ask))

    def taken_over(self, head: str, other: str, at_parting: set[str]) -> list[str]:
        """The wordings at `head` that `other` has had since they parted: a squash leaves no other trace."""
        # Most commits leave the file alone, and then the answer stands.
        if not (later := commits_changing(self.top, self._name, since=head, until=other)):
            return []

        def ask() -> list[str]:
            entries = (
                e for one in self._sources([head]) for e in Document(self.path, one, self.role).entries
            )
            wanted = {key: _text(entry) for entry in entries if (key := wording(entry)) not in at_parting}
            found: list[str] = []
            for source in self._sources(later if wanted else []):
                if any(text in source.text for text in wanted.values()):
                    had = map(wording, Document(self.path, source, self.role).entries)
                    found += [key for key in had if wanted.pop(key, None)]
            return found

        return list(remembered(("taken", head, later, self._name, self.role, sorted(at_parting)), ask))
