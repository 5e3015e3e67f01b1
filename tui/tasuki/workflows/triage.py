"""Triage: the entries that need a decision, one at a time, most urgent first."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.markdown.entry import Entry
from tasuki.markdown.flags import Flag
from tasuki.markdown.status import OPEN
from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Planner, checked, rebased
from tasuki.store.steady import BUSY_AFTER
from tasuki.store.transactions import commit, reverse, transact
from tasuki.store.workspace import Workspace
from tasuki.workflows.desk import FLAG_ORDER, read_files
from tasuki.workflows.workspaces import Workspaces, pressing_flags


class Card(NamedTuple):
    workspace: Workspace
    entry: Entry
    flags: list[Flag]
    is_new: bool

    @property
    def reasons(self) -> list[str]:
        """Why it is here."""
        return [flag.reason for flag in self.flags] + [t("review.new")] * self.is_new

    @property
    def urgency(self) -> tuple[int, date, date]:
        """By flag; then the earliest deadline; then what has waited longest."""
        flag = self.flags[0] if self.flags else None
        day = flag.detail if flag and isinstance(flag.detail, date) else date.max
        return FLAG_ORDER.index(flag.name) if flag else len(FLAG_ORDER), day, self.entry.day or date.max


def triage_queue(workspaces: Workspaces, is_new: Callable[[Entry], bool] = lambda _: False) -> list[Card]:
    """`is_new` says whether an entry has arrived that the person has not yet seen."""
    cards = []
    for workspace, shelf in workspaces.shelves():
        calendar = workspace.calendar()
        for entry in shelf.entries:
            flags, new = pressing_flags(entry, calendar), entry.status == OPEN and is_new(entry)
            if flags or new:
                cards.append(Card(workspace, entry, flags, new))
    return sorted(cards, key=lambda card: card.urgency)


class Triage:
    """A pass through the queue. Its order and length are fixed at the start, so "3 of 12" holds still."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = list(cards)
        self.index = 0
        self._history: list[tuple[int, Plan | None]] = []

    @property
    def current(self) -> Card | None:
        """None once every card is decided."""
        return self.cards[self.index] if self.index < len(self.cards) else None

    @property
    def position(self) -> str:
        return t("review.position", number=min(self.index + 1, len(self.cards)), total=len(self.cards))

    def decide(self, planner: Planner) -> Plan:
        """Commit a plan for the current card and move on. After a refusal the card stays."""
        plan = commit(self.cards[self.index].workspace, planner)
        self._move_on(plan if plan.steps else None)
        return plan

    def skip(self) -> None:
        """Move on without writing: also after the person has edited the entry themselves."""
        if self.current:
            self._move_on(None)

    def back(self) -> Plan | None:
        """Return to the card before, and take back what was decided about it."""
        if not self._history:
            raise Refusal("review.at_first")
        index, plan = self._history[-1]
        reversal = plan and _take_back(self.cards[index].workspace, plan)
        self._history.pop()
        self.index = index
        self.refresh()
        return reversal

    def refresh(self) -> bool:
        """Read the current card again. False if its entry has been finished or removed meanwhile."""
        if (card := self.current) is None:
            return True
        workspace, seen = card.workspace, card.entry
        for document in read_files(workspace, [seen.page.path]).documents:
            namesakes = document.by_key.get(seen.head.key, ())
            if entry := min(namesakes, key=lambda e: (e.text != seen.text, e.id != seen.id), default=None):
                flags = pressing_flags(entry, workspace.calendar())
                self.cards[self.index] = card._replace(entry=entry, flags=flags)
                return entry.status == OPEN or bool(flags)
        return False

    def _move_on(self, plan: Plan | None) -> None:
        self._history.append((self.index, plan))
        self.index += 1
        while not self.refresh():
            self.index += 1


def _take_back(workspace: Workspace, plan: Plan) -> Plan:
    """Reverse this very plan. A plain undo would hit whatever an agent has done through tasuki since."""
    journal = Journal(workspace)
    changes = [step.change for step in plan.steps]
    latest = [journal.read(name) for name in journal.stacks()[0][-1:]]
    if latest and [change.after for change in latest[0].changes] == [change.after for change in changes]:
        return reverse(workspace, "undo")

    def plan_now() -> Plan:
        steps = [
            rebased(workspace, change.inverse(), workspace.read_bytes(change.path, BUSY_AFTER))
            for change in reversed(changes)
        ]
        return checked(workspace, Plan(plan.summary._replace(action="reopen", notes=()), steps))

    return transact(journal, plan_now, "do")
