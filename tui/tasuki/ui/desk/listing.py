"""Which entries each pane lists, in which order, and what its title bar says of them."""

from collections import Counter
from typing import Any, NamedTuple

from tasuki.base.messages import t
from tasuki.ledger.cases import state_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.ui.actions import key_for
from tasuki.ui.board import Board
from tasuki.workflows.desk import in_ledger
from tasuki.workflows.search import search


class Listing(NamedTuple):
    rows: list[Entry]
    summary: str
    when_empty: str


def listings(board: Board, query: str, *, everything: bool) -> tuple[Listing, Listing]:
    """For the memory pane and the ledger pane."""
    if query.strip():
        documents = board.live.documents + board.archives.documents[::-1]
        found = _split([entry for d in documents for entry in _newest_first(d, search([d], query))])
        memory, ledger = (
            Listing(rows, t("desk.found", count=len(rows)), t("desk.no_match")) for rows in found
        )
        return memory, ledger
    rows = _split([entry for document in board.live.documents for entry in _listed(document, everything)])
    done = _split(
        [entry for document in board.live.documents for entry in document.entries if entry.status == DONE]
    )
    in_memory = Counter(entry.status for entry in rows[0] if entry.status == OPEN)
    states = Counter(state_of(entry) if entry.is_case else OPEN for entry in rows[1] if entry.status == OPEN)
    return _listing(rows[0], in_memory, len(done[0])), _listing(rows[1], states, len(done[1]))


def _listed(document: Document, everything: bool) -> list[Entry]:
    entries = document.entries
    # A file with no tasks at all shows its sections. A ledger's preamble is not worth a row.
    has_only_notes = document.page.role != "ledger" and all(entry.status == NONE for entry in entries)
    return _newest_first(
        document, entries if everything or has_only_notes else [e for e in entries if e.status == OPEN]
    )


def _newest_first(document: Document, entries: list[Entry]) -> list[Entry]:
    return entries[::-1] if document.order == "oldest_first" else entries


def _split(entries: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    sides: tuple[list[Entry], list[Entry]] = [], []
    for entry in entries:
        sides[in_ledger(entry)].append(entry)
    return sides


def _listing(rows: list[Entry], counts: Counter[Any], done: int) -> Listing:
    names = ("open", "active", "waiting", "unknown")
    parts = [t(f"desk.count_{name}", count=counts[name]) for name in names if counts[name]]
    if done:
        parts.append(
            t(
                "desk.count_done" if len(parts) < 2 else "desk.count_done_short",
                count=done,
                key=key_for("compact", "c"),
            )
        )
    return Listing(
        rows, t("desk.list_separator").join(parts), t("desk.all_clear" if done else "desk.nothing_yet")
    )
