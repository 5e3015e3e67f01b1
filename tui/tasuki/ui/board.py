"""What the screens show: the files as last read, what is new in them, and what is wrong with them."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.flags import Calendar
from tasuki.markdown.outline import Problem
from tasuki.store.settings import SETTINGS_FILE
from tasuki.store.workspace import Workspace
from tasuki.workflows.desk import Shelf, read_files
from tasuki.workflows.following import follow

Mark = Literal["new", "changed"]


class Board(NamedTuple):
    live: Shelf
    archives: Shelf
    """Read only while searching."""
    calendar: Calendar
    now: datetime

    def document_of(self, entry: Entry) -> Document | None:
        return next(
            (d for d in self.live.documents + self.archives.documents if d.path == entry.page.path), None
        )

    def follow(self, entry: Entry) -> Entry | None:
        """The same entry in this version of its file. None if it is gone, or cannot be told from a twin."""
        document = self.document_of(entry)
        return follow(document, entry) if document else None


def read_board(workspace: Workspace, *, archives: bool) -> Board:
    problems = []
    try:
        workspace.reload_settings()
    except Refusal as refusal:
        problems.append(Problem(SETTINGS_FILE, None, "settings", str(refusal)))
    live = read_files(workspace, workspace.live_files())
    live.unreadable.extend(problems)
    return Board(
        live,
        read_files(workspace, workspace.archive_files() if archives else ()),
        workspace.calendar(),
        clock.now(),
    )


class Unseen:
    """The entries that someone else has added or changed, until the cursor visits them."""

    def __init__(self, board: Board) -> None:
        self._last: dict[Path, Document] = {}
        self._marks: dict[tuple[Path, str], Mark] = {}
        self.adopt(board)

    def adopt(self, board: Board) -> None:
        """What a workspace holds when it is first opened is not news."""
        for document in board.live.documents:
            self._last.setdefault(document.path, document)

    def compare(self, board: Board, ours: Collection[str]) -> None:
        for document in board.live.documents:
            before, self._last[document.path] = self._last.get(document.path), document
            if before is document:
                continue
            for entry in document.changed_since(before):
                if entry.id not in ours:
                    is_known = before is not None and entry.head.key in before.by_key
                    self._marks.setdefault((document.path, entry.id), "changed" if is_known else "new")

    def mark_of(self, entry: Entry) -> Mark | None:
        return self._marks.get((entry.page.path, entry.id))

    def see(self, entry: Entry) -> None:
        self._marks.pop((entry.page.path, entry.id), None)
