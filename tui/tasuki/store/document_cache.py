"""Reading files into documents, and not again while they stay the same.

The Markdown reader is imported at the first file, since a command may find all that it needs in a table.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base.errors import Refusal, file_refusal
from tasuki.store.atomic.stable_read import STILL_FOR, Busy, looks_cut_short, open_regular, read_stable
from tasuki.store.layout import Layout
from tasuki.system.file_version import FileVersion, settled_version, version_of

if TYPE_CHECKING:
    from tasuki.markdown.document import ByPlainId, Document
    from tasuki.markdown.entry import Overrides, Page, Role
    from tasuki.system.file_table import FileTable

MANY_FILES = 24
_MANY_BYTES = 100_000


class DocumentCache(ABC):
    """The part of a `Workspace` that reads. The workspace says what each file is."""

    layout: Layout

    def __init__(self) -> None:
        self._documents: dict[Path, Document] = {}
        self._read_at: dict[Path, tuple[FileVersion, Document]] = {}

    @abstractmethod
    def role_of(self, path: Path) -> Role: ...

    @abstractmethod
    def overrides_of(self, path: Path) -> Overrides: ...

    @abstractmethod
    def table(self, name: str, basis: object = None) -> FileTable: ...

    def _forget_all(self) -> None:
        self._documents, self._read_at = {}, {}

    def _forget_overridden(self) -> None:
        for path, document in list(self._documents.items()):
            if document.page.overrides != self.overrides_of(path):
                del self._documents[path]
                self._read_at.pop(path, None)

    def name_of(self, path: Path) -> str:
        return self.layout.name_of(path)

    def read(self, path: Path) -> Document:
        """For looking at. A writer that keeps the file open for long does not hold this up."""
        version, known = settled_version(path), self._read_at.get(path)
        if known and known[0] == version:
            return known[1]
        try:
            data = self.read_bytes(path, STILL_FOR)
        except Busy:
            data, version = self._read_regardless(path), None
        if data is None:
            raise Refusal("file.missing", file=self.name_of(path))
        document = self.parse(path, data)
        if version:
            self._read_at[path] = version, document
        else:
            self._read_at.pop(path, None)
        return document

    def _read_regardless(self, path: Path) -> bytes:
        try:
            with open_regular(path, self.name_of(path)) as file:
                data = file.readall()
        except OSError as error:
            raise file_refusal(self.name_of(path), error) from None
        known = self._documents.get(path)
        return known.source.data if known and looks_cut_short(data, known.source.data) else data

    def read_bytes(self, path: Path, timeout: float) -> bytes | None:
        """A whole version of the file, or None if there is no such file."""
        known = self._documents.get(path)
        try:
            return read_stable(path, self.name_of(path), known.source.data if known else None, timeout)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise file_refusal(self.name_of(path), error) from None

    def parse(self, path: Path, data: bytes) -> Document:
        """The document for these bytes. What the last version shares with them is not read again."""
        known = self._documents.get(path)
        document = self._parse_alone(path, data)
        if document is not known and has_twin_kinds(document):
            self._tell_twins_apart(document)
        return document

    def _parse_alone(self, path: Path, data: bytes) -> Document:
        known = self._documents.get(path)
        if known and known.source.data == data:
            return known
        document = self._documents[path] = self._new_document(path, data, known)
        return document

    def _new_document(self, path: Path, data: bytes, previous: Document | None) -> Document:
        from tasuki.markdown.document import Document
        from tasuki.markdown.source import Source

        source = Source.decode(self.name_of(path), data)
        return Document(path, source, self.role_of(path), previous, self.overrides_of(path))

    def _tell_twins_apart(self, document: Document) -> None:
        """Across a live file and its archives, so that an archived entry's id is not handed on."""
        paths, documents = self.layout.with_archives(document.path), [document]
        kept = self._archived_ids(paths[1:]) if paths[0] == document.path else {}
        documents += filter(
            None, (self._read_alone(p) for p in paths if p != document.path and p not in kept)
        )
        for one in filter(has_twin_kinds, documents):
            relatives = [other.by_plain_id for other in documents if other is not one]
            one.tell_twins_apart(self.name_of(paths[0]), [*relatives, *kept.values()])

    def _read_alone(self, path: Path) -> Document | None:
        with suppress(Refusal):
            if (data := self.read_bytes(path, STILL_FOR)) is not None:
                return self._parse_alone(path, data)
        return None

    def _archived_ids(self, archives: list[Path]) -> dict[Path, ByPlainId]:
        """Of those archives that have not been parsed, and need not be."""
        if not self.is_worth_a_table(archives):
            return {}
        from tasuki.store.archived_ids import ArchivedIds

        def ids_in(file: str) -> list[str] | None:
            document = self._read_alone(Path(file))
            return list(document.by_plain_id) if document else None

        def entries_in(path: Path) -> ByPlainId:
            """Apart from `_documents`, where each has been told from its twins."""
            with suppress(Refusal):
                return self._new_document(path, self.read_bytes(path, STILL_FOR) or b"", None).by_plain_id
            return {}

        rows = self.table("archived-ids").rows(map(str, archives), ids_in)
        unparsed = (path for path in archives if path not in self._documents and rows[str(path)] is not None)
        return {path: ArchivedIds(rows[str(path)], partial(entries_in, path)) for path in unparsed}

    def is_worth_a_table(self, paths: list[Path]) -> bool:
        """A few files are parsed sooner than a table is kept, unless several are large."""
        if len(paths) >= MANY_FILES:
            return True
        sizes = (version.size for path in paths if (version := version_of(path)))
        return sum(sorted(sizes)[:-1]) >= _MANY_BYTES

    def read_for_table(self, path: Path) -> Document | None:
        """None for a file that has a problem to report or a secret, or that is being written."""
        with suppress(Refusal):
            page = (document := self.read(path)).page
            if path in self._read_at and not (page.secrets or page.outline.damage):
                return document
        return None

    def document_of(self, page: Page) -> Document:
        """The document that an entry came from. Any thread may ask, since nothing is kept."""
        from tasuki.markdown.document import Document

        known = self._documents.get(page.path)
        if known and known.page is page:
            return known
        return Document(page.path, page.source, page.role, known, page.overrides)


def has_twin_kinds(document: Document) -> bool:
    """Whether the ids of its entries heed those in its archives."""
    return document.page.role != "note" and any(e.shape != "file" and not e.is_case for e in document.entries)
