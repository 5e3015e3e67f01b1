"""The rows of a pane: entries, and rows that stand for a file or a list and unfold into its entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tasuki.markdown.entry import Entry
from tasuki.store.file_origins import FileOrigin


class GroupKey(NamedTuple):
    """Names a group row in every version of its file."""

    path: Path
    heading: tuple[str, int] | None = None
    """Its words, and which of the headings with those words it is. None for a whole file or folder."""


@dataclass(frozen=True, eq=False)
class GroupRow:
    key: GroupKey
    label: str
    entries: list[Entry]
    """What it counts: the open entries or, with none, the items that are not classified."""
    is_unclassified: bool
    is_unfolded: bool
    section: Entry | None = None
    """The heading of a list that is not classified."""
    note_count: int = 0
    """For a folder of Claude Code's notes."""
    origin: FileOrigin = FileOrigin.DISCOVERED


Row = Entry | GroupRow
Folds = Mapping[GroupKey, bool]
"""Whether the person has unfolded a group, or folded it."""
