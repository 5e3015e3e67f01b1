"""The brief's one line for each file that is not the workspace's own, or that may hold unseen work."""

from collections.abc import Iterable
from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.evidence.deadline import Deadline
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.document import Document
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.workspace import Workspace
from tasuki.workflows.file_groups import file_groups, weighty_flags
from tasuki.workflows.unread_files import Reader, read_wanted


class FileLine(NamedTuple):
    place: str
    """The path of the file, or of the folder that it is counted with."""
    name: str
    open: int
    due: int
    unclassified: int
    looks_done: int

    def __str__(self) -> str:
        if not self.open:
            return f"{self.name}: {t('desk.count_unclassified', count=self.unclassified)}"
        due = t("discovery.brief_due", count=self.due) if self.due else ""
        done = t("findings.brief_done", count=self.looks_done) if self.looks_done else ""
        return f"{self.name}: {t('desk.count_open', count=self.open)}{due}{done}"


class OtherFiles:
    """Of many discovered files, those that only add to a count are not parsed again."""

    def __init__(
        self, workspace: Workspace, own: list[Document], flag_context: FlagContext, deadline: Deadline
    ) -> None:
        self._workspace, self._own = workspace, own
        reader = Reader("brief", lambda document: self._line_of(document, flag_context))
        self.loaded, self.unread = read_wanted(workspace, own, flag_context, reader, deadline)
        self._kept = {path: FileLine._make(file.summary) for path, file in self.unread.items()}

    def lines(self, flag_context: FlagContext) -> list[FileLine]:
        """Those with something due first. Unclassified lists are named only where nothing is open."""
        documents = self._own + self.loaded.documents
        is_any_open = any(line.open for line in self._kept.values()) or any(
            entry.status == OPEN for document in documents for entry in document.entries
        )
        read = {one.path: one for one in self.loaded.documents if not one.page.worktree}
        lines = [] if is_any_open else [self._line_of(one, flag_context) for one in self._own]
        # The brief lists auto-memory's entries themselves, and those of other worktrees.
        for path in self._workspace.files_from(FileOrigin.DISCOVERED):
            if line := self._kept.get(path):
                lines.append(line)
            elif path in read:
                lines.append(self._line_of(read[path], flag_context))
        shown = (line for line in _summed(lines) if line.open or (line.unclassified and not is_any_open))
        return sorted(shown, key=lambda line: not line.due)

    def _line_of(self, document: Document, flag_context: FlagContext) -> FileLine:
        (group,) = file_groups(self._workspace, [document])
        flags = [weighty_flags(entry, flag_context) for entry in group.open_entries]
        due = sum(any(flag.kind.row.brief_group == "due" for flag in some) for some in flags)
        done = sum(flag.kind is FlagKind.LOOKS_DONE for some in flags for flag in some)
        return FileLine(
            str(group.path), group.name, len(flags), due, 0 if flags else group.unclassified_count, done
        )


def _summed(lines: Iterable[FileLine]) -> list[FileLine]:
    """One for each place."""
    by_place: dict[str, list[FileLine]] = {}
    for line in lines:
        by_place.setdefault(line.place, []).append(line)
    return [
        FileLine(place, some[0].name, *map(sum, zip(*(line[2:] for line in some), strict=True)))
        for place, some in by_place.items()
    ]
