"""What Claude Code loads by itself at the start of a session, and what it cuts off."""

from collections.abc import Iterable, Iterator

from tasuki.base.problems import Problem
from tasuki.clients.claude import CLAUDE
from tasuki.clients.claude.note_files import INDEX
from tasuki.lessons.index import first_line_lost, too_long
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_index
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import real_path


def entries_to_tell(workspace: Workspace, client: str | None) -> list[Entry]:
    """The notes' entries that the client does not load itself. An unnamed client may be Claude Code."""
    documents = read_files(workspace, workspace.note_files()).documents
    loaded: set[Entry] = set()
    for index in _loaded_index(workspace, documents) if client in (None, CLAUDE.name) else ():
        lost = first_line_lost(index.text)
        loaded.update(entry for entry in index.entries if lost is None or entry.line < lost)
    return [entry for document in documents for entry in document.entries if entry not in loaded]


def cut_off_indexes(workspace: Workspace, documents: Iterable[Document]) -> list[Problem]:
    return [problem for index in _loaded_index(workspace, documents) if (problem := too_long(index))]


def _loaded_index(workspace: Workspace, documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        if is_index(document.page) and real_path(document.path) == real_path(workspace.auto_memory / INDEX):
            yield document
