"""Of many discovered files, reading only those that have something to say now."""

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tasuki.base.digests import sha256_hex
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.gather import known_not_done
from tasuki.flags.context import FlagContext
from tasuki.markdown.document import Document
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.reading import LoadedFiles, read_others
from tasuki.store.workspace import Workspace
from tasuki.system.file_table import FileRow
from tasuki.workflows.entries.flag_stamps import FlagStamp, FlagStamps
from tasuki.workflows.review.chosen_steps import chosen_ids


class UnreadFile(NamedTuple):
    plain_ids: list[str]
    stamp: FlagStamp
    digest: str
    has_open: bool
    summary: FileRow
    on_disk: Mapping[str, bool] = {}
    """What its evidence took from the disk."""


class Reader(NamedTuple):
    """What a command wants of the discovered files."""

    table: str
    summary_of: Callable[[Document], FileRow]
    """What may stand for a file until it or the day changes. None if it has to be read."""
    done_since: datetime | None = None
    """A file is read if an entry of it looks done, or does by a commit since this time."""


def read_wanted(
    workspace: Workspace, own: list[Document], flag_context: FlagContext, reader: Reader, deadline: Deadline
) -> tuple[LoadedFiles, dict[Path, UnreadFile]]:
    """The other files that had to be read, and what is kept of the rest."""
    paths = workspace.other_files()
    unread = _kept_files(workspace, workspace.files_from(FileOrigin.DISCOVERED), flag_context, reader)
    at_work = {path: file.digest for path, file in unread.items() if file.has_open}
    not_done = known_not_done(workspace, at_work, deadline, reader.done_since)
    unread = {path: file for path, file in unread.items() if path not in at_work or path in not_done}
    unread |= {path: unread[path]._replace(on_disk=seen) for path, seen in not_done.items() if seen}
    loaded = read_others(workspace, [path for path in paths if path not in unread])
    # An entry that may be named needs its namesakes, for an id of its own.
    named = chosen_ids().union(*(one.by_plain_id for one in own + loaded.documents))
    apart = {path: file for path, file in unread.items() if named.isdisjoint(file.plain_ids)}
    if len(apart) < len(unread):
        loaded = read_others(workspace, [path for path in paths if path not in apart])
    return loaded, apart


def _kept_files(
    workspace: Workspace, paths: list[Path], flag_context: FlagContext, reader: Reader
) -> dict[Path, UnreadFile]:
    if not workspace.is_worth_a_table(paths):
        return {}
    stamps = FlagStamps(flag_context)

    def derive(file: str) -> UnreadFile | None:
        if not (document := workspace.read_for_table(Path(file))) or not (stamp := stamps.of(document)):
            return None
        # A note may be outdated though it is no task.
        if document.page.role == "note" or (summary := reader.summary_of(document)) is None:
            return None
        digest = sha256_hex(document.source.data)
        has_open = any(entry.status == OPEN for entry in document.entries)
        return UnreadFile([*document.by_plain_id], stamp, digest, has_open, summary)

    rows = workspace.table(reader.table, stamps.basis).rows(
        map(str, paths), derive, lambda _, row: stamps.holds(row[1], row[0])
    )
    return {path: UnreadFile(*row) for path in paths if (row := rows[str(path)])}
