"""Triage: the entries that need a decision, one at a time, most urgent first."""

from collections.abc import Callable
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.evidence.collect import SHORT_WAIT, evidence_table
from tasuki.evidence.flags import with_evidence
from tasuki.evidence.model import Evidence
from tasuki.flags.badges import Badge
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import OPEN
from tasuki.store.changes.hunks import Conflict
from tasuki.store.following import reread
from tasuki.store.plan import Plan
from tasuki.store.reading import read_files
from tasuki.store.transactions import NO_CHANGE, CannotReverse, take_back
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.filtering import urgency
from tasuki.workflows.entries.flags import pressing_flags
from tasuki.workflows.entries.relatives import up_to_date
from tasuki.workflows.file_groups import weighty_flags
from tasuki.workflows.workspaces import Workspaces


class Card(NamedTuple):
    workspace: Workspace
    entry: Entry
    flags: list[Flag]
    is_new: bool
    evidence: Evidence | None = None

    @property
    def badge(self) -> Badge | None:
        return self.flags[0].kind.row.badge if self.flags else None


def triage_queue(workspaces: Workspaces, is_new: Callable[[Entry], bool] = lambda _: False) -> list[Card]:
    """`is_new` says whether an entry has arrived that the person has not yet seen."""
    cards: list[Card] = []
    others = workspaces.other_files()
    for workspace, loaded in workspaces.live_files():
        documents = loaded.documents + others[workspace].documents
        evidence = evidence_table(workspace, documents, SHORT_WAIT)
        flag_context = evidence.flagging(workspace.flag_context())
        weighty = (entry for entry in others[workspace].entries if weighty_flags(entry, flag_context))
        unseen = {entry for entry in loaded.entries if entry.status == OPEN and is_new(entry)}
        cards += (
            Card(workspace, entry, flags, entry in unseen, evidence.of(entry))
            for entry in (*loaded.entries, *weighty)
            if (flags := pressing_flags(entry, flag_context)) or entry in unseen
        )
    return _with_relatives_together(sorted(cards, key=lambda card: urgency(card.entry, card.flags)))


def _with_relatives_together(cards: list[Card]) -> list[Card]:
    """Each card is followed by its relatives, and by theirs."""
    by_id = {(card.workspace, card.entry.page.name, card.entry.id): card for card in cards}
    ordered: dict[Entry, Card] = {}
    for first in cards:
        group, seen = [first], {first.entry}
        for card in group:  # It grows on the way.
            ordered.setdefault(card.entry, card)
            for _, other in card.evidence.related if card.evidence else ():
                relative = by_id.get((card.workspace, other.file, other.id))
                if relative and relative.entry not in seen and relative.entry not in ordered:
                    group.append(relative)
                    seen.add(relative.entry)
    return list(ordered.values())


class Triage:
    """A pass through the queue. Its order and length are fixed at the start, so "3 of 12" holds still."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = list(cards)
        self._as_queued = list(cards)
        self._own_versions: set[str] = set()
        """The texts that notes have had since the person decided on a task in them."""
        self.index = 0
        self.decisions: list[tuple[int, Plan]] = []
        self._before_amending: dict[int, Card] = {}
        self.is_settled = False
        """Whether someone else has finished or removed the current entry."""
        self._reach_a_card()

    @property
    def current(self) -> Card | None:
        """None once every card is decided."""
        return self.cards[self.index] if self.index < len(self.cards) else None

    @property
    def position(self) -> str:
        return t("triage.position", number=min(self.index + 1, len(self.cards)), total=len(self.cards))

    def move_on(self, plan: Plan = NO_CHANGE) -> None:
        """`plan` is what was committed for the current card."""
        if self.current:
            self.decisions.append((self.index, plan))
            self._follow_notes_around(self.current)
            self.index += 1
            self._reach_a_card()

    def amend(self, index: int, plan: Plan) -> None:
        """`plan` changed that card and decided nothing. A new title gives its entry a new id."""
        if plan.steps:
            self.decisions.append((index, plan))
            self._before_amending[len(self.decisions)] = card = self.cards[index]
            self._follow_notes_around(card)
            entries = read_files(card.workspace, [card.entry.page.path]).entries
            renamed = (e for e in entries if e.id in plan.summary.ids and e.start == card.entry.start)
            self.cards[index] = card._replace(entry=next(renamed, card.entry))
            self.refresh()

    def _follow_notes_around(self, task: Card) -> None:
        """Finishing a note's task changes the note's text, and not what is wrong with the note."""
        for card in self._as_queued[self.index + 1 :]:
            is_around = is_note(card.entry) and card.entry.page.path == task.entry.page.path
            if is_around and (note := reread(card.workspace, card.entry)):
                self._own_versions.add(note.text)

    def back(self) -> Plan:
        """Return to the card before and take back what was decided about it. Returns that decision."""
        if not self.decisions:
            raise Refusal("triage.at_first")
        index, plan = self.decisions[-1]
        try:
            take_back(self.cards[index].workspace, plan)
        except (Conflict, CannotReverse):
            # It must not bar the way to the decisions before it.
            self.decisions[-1] = (index, NO_CHANGE)
            raise Refusal("triage.cannot_take_back", what=plan.summary.describe()) from None
        self.cards[index] = self._before_amending.pop(len(self.decisions), self.cards[index])
        self.decisions.pop()
        self.index = index
        self.refresh()
        return plan

    def refresh(self) -> None:
        """Read the current card again."""
        card = self.current
        entry = card and reread(card.workspace, card.entry)
        if card and entry:
            evidence = self._evidence_now(card, entry)
            flags = pressing_flags(entry, with_evidence(card.workspace.flag_context(), evidence))
            self.cards[self.index] = card._replace(entry=entry, flags=flags, evidence=evidence)
            self.is_settled = entry.status != OPEN and not flags
        else:
            self.is_settled = card is not None

    def _evidence_now(self, card: Card, entry: Entry) -> Evidence | None:
        """None once the entry says something else than what the evidence was gathered for."""
        first = self._as_queued[self.index]
        is_same = entry.text.rstrip() == first.entry.text.rstrip() or entry.text in self._own_versions
        return up_to_date(card.workspace, first.evidence) if first.evidence and is_same else None

    @property
    def _has_lost_its_twin(self) -> bool:
        """It was queued only as a duplicate, and the other has been closed in its favour."""
        card = self.current
        if card is None or card.flags or card.is_new:
            return False
        return [flag.kind for flag in self._as_queued[self.index].flags] == [FlagKind.DUPLICATE]

    def _reach_a_card(self) -> None:
        self.refresh()
        while self.is_settled or self._has_lost_its_twin:
            self.index += 1
            self.refresh()
