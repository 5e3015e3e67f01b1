"""What the screens show: the files as last read."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.problems import Problem
from tasuki.flags.badges import Badge
from tasuki.flags.context import FlagContext
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.following import follow
from tasuki.store.reading import LoadedFiles, read_files, read_others, tell_namesakes_apart
from tasuki.store.settings import SETTINGS_FILE
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.flags import badge_of
from tasuki.workflows.file_groups import FileGroup, file_groups, weighty_badge

if TYPE_CHECKING:
    from tasuki.evidence.flags import EvidenceTable
    from tasuki.evidence.model import Evidence


class WorkspaceSnapshot(NamedTuple):
    live: LoadedFiles
    archives: LoadedFiles
    """Read only while searching."""
    flag_context: FlagContext
    now: datetime
    others: LoadedFiles
    """The files that are not the workspace's own."""
    groups: list[FileGroup]
    """The same files, as the desk folds them."""
    evidence: "EvidenceTable | None" = None
    """It arrives after the first paint."""

    @property
    def documents(self) -> list[Document]:
        return self.live.documents + self.others.documents + self.archives.documents

    def evidence_of(self, entry: Entry) -> "Evidence | None":
        return self.evidence.of(entry) if self.evidence else None

    def badge_of(self, entry: Entry) -> Badge | None:
        badge = badge_of(entry, self.flag_context)
        if badge in (None, Badge.ON_HOLD) or any(entry.page.path == one.path for one in self.live.documents):
            return badge
        return weighty_badge(entry, self.flag_context)

    def document_of(self, entry: Entry) -> Document | None:
        return next((document for document in self.documents if document.path == entry.page.path), None)

    def follow(self, entry: Entry) -> Entry | None:
        """The same entry in this version of its file. None if it is gone, or cannot be told from a twin."""
        document = self.document_of(entry)
        return follow(document, entry) if document else None


def read_snapshot(workspace: Workspace, *, archives: bool, is_first: bool = False) -> WorkspaceSnapshot:
    """The first paint does not wait for the other files, if the live ones have something to show."""
    problems = []
    try:
        workspace.reload_settings()
    except Refusal as refusal:
        problems.append(Problem(SETTINGS_FILE, None, "settings", str(refusal)))
    live = read_files(workspace, workspace.live_files())
    live.unreadable.extend(problems)
    can_wait = is_first and any(entry.status == OPEN for one in live.documents for entry in one.entries)
    others = read_files(workspace, ()) if can_wait else read_others(workspace)
    if others.documents:
        tell_namesakes_apart(live.documents + others.documents)
    return WorkspaceSnapshot(
        live,
        read_files(workspace, workspace.archive_files() if archives else ()),
        workspace.flag_context(),
        clock.now(),
        others,
        file_groups(workspace, others.documents),
    )
