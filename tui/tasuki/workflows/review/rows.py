"""What a review is made of, and what each of its checks is given."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tasuki.base.clock import add_working_days
from tasuki.base.messages import MessageKey
from tasuki.base.text import short_hash
from tasuki.evidence.flags import EvidenceTable
from tasuki.evidence.model import Evidence
from tasuki.flags.context import FlagContext
from tasuki.markdown.entry import Entry
from tasuki.store.reading import LoadedFiles
from tasuki.store.settings import real_place
from tasuki.store.workspace import Workspace
from tasuki.system.moved_folders import follow_move

Fix = str
"""What can be done about a row without leaving the review: a name in `ui.review.fixes.FIXES`."""


class RowKind(NamedTuple):
    name: str
    heading: MessageKey
    badge: MessageKey
    """The word that starts its rows."""
    rank: int
    """Its place on the screen."""
    blocks: bool = True
    """Whether such a row keeps the day from being clear. The others only inform."""


class ReviewRow(NamedTuple):
    kind: RowKind
    workspace: Workspace
    title: str
    reason: str = ""
    entry: Entry | None = None
    """The entry to fix or jump to."""
    path: Path | None = None
    """Without an entry: the file or folder that the row is about."""
    line: int | None = None
    fixes: tuple[Fix, ...] = ()
    """The likeliest first."""
    items: tuple[str, ...] = ()
    """The files or commits behind the row."""
    facts: tuple[str, ...] = ("",)
    """What an acknowledgement covers, untranslated. A new fact brings the row back."""
    name: str = ""
    """Tells apart rows of one kind about one place."""
    subject: object = None
    """What its fixes work on, if that is no entry or file."""
    acknowledged: bool = False
    evidence: Evidence | None = None
    """That of its entry."""

    @property
    def key(self) -> str:
        """The same from one review to the next, whichever workspace it is started in."""
        place = self.entry.page.path if self.entry else self.path or self.workspace.root
        return stable_key(
            self.kind.name, self.workspace.root, place, self.entry.id if self.entry else "", self.name
        )

    @property
    def is_open(self) -> bool:
        return self.kind.blocks and not self.acknowledged


def stable_key(kind: str, root: Path, place: Path, entry_id: str, name: str) -> str:
    return short_hash(kind, _stable_place(root, place), entry_id, name)[:8]


@lru_cache(maxsize=1 << 14)  # It asks the disk, and all the rows of a file share it.
def _stable_place(root: Path, place: Path) -> str:
    real, now = real_place(place), real_place(root)
    return str(_first_place(root) / real.relative_to(now) if real.is_relative_to(now) else real)


@cache
def _first_place(root: Path) -> Path:
    """Where the workspace was before any move, so that a row keeps its key and its acknowledgement."""
    return Path(next(iter(follow_move(root)), real_place(root)))


class WorkspaceDay(NamedTuple):
    """One workspace, today."""

    workspace: Workspace
    loaded: LoadedFiles
    flag_context: FlagContext
    workspaces: list[Workspace]
    """All that the review covers."""
    visited: set[tuple[str, Path]]
    others: LoadedFiles
    """The files that are not its own, of which only what is flagged counts."""
    evidence: EvidenceTable = EvidenceTable({})
    has_unread_work: bool = False
    """Whether something is open in a file that had no row to give, and so is not among the `others`."""

    @property
    def next_working_day(self) -> date:
        return add_working_days(self.flag_context.today, 1, self.flag_context.holidays)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.flag_context.today, datetime.min.time()).astimezone()

    def is_first_at(self, check: str, place: Path) -> bool:
        """Workspaces share vaults and repositories, which a check should look at once."""
        visit = (check, real_place(place))
        first = visit not in self.visited
        self.visited.add(visit)
        return first


ReviewCheck = Callable[[WorkspaceDay], Iterable[ReviewRow]]

FAILED = RowKind("failed", "review.failed", "review.badge_problem", 90)
