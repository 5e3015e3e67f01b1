"""Narrowing entries to a project, a badge or a kind, and putting the most urgent first."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from tasuki.base.text import fold
from tasuki.flags.badges import Badge
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project, project_of


class EntryFilter(NamedTuple):
    project: str | None = None
    """Empty for the entries that have none."""
    badge: Badge | None = None
    kind: str | None = None

    @property
    def is_on(self) -> bool:
        return self != EVERYTHING

    def keeps(self, entry: Entry, badge: Badge | None) -> bool:
        if self.project is not None and not (
            is_in_project(entry, self.project) if self.project else project_of(entry) is None
        ):
            return False
        if self.kind is not None and fold(entry.kind or "") != fold(self.kind):
            return False
        return self.badge in (None, badge)


EVERYTHING = EntryFilter()


def urgency(entry: Entry, flags: Sequence[Flag]) -> tuple[int, date, date]:
    """By flag; then the earliest deadline; then what has waited longest. What is put off comes last."""
    flag = flags[0] if flags else None
    if flags and flags[-1].kind is FlagKind.LATER and all(one.kind.row.can_wait for one in flags):
        return (
            len(FlagKind) + 1,
            flags[-1].detail if isinstance(flags[-1].detail, date) else date.max,
            date.max,
        )
    day = flag.detail if flag and isinstance(flag.detail, date) else date.max
    return flag.kind.rank if flag else len(FlagKind), day, entry.day or date.max
