"""Which entries each pane lists, in which order, and what its title bar says of them."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from tasuki.base.messages import MessageKey, t, t_in
from tasuki.desk_state.filters import filter_name, filtered
from tasuki.desk_state.folding import FoldedRows, in_desk_order
from tasuki.desk_state.rows import Folds, Row
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.ledger.cases import state_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.store.reading import in_ledger
from tasuki.store.search import folded_entries, search
from tasuki.workflows.entries.filtering import EVERYTHING, EntryFilter, urgency
from tasuki.workflows.entries.flags import flags_of


class ListFilter(NamedTuple):
    query: str | None
    """None unless the search box is open."""
    everything: bool
    folds: Folds
    only: EntryFilter = EVERYTHING
    by_urgency: bool = False

    @property
    def words(self) -> str:
        return (self.query or "").strip()


class Listing(NamedTuple):
    rows: list[Row]
    summary: str
    when_empty: str
    short_summary: str = ""
    depths: Mapping[Row, int] = {}
    """How many groups a row lies in, if any."""


class _PaneRows(NamedTuple):
    """What one file, or all, give to one pane."""

    rows: list[Row]
    counts: Counter[str]


_Counted = Literal["open", "active", "waiting", "parked", "unknown", "elsewhere", "unclassified"]
_OPEN_COUNTS: tuple[_Counted, ...] = ("open", "active", "waiting", "parked", "unknown", "elsewhere")
_BothPanes = tuple[_PaneRows, _PaneRows]
_Kept = WeakKeyDictionary[Document, tuple[tuple[str, bool], _BothPanes]]
_last_listed: _Kept = WeakKeyDictionary()
_last_found: _Kept = WeakKeyDictionary()


def listings(snapshot: WorkspaceSnapshot, view: ListFilter) -> tuple[Listing, Listing]:
    """For the memory pane and the ledger pane. Slow the first time, so a thread asks ahead of the screen."""
    is_narrowed = view.only.is_on and not view.words
    memory, ledger = _narrowed(snapshot, view) if is_narrowed else _whole(snapshot, view)
    if view.by_urgency and not view.words:
        return _by_urgency(memory, snapshot), _by_urgency(ledger, snapshot)
    return memory, ledger


def _narrowed(snapshot: WorkspaceSnapshot, view: ListFilter) -> tuple[Listing, Listing]:
    panes: tuple[list[Row], list[Row]] = [], []
    for entry in filtered(snapshot, view.only, with_done=view.everything):
        panes[in_ledger(entry)].append(entry)
    name = filter_name(view.only)
    memory, ledger = (
        Listing(rows, t("projects.summary", filter=name, count=len(rows)), t("projects.no_match"))
        for rows in panes
    )
    return memory, ledger


def _by_urgency(listing: Listing, snapshot: WorkspaceSnapshot) -> Listing:
    """Open entries go first. What is folded stays together, below them."""
    loose = [row for row in listing.rows if isinstance(row, Entry) and row not in listing.depths]
    ranks: dict[Row, tuple[object, ...]] = {
        entry: (0, *urgency(entry, flags_of(entry, snapshot.flag_context)))
        for entry in loose
        if entry.status == OPEN
    }
    rows, lead = sorted(listing.rows, key=lambda row: ranks.get(row, (1,))), t("projects.urgent_first")
    summary, short = (
        t("desk.list_separator").join(filter(None, (lead, words)))
        for words in (listing.summary, listing.short_summary or listing.summary)
    )
    return listing._replace(rows=rows, summary=summary, short_summary=short)


def _whole(snapshot: WorkspaceSnapshot, view: ListFilter) -> tuple[Listing, Listing]:
    searched = snapshot.others.documents + snapshot.archives.documents[::-1]
    documents = snapshot.live.documents + (searched if view.words else [])
    panes = _PaneRows([], Counter()), _PaneRows([], Counter())
    for document in documents:
        for pane, share in zip(panes, _rows_by_pane(document, view), strict=True):
            pane.rows.extend(share.rows)
            for name, count in share.counts.items():
                pane.counts[name] += count
    for duplicate in () if view.words else snapshot.live.duplicates:
        ledger = panes[1]
        ledger.counts[state_of(duplicate)] -= 1
        ledger.rows[:] = [row for row in ledger.rows if row is not duplicate]
    depths = {} if view.words else _add_groups(panes, snapshot, view)
    is_in_doubt = any(pane.counts["unclassified"] for pane in panes)
    return _listing(panes[0], view, depths, is_in_doubt), _listing(panes[1], view, depths, is_in_doubt)


def _add_groups(panes: _BothPanes, snapshot: WorkspaceSnapshot, view: ListFilter) -> dict[Row, int]:
    """The other files and, where nothing is open, the lists that may be work after all."""
    memory, ledger = panes
    has_own_work = any(pane.counts[name] for pane in panes for name in _OPEN_COUNTS)
    for entry in (entry for group in snapshot.groups for entry in group.open_entries):
        panes[bool(entry.page.worktree) and in_ledger(entry)].counts["elsewhere"] += 1
    is_any_open = any(pane.counts[name] for pane in panes for name in _OPEN_COUNTS)
    folded = FoldedRows(
        view.folds, everything=view.everything, is_any_open=is_any_open, has_own_work=has_own_work
    )
    for document in snapshot.live.documents:
        pane = ledger if document.page.role == "ledger" else memory
        if is_any_open and not view.everything and _is_bare_template(document):
            pane.rows[:] = [row for row in pane.rows if row not in document.entries]
        # A pane with rows of its own says nothing about being clear.
        if not any(pane.counts[name] for name in _OPEN_COUNTS):
            pane.counts["unclassified"] += len(document.unclassified)
            if not (view.everything or _has_only_notes(document)):
                pane.rows.extend(folded.lists_of(document))
    memory.rows.extend(folded.files(snapshot.groups))
    ledger.rows.extend(folded.worktrees(snapshot.groups, of_ledger=True))
    if not is_any_open:
        memory.counts["unclassified"] += sum(group.unclassified_count for group in snapshot.groups)
    return folded.depths


def _rows_by_pane(document: Document, view: ListFilter) -> _BothPanes:
    if view.query is not None:
        folded_entries(document)  # Now, and not on the first key.
    kept, asked = _last_found if view.words else _last_listed, (view.words, view.everything)
    if (known := kept.get(document)) and known[0] == asked:
        return known[1]
    shares = _PaneRows([], Counter()), _PaneRows([], Counter())
    for entry in _listed(document, view):
        shares[in_ledger(entry)].rows.append(entry)
    for entry in () if view.words else document.entries:
        is_open_case = entry.is_case and entry.status == OPEN
        shares[in_ledger(entry)].counts[state_of(entry) if is_open_case else entry.status] += 1
    kept[document] = asked, shares
    return shares


def _listed(document: Document, view: ListFilter) -> list[Entry]:
    if view.words:
        return in_desk_order(document, search([document], view.words))
    if view.everything:
        return in_desk_order(document, document.entries, document.inner_items)
    if _has_only_notes(document):
        items = [item for one in document.unclassified for item in one.items]
        return in_desk_order(document, document.entries, items)
    return in_desk_order(document, [entry for entry in document.entries if entry.status == OPEN])


def _has_only_notes(document: Document) -> bool:
    """A file with no tasks at all shows its sections. A ledger's preamble is not worth a row."""
    return document.page.role != "ledger" and all(entry.status == NONE for entry in document.entries)


def _is_bare_template(document: Document) -> bool:
    """As `init` wrote it. Its sections explain an empty desk, and would only stand above any work."""
    templates = (t_in(language, "written.memory_template").strip() for language in ("en", "ja"))
    return _has_only_notes(document) and document.text.strip() in templates


def _listing(share: _PaneRows, view: ListFilter, depths: Mapping[Row, int], is_in_doubt: bool) -> Listing:
    rows, counts = share
    if view.words:
        return Listing(rows, t("desk.found", count=len(rows)), t("desk.no_match"))
    names: tuple[_Counted, ...] = (*_OPEN_COUNTS, "unclassified")
    done = counts[DONE]
    parts = [t(f"desk.count_{name}", count=counts[name]) for name in names if counts[name]]
    summary, short = (
        t("desk.list_separator").join([*parts, t(wording, count=done)] if done else parts)
        for wording in (MessageKey("desk.count_done"), MessageKey("desk.count_done_short"))
    )
    when_empty = t("desk.all_clear" if done else "desk.nothing_yet")
    if done and is_in_doubt:
        when_empty = t("desk.nothing_open_here")
    return Listing(rows, summary if len(parts) < 2 else short, when_empty, short, depths)
