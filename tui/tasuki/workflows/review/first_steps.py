"""The few things to begin the next working day with: suggested by tasuki, or chosen by the person."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from tasuki.base.text import one_line
from tasuki.ledger.cases import awaits_reply, next_step_of
from tasuki.ledger.parking import is_parked
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.schedule import schedule_of
from tasuki.markdown.status import OPEN
from tasuki.memory.waiting import waits_on_me
from tasuki.store.workspace import Workspace
from tasuki.workflows.review.chosen_steps import Step, chosen_among
from tasuki.workflows.review.entries import due_by_tomorrow
from tasuki.workflows.review.rows import WorkspaceDay, stable_key

MOST_SUGGESTED = 5


class StepRank(IntEnum):
    """Most pressing first."""

    DEADLINE = auto()
    MISSED_DEADLINE = auto()
    NEAR_DEADLINE = auto()
    WAITS_ON_ME = auto()
    IN_PROGRESS = auto()
    CAN_START = auto()
    OPEN = auto()
    """Never suggested, but the person may choose it."""


class FirstStep(NamedTuple):
    why: StepRank
    day: date
    """Its deadline, or else the day that made it a candidate."""
    workspace: Workspace
    entry: Entry

    @property
    def rank(self) -> tuple[StepRank, int]:
        """Of deadlines ahead the nearest leads, and of all else the freshest."""
        is_ahead = self.why in (StepRank.DEADLINE, StepRank.NEAR_DEADLINE)
        return self.why, self.day.toordinal() * (1 if is_ahead else -1)

    @property
    def key(self) -> str:
        return stable_key("first step", self.workspace.root, self.entry.page.path, self.entry.id, "")

    @property
    def place(self) -> Step:
        return self.workspace, self.entry

    @property
    def step(self) -> str:
        entry = self.entry
        return (gate_of(entry) if entry.is_case and at_gate(entry) else next_step_of(entry)) or ""

    def __str__(self) -> str:
        return one_line(": ".join(filter(None, (self.entry.title, self.step))))


def candidates_in(day: WorkspaceDay) -> Iterator[FirstStep]:
    """Every open entry."""
    for is_own, files in ((True, day.loaded), (False, day.others)):
        yield from (as_step(entry, day, is_own=is_own) for entry in files.entries if entry.status == OPEN)


def as_step(entry: Entry, day: WorkspaceDay, *, is_own: bool) -> FirstStep:
    """Of files that are not the workspace's own, only what is due is suggested."""
    why, when = _why(entry, day)
    if not (is_own or why is StepRank.NEAR_DEADLINE or due_by_tomorrow(entry, day)):
        why, when = StepRank.OPEN, None
    return FirstStep(why, when or entry.day or date.min, day.workspace, entry)


def _why(entry: Entry, day: WorkspaceDay) -> tuple[StepRank, date | None]:
    today, horizon = day.flag_context.today_for(entry), day.next_working_day
    start, deadline, snooze = schedule_of(entry)
    if deadline and deadline <= horizon:
        return StepRank.DEADLINE if deadline >= today else StepRank.MISSED_DEADLINE, deadline
    is_later = max(start or today, snooze or today) > horizon
    if deadline and not is_later and deadline <= horizon + timedelta(day.flag_context.due_days):
        return StepRank.NEAR_DEADLINE, deadline
    if entry.is_case and is_parked(entry, horizon):
        return StepRank.OPEN, None
    waiting = entry.is_case and at_gate(entry)
    if (waiting and not awaits_reply(gate_of(entry) or "")) or waits_on_me(entry, horizon):
        return StepRank.WAITS_ON_ME, None
    if entry.is_case and not waiting and not is_later:
        return StepRank.IN_PROGRESS, entry.updated and entry.updated.day
    if snooze and today < snooze <= horizon:
        return StepRank.CAN_START, snooze
    return (StepRank.CAN_START, start or today) if due_by_tomorrow(entry, day) else (StepRank.OPEN, None)


def suggested(candidates: Sequence[FirstStep]) -> list[FirstStep]:
    return [step for step in candidates[:MOST_SUGGESTED] if step.why is not StepRank.OPEN]


def first_steps(
    candidates: Sequence[FirstStep], workspaces: Iterable[Workspace], day: date
) -> list[FirstStep]:
    """The steps that were chosen for `day` and are still open. With no choice, the suggested ones."""
    chosen = chosen_among((step.place for step in candidates), workspaces, day)
    if chosen is None:
        return suggested(candidates)
    by_entry = {step.entry: step for step in candidates}
    return [by_entry[entry] for entry in chosen]
