"""Whose changes stand, which of them undo and redo would reverse, and which are old enough to forget."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tasuki.clients.actor import Actor
from tasuki.store.journal.records import KEPT_BYTES, Journal, number_of, state_of

Direction = Literal["undo", "redo"]

KEPT_RECORDS = 200
PRUNE_EVERY = 10
_OFFERS: dict[str, Direction] = {"do": "undo", "redo": "undo", "undo": "redo"}


class Event(NamedTuple):
    """A record, without its changes."""

    name: str
    author: Actor
    reversed_by: str | None
    """The record that undid, redid or skipped it."""
    offers: Direction | None
    """What can be done with it now."""


def events(journal: Journal) -> Iterator[Event]:
    """Newest first. Only as many records are opened as are asked for."""
    reversers: dict[int, str] = {}
    # A record of format 1 does not name what it reverses: that was always the top of one stack.
    unmatched: dict[Direction, list[str]] = {"undo": [], "redo": []}
    moved_on: set[Actor] = set()
    for name in reversed(journal.names()):
        state, header = state_of(name), journal.header(name)
        if state == "pending":
            continue
        offers = _OFFERS.get(state)
        reversed_by = reversers.get(number_of(name))
        if offers and not reversed_by and unmatched[offers]:
            reversed_by = unmatched[offers].pop()
        if reversed_by or (offers == "redo" and header.author in moved_on):
            offers = None
        yield Event(name, header.author, reversed_by, offers)
        if state == "do":
            moved_on.add(header.author)
        elif state != "split" and header.reverses is not None:
            reversers[header.reverses] = name
        elif state != "split" and not header.is_current:
            unmatched["redo" if state == "redo" else "undo"].append(name)


def standing(journal: Journal) -> list[str]:
    """The changes that nobody has undone or skipped, oldest first."""
    return [event.name for event in events(journal) if event.offers == "undo"][::-1]


def reversible(journal: Journal, direction: Direction, author: Actor | None) -> Iterator[str]:
    """Newest first. None stands for any author."""
    for event in events(journal):
        if event.offers == direction and author in (None, event.author):
            yield event.name


def prune(journal: Journal) -> None:
    """The person's changes, the agents' and what is already reversed each have room of their own."""
    names = journal.names()
    if not names or number_of(names[-1]) % PRUNE_EVERY:
        return
    counts: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    surplus = set()
    for event in events(journal):
        group = "past" if not event.offers else "agents" if event.author.is_agent else "person"
        counts[group] += 1
        sizes[group] += journal.size_of(event.name)
        if counts[group] > 1 and (counts[group] > KEPT_RECORDS or sizes[group] > KEPT_BYTES):
            surplus.add(event.name)
    if surplus:
        forget(journal, surplus)


def forget(journal: Journal, names: set[str]) -> None:
    """What a record reversed goes first, or it would seem to stand again."""
    to_forget = set(names)
    for event in events(journal):
        if event.reversed_by in to_forget:
            to_forget.add(event.name)
    for name in sorted(to_forget):
        journal.discard(name)
