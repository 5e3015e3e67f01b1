"""The brief's one line for each file that is not the workspace's own, or that may hold unseen work."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.gather import known_not_done
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.document import Document
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.reading import LoadedFiles, read_others
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.flag_stamps import FlagStamp, FlagStamps
from tasuki.workflows.file_groups import file_groups, weighty_flags
from tasuki.workflows.review.chosen_steps import chosen_ids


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


class _KeptFile(NamedTuple):
    plain_ids: list[str]
    stamp: FlagStamp
    digest: str
    line: FileLine
    """Without evidence."""


class OtherFiles:
    """Of many discovered files, those that only add to a count are not parsed again."""

    def __init__(
        self, workspace: Workspace, own: list[Document], flag_context: FlagContext, deadline: Deadline
    ) -> None:
        self._workspace, self._own = workspace, own
        self._paths = workspace.other_files()
        # The brief lists auto-memory's entries themselves, and those of other worktrees.
        self._counted = [p for p in self._paths if workspace.file_origin(p) is not FileOrigin.AUTO_MEMORY]
        self._kept = self._kept_files(flag_context, deadline)
        self.loaded = self._read()
        """The files that had to be read."""
        # An entry that the brief may name needs its namesakes, for an id of its own.
        named = chosen_ids().union(*(one.by_plain_id for one in own + self.loaded.documents))
        apart = {path: file for path, file in self._kept.items() if named.isdisjoint(file.plain_ids)}
        if len(apart) < len(self._kept):
            self._kept = apart
            self.loaded = self._read()

    def _read(self) -> LoadedFiles:
        return read_others(self._workspace, [path for path in self._paths if path not in self._kept])

    def _kept_files(self, flag_context: FlagContext, deadline: Deadline) -> dict[Path, _KeptFile]:
        workspace, stamps = self._workspace, FlagStamps(flag_context)
        if not workspace.is_worth_a_table(self._counted):
            return {}

        def derive(file: str) -> _KeptFile | None:
            if not (document := workspace.read_for_table(Path(file))) or not (stamp := stamps.of(document)):
                return None
            if document.page.role == "note":  # The brief may warn of it.
                return None
            digest = sha256(document.source.data).hexdigest()
            return _KeptFile([*document.by_plain_id], stamp, digest, self._line_of(document, flag_context))

        rows = workspace.table("brief", stamps.basis).rows(
            map(str, self._counted), derive, lambda _, row: stamps.holds(row[1], row[0])
        )
        kept = {
            path: _KeptFile(row[0], row[1], row[2], FileLine._make(row[3]))
            for path in self._counted
            if (row := rows[str(path)])
        }
        at_work = {path: file.digest for path, file in kept.items() if file.line.open}
        to_ask = at_work.keys() - known_not_done(workspace, at_work, deadline)
        return {path: file for path, file in kept.items() if path not in to_ask}

    def lines(self, flag_context: FlagContext) -> list[FileLine]:
        """Those with something due first. Unclassified lists are named only where nothing is open."""
        documents = self._own + self.loaded.documents
        is_any_open = any(file.line.open for file in self._kept.values()) or any(
            entry.status == OPEN for document in documents for entry in document.entries
        )
        read = {one.path: one for one in self.loaded.documents if not one.page.worktree}
        lines = [] if is_any_open else [self._line_of(one, flag_context) for one in self._own]
        for path in self._counted:
            if file := self._kept.get(path):
                lines.append(file.line)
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
