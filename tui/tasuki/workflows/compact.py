"""Moving finished entries to monthly archives, and back."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t, t_in
from tasuki.ledger.case_files import archived_path, has_own_file, live_path, move_file
from tasuki.ledger.plans import ledger_file
from tasuki.markdown.block_edits import moved, padding, place, position_by_date, remove
from tasuki.markdown.dates import parse_day, parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.items import has_open_box
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE
from tasuki.memory.add import memory_file
from tasuki.memory.kinds import kind_class
from tasuki.store.copies import not_yet_in
from tasuki.store.layout import names_in
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace
from tasuki.system.actor import current_actor

_BLANK_LINES = re.compile(r"\n+")


class Move(NamedTuple):
    day: date
    entry: Entry


def is_compactable(entry: Entry, *, named: bool) -> bool:
    """Unless its file was named, only the home formats: a dated done tag, or a finished case."""
    if entry.status != DONE or entry.is_step:
        return False
    if entry.is_case:
        return True
    if named:
        return entry.shape != "file"
    stamp = entry.head.done_stamp
    return entry.is_home and stamp is not None and parse_day(stamp) is not None


def compactable(workspace: Workspace, documents: Iterable[Document], *, named: bool) -> list[Entry]:
    live = (document for document in documents if not workspace.layout.is_archive(document.path))
    return [entry for document in live for entry in document.entries if is_compactable(entry, named=named)]


def completed_on(entry: Entry) -> date:
    """The day that an entry says it was finished, else today."""
    when = parse_when(entry.head.done_stamp)
    if entry.is_case:
        when = when or entry.updated
    when = when or parse_when(entry.fields.get("status")) or parse_when(entry.fields.get("done"))
    return when.day if when else clock.today()


def backlog_of(entries: Iterable[Entry]) -> int:
    """How many of these count towards `compact_above`: the memory entries that can be moved."""
    return sum(_can_move(entry) and not entry.is_case for entry in entries)


def _can_move(entry: Entry) -> bool:
    return not (entry.damage or entry.is_step or has_open_box(entry))


def plan_compact_all(draft: Draft, *, above: int | None = None) -> Summary:
    """Compact the live files; with `above`, only if their backlog is greater."""
    workspace = draft.workspace
    documents = [draft.read(path) for path in workspace.live_files()]
    entries = compactable(workspace, documents, named=bool(workspace.named))
    if not entries:
        return Summary("nothing", notes=(t("entry.nothing_to_compact"),))
    if above is not None and (count := backlog_of(entries)) <= above:
        return Summary("nothing", notes=(t("entry.below_threshold", count=count, above=above),))
    return _archive(draft, entries)


def plan_compact(draft: Draft, refs: Sequence[Ref]) -> Summary:
    """Compact exactly these entries."""
    return _archive(draft, [draft.find(ref)[1] for ref in refs])


def _archive(draft: Draft, entries: list[Entry]) -> Summary:
    layout = draft.workspace.layout
    notes = [t("entry.left_damaged", title=e.title, cause=e.damage.message) for e in entries if e.damage]
    notes += [t("entry.left_unfinished", title=entry.title) for entry in entries if has_open_box(entry)]
    gated = list(filter(at_gate, entries)) if current_actor().is_agent else []
    notes += [t("ledger.left_at_gate", title=entry.title, gate=gate_of(entry)) for entry in gated]
    entries = [entry for entry in entries if _can_move(entry) and entry not in gated]
    archives: dict[Path, list[Entry]] = {}
    paths: dict[tuple[Path | None, int, int], Path] = {}
    for day, entry in sorted(
        (Move(completed_on(entry), entry) for entry in entries), key=lambda move: move.day
    ):
        if entry.is_case and has_own_file(draft, entry):
            move_file(draft, entry, archived_path(entry.page.path, day))
            continue
        key = (None if entry.is_case else entry.page.path, day.year, day.month)
        if key not in paths:
            paths[key] = layout.archive_beside(key[0], day) if key[0] else layout.case_archive(day)
        archives.setdefault(paths[key], []).append(entry)
        if entry.kind and kind_class(entry.kind) in ("lesson", "adr") and "promoted" not in entry.fields:
            notes.append(t("entry.never_promoted", kind=entry.kind, title=entry.title))
    for path, moving in archives.items():
        source = draft.read(moving[0].page.path)
        archive = draft.read(path, like=source)
        draft.edit(archive, appended(archive, not_yet_in(draft.workspace, archive, moving), source.language))
    for entry in chain.from_iterable(archives.values()):
        draft.edit(draft.read(entry.page.path), [_cut(entry)])
    return summary_of("compact" if entries else "nothing", entries, notes)


def _cut(entry: Entry) -> Splice:
    """An item of a loose list takes the blank lines after it along, or they would pile up."""
    splice, text = remove(entry), entry.page.text
    if text.endswith("\n\n", 0, entry.start) and (blank := _BLANK_LINES.match(text, entry.end)):
        return splice._replace(end=blank.end())
    return splice


def appended(archive: Document, entries: list[Entry], language: str) -> list[Splice]:
    if not entries:
        return []
    end = len(archive.text)
    splices = []
    written = archive.text[-2:]
    previous = archive.entries[-1] if archive.entries else None
    if not archive.text.strip():
        written = t_in(language, "written.archive_title", name=archive.path.stem)
        splices.append(Splice(end, end, written))
    for entry in entries:
        same_list = previous is not None and previous.shape == entry.shape and previous.group == entry.group
        lead = padding(written, blank_line=not (same_list and entry.shape == "item"))
        # Under its own heading, an item or a deep entry cannot be read as part of the one before.
        if not same_list and (entry.group or entry.shape == "item" or entry.level > 2):
            lead += f"{entry.group or t_in(language, 'written.done_group')}\n\n"
        splices += [Splice(end, end, lead), moved(entry, end)]
        written, previous = entry.text, entry
    return [
        splice for splice in (*splices, Splice(end, end, padding(written, blank_line=False))) if splice.text
    ]


def plan_restore(draft: Draft, ref: Ref) -> Summary:
    """Bring an entry back from its archive, as it was: still done."""
    entry = draft.find(ref)[1]
    if not draft.workspace.layout.is_archive(ref.path):
        raise Refusal("entry.not_archived", title=entry.title)
    if entry.status == NONE:
        raise Refusal("entry.not_a_task", title=entry.title)
    bring_back(draft, entry, entry)
    return summary_of("restore", [entry])


def bring_back(draft: Draft, entry: Entry, returning: Entry) -> None:
    """Take `entry` out of its archive. `returning` is the same entry as it shall read at home."""
    workspace, archive = draft.workspace, draft.read(entry.page.path)
    if entry.damage:
        raise Refusal("entry.damaged", title=entry.title, cause=entry.damage.message)
    if (path := live_path(entry.page.path)) and has_own_file(draft, entry):
        move_file(draft, returning, path)
    else:
        home = draft.read(_home_of(workspace, entry), like=archive)
        if not_yet_in(workspace, home, [returning]):
            draft.edit(home, _put_back(home, returning))
        draft.edit(archive, [_cut(entry)])


def _put_back(home: Document, entry: Entry) -> list[Splice]:
    peers = [peer for peer in home.entries if peer.shape == entry.shape and peer.status != NONE]
    grouped = [peer for peer in peers if peer.group == entry.group]
    heading = f"\n{home.text}".find(f"\n{entry.group}\n") if entry.group and not grouped else -1
    if heading >= 0:
        at = heading + len(entry.group) + 1
        at += home.text.startswith("\n", at)
    else:
        level = [peer for peer in grouped or peers if peer.level == entry.level]
        at = position_by_date(home, level, entry.when)
    return place(home, moved(entry, at), loose=entry.shape != "item")


def _home_of(workspace: Workspace, entry: Entry) -> Path:
    path = entry.page.path
    beside = [path.parent / name for name in names_in(path.parent) if name.lower().endswith(".md")]
    origin = workspace.layout.origin_of(path, beside)
    return origin or (
        ledger_file(workspace) if entry.page.role == "ledger" or entry.is_case else memory_file(workspace)
    )
