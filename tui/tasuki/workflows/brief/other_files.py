"""The brief's one line for each file that is not the workspace's own, or that may hold unseen work."""

from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.flags.kinds import FlagKind
from tasuki.flags.rules import FlagContext
from tasuki.markdown.document import Document
from tasuki.store.file_origins import FileOrigin
from tasuki.store.workspace import Workspace
from tasuki.workflows.file_groups import file_groups, lists_in_doubt, weighty_flags


class FileLine(NamedTuple):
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


def file_lines(
    workspace: Workspace, own: list[Document], others: list[Document], flag_context: FlagContext
) -> list[FileLine]:
    """Those with something due first. Unclassified lists are named only where nothing is open."""
    is_in_doubt = bool(lists_in_doubt(own + others))
    # The brief lists auto-memory's entries themselves, and those of other worktrees.
    others = [one for one in others if not one.page.worktree]
    others = [one for one in others if workspace.file_origin(one.path) is not FileOrigin.AUTO_MEMORY]
    lines = []
    for group in file_groups(workspace, own + others if is_in_doubt else others):
        entries = group.open_entries
        flags = [weighty_flags(entry, flag_context) for entry in entries]
        due = sum(any(flag.kind.row.brief_group == "due" for flag in some) for some in flags)
        done = sum(flag.kind is FlagKind.LOOKS_DONE for some in flags for flag in some)
        if entries or (is_in_doubt and group.unclassified_count):
            unclassified = 0 if entries else group.unclassified_count
            lines.append(FileLine(group.name, len(entries), due, unclassified, done))
    return sorted(lines, key=lambda line: not line.due)
