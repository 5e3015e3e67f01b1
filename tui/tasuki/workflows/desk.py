"""What is on the desk: the live files' entries, their flags and the files' problems."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.ledger.cases import case_flags
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.flags import Calendar, Flag, secret_flags
from tasuki.markdown.outline import Problem
from tasuki.markdown.status import OPEN
from tasuki.memory.flags import memory_flags
from tasuki.store.workspace import Workspace

# Most urgent first.
FLAG_ORDER = (
    "secret", "overdue", "due", "gate", "gate-unnamed", "unknown-state", "attention", "interrupted",
    "stalled", "reply", "stale", "incomplete", "later",
)  # fmt: skip
_RANKS = {name: rank for rank, name in enumerate(FLAG_ORDER)}


class Shelf(NamedTuple):
    """Some files, read."""

    documents: list[Document]
    unreadable: list[Problem]

    @property
    def entries(self) -> list[Entry]:
        return [entry for document in self.documents for entry in document.entries]

    @property
    def problems(self) -> list[Problem]:
        return self.unreadable + [problem for document in self.documents for problem in document.problems]


def read_files(workspace: Workspace, paths: Iterable[Path]) -> Shelf:
    """A file that cannot be read is a problem, and the others still work."""
    shelf = Shelf([], [])
    for path in paths:
        try:
            shelf.documents.append(workspace.read(path))
        except Refusal as refusal:
            shelf.unreadable.append(
                Problem(workspace.name_of(path), None, refusal.key.partition(".")[2], str(refusal))
            )
    return shelf


def in_ledger(entry: Entry) -> bool:
    return entry.page.role == "ledger" or entry.is_case


def flags_of(entry: Entry, calendar: Calendar) -> list[Flag]:
    """Most urgent first."""
    flags = secret_flags(entry)
    if entry.status == OPEN:
        flags += case_flags(entry, calendar) if entry.is_case else memory_flags(entry, calendar)
    if len(flags) > 1:
        flags.sort(key=lambda flag: _RANKS[flag.name])
    return flags
