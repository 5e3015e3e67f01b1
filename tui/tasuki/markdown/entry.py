"""An entry, and the page that it stands on."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date, timezone
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.secrets import Secret, find_secrets
from tasuki.base.text import shared_ends
from tasuki.markdown.dates import When, days_of, home_zone, parse_when, parse_yearless
from tasuki.markdown.fields import MEMORY_FIELDS, without_bracket
from tasuki.markdown.headings_above import HeadingsAbove, Lines, names_of
from tasuki.markdown.headline import Headline
from tasuki.markdown.legend import Legend
from tasuki.markdown.outline import Damage, Outline, hide, rescan, scan
from tasuki.markdown.source import Source, line_end, line_start
from tasuki.markdown.status import NONE, Status
from tasuki.markdown.tables import TaskRow

Role = Literal["memory", "ledger", "note", "other"]
"""A note is a file in one of Claude Code's memory folders."""
Shape = Literal["record", "item", "row", "file", "section", "run"]
"""A heading with its subtree, a list item, a table's row, a whole file, a topic, or repeated headings."""
Overrides = Mapping[str, bool]
"""By a heading's words, or `*` for the file: whether the person says that it is open work."""


class WorktreeMark(NamedTuple):
    """Says that a file is not the workspace's own copy."""

    label: str
    folder: Path
    name: str
    """The file's name in that folder."""
    is_stray: bool
    """It stands in for shared memory, and is deleted with its worktree."""
    open_here: frozenset[int]
    """Where those of its entries start that are open in the workspace's own copy."""
    ids_here: frozenset[str]
    """Its entries' plain ids that the workspace has too."""


class Page:
    """One version of one file. Entries point here and nothing points back, so it is freed at once."""

    def __init__(
        self,
        path: Path,
        source: Source,
        role: Role,
        previous: "Page | None" = None,
        overrides: Overrides | None = None,
    ) -> None:
        self.path = path
        self.name = source.name
        self.source = source
        self.text = source.text
        self.role = role
        self.worktree: WorktreeMark | None = None
        self.overrides = overrides or {}
        old = previous.text if previous else ""
        self.changed_from, tail = shared_ends(self.text, old)
        self.changed_until = len(self.text) - tail
        """Outside these two offsets, the text is the previous version's."""
        self.growth = len(self.text) - len(old)
        change = self.changed_from, self.changed_until, self.growth
        self.outline: Outline = rescan(self.text, previous.outline, *change) if previous else scan(self.text)
        self.prose = hide(self.text, self.outline.hidden)
        self.above = HeadingsAbove(self.text, self.prose, self.outline, path.stem)
        self.legend = Legend(self.prose)
        self._secrets: list[Secret] | None = None
        if previous and previous._secrets == []:
            start, end = line_start(self.text, self.changed_from), line_end(self.text, self.changed_until)
            self._secrets = None if find_secrets(self.text[start:end]) else []

    @cached_property
    def zone(self) -> timezone | None:
        """That of its stamps. None where they name none, and the local zone stands in."""
        return home_zone(self.text)

    @property
    def secrets(self) -> list[Secret]:
        if self._secrets is None:
            self._secrets = find_secrets(self.text)
        return self._secrets


class Twin(NamedTuple):
    """What sets an entry apart from others with its title."""

    suffix: str
    copy: tuple[int, int]
    """Among the identical entries under the same headings: which it is, from 0, and how many there are."""


class Ref(NamedTuple):
    """An entry as somebody saw it. A plan finds it again by this, or refuses."""

    path: Path
    id: str
    key: str
    title: str
    text: str
    headings: Lines
    twin: Twin | None


class Entry:
    __slots__ = (
        "_days", "body", "children", "end", "fields", "group", "head", "id", "implied", "is_case",
        "is_step", "level", "own_end", "page", "row", "shape", "stamp", "start", "status", "twin",
    )  # fmt: skip

    def __init__(
        self, page: Page, start: int, body: int, end: int, level: int, head: Headline, fields: dict[str, str]
    ) -> None:
        self.page = page
        self.start = start
        self.body = body
        """Where the first line ends."""
        self.own_end = end
        """Where the first sub-heading starts."""
        self.end = end
        self.level = level
        self.head = head
        self.fields = fields
        self.stamp = head.stamp
        self.shape: Shape = "section"
        self.status: Status = NONE
        self.implied: Status = NONE
        """The status that it would have without any marker or status field."""
        self.children: Sequence[Entry] = ()
        self.group = ""
        """The heading line that it stands under, unless that is the file's title."""
        self.is_case = False
        """A four-field case, whole or not."""
        self.is_step = False
        """A checkbox inside another entry, which is marked done although a box in it is still open."""
        self.row: TaskRow | None = None
        self._days: tuple[date, date] | None = None
        self.id = ""
        self.twin: Twin | None = None

    @property
    def line(self) -> int:
        return self.page.source.line_of(self.start)

    @property
    def title(self) -> str:
        return self.head.title

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def lines_above(self) -> Lines:
        """The headings, caption and bullets that it stands under, outermost first, as they are written."""
        if self.shape == "item":
            return self.page.above.of_item(self.start)
        if self.row:
            return self.page.above.of_row(self.start)
        return self.page.above.of_heading(self.start) if self.level and self.shape != "file" else ()

    @property
    def headings(self) -> Lines:
        """The words of the lines above."""
        return names_of(self.lines_above)

    @property
    def when(self) -> When | None:
        return parse_when(self.stamp, self.page.zone)

    @property
    def days(self) -> tuple[date, date] | None:
        """The date as it is written, and in its file's zone."""
        if self._days is None:
            self._days = days_of(self.stamp, self.page.zone)
        return self._days

    @property
    def day(self) -> date | None:
        days = self.days
        return days[0] if days else None

    @property
    def updated(self) -> When | None:
        """The update field. One without a year is counted from the entry's date."""
        written, zone = self.fields.get("updated"), self.page.zone
        return parse_when(written, zone) or parse_yearless(written, self.day, zone) if written else None

    @property
    def kind(self) -> str | None:
        kind = self.fields.get("kind")
        return without_bracket(kind) if kind else None

    @property
    def is_plain_item(self) -> bool:
        """An item or row that is neither open nor done, which a person may still mark done."""
        return self.status == NONE and self.shape in ("item", "row")

    def reads_as_case(self) -> bool:
        fields = self.fields
        # Finishing a case would move it from a private note to the ledger's archive.
        if "kind" in fields or self.shape not in ("record", "file") or self.page.role == "note":
            return False
        if self.head.is_case_id or "gate" in fields:
            return True
        return self.page.role == "ledger" and "status" in fields and ("next" in fields or "updated" in fields)

    @property
    def is_standard_format(self) -> bool:
        """A working-memory entry in the four-field format, whole or not."""
        if self.shape != "record" or self.is_case:
            return False
        dated = self.head.leads and (
            self.page.role == "memory" or any(key in self.fields for key in MEMORY_FIELDS)
        )
        return dated or "kind" in self.fields

    @property
    def secret(self) -> Secret | None:
        if not (secrets := self.page.secrets):
            return None
        index = bisect_left(secrets, (self.start,))
        return secrets[index] if index < len(secrets) and secrets[index].start < self.end else None

    @property
    def damage(self) -> Damage | None:
        overlapping = (d for d in self.page.outline.damage if d.start < self.end and self.start < d.end)
        return next(overlapping, None)

    @property
    def ref(self) -> Ref:
        text = self.text.rstrip()
        return Ref(self.page.path, self.id, self.head.key, self.title, text, self.headings, self.twin)
