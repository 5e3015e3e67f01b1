"""What the screens show: the files as last read."""

from datetime import datetime
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.flags.rules import FlagContext
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.outline import Problem
from tasuki.store.following import follow
from tasuki.store.reading import LoadedFiles, read_files
from tasuki.store.settings import SETTINGS_FILE
from tasuki.store.workspace import Workspace


class WorkspaceSnapshot(NamedTuple):
    live: LoadedFiles
    archives: LoadedFiles
    """Read only while searching."""
    flag_context: FlagContext
    now: datetime

    def document_of(self, entry: Entry) -> Document | None:
        return next(
            (d for d in self.live.documents + self.archives.documents if d.path == entry.page.path), None
        )

    def follow(self, entry: Entry) -> Entry | None:
        """The same entry in this version of its file. None if it is gone, or cannot be told from a twin."""
        document = self.document_of(entry)
        return follow(document, entry) if document else None


def read_snapshot(workspace: Workspace, *, archives: bool) -> WorkspaceSnapshot:
    problems = []
    try:
        workspace.reload_settings()
    except Refusal as refusal:
        problems.append(Problem(SETTINGS_FILE, None, "settings", str(refusal)))
    live = read_files(workspace, workspace.live_files())
    live.unreadable.extend(problems)
    return WorkspaceSnapshot(
        live,
        read_files(workspace, workspace.archive_files() if archives else ()),
        workspace.flag_context(),
        clock.now(),
    )
