"""Moving finished entries to monthly archives, and back."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.verbs import Verb
from tasuki.clients.actor import current_actor
from tasuki.ledger.case_files import archived_path, has_own_file, live_path, move_file
from tasuki.ledger.plans import ledger_file
from tasuki.markdown.dates import parse_day, parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.done_notes import CLOSE_REASONS, reason_of
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import add_field, fields_of
from tasuki.markdown.fields import clean_value
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.headline import identity
from tasuki.markdown.items import has_open_box
from tasuki.markdown.removal import cut, cut_all
from tasuki.markdown.side_effects import box_count, read_differently
from tasuki.markdown.status import DONE, NONE
from tasuki.memory.add import memory_file
from tasuki.memory.kinds import kind_class
from tasuki.store.journal.stale_copies import find_copies, not_yet_in, unfinished_wording
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.archive_placing import appended, put_back
from tasuki.workflows.entries.back_links import follow_moves

_MOST_KEPT = 2


class ArchiveMove(NamedTuple):
    day: date
    entry: Entry


def is_compactable(entry: Entry, *, named: bool) -> bool:
    """A finished case or an entry with a dated done tag. In a `named` file, other done entries too."""
    if entry.status != DONE or entry.is_step:
        return False
    if entry.is_case:
        return True
    if named:
        return entry.shape not in ("file", "row")
    stamp = entry.head.done_stamp
    return entry.is_standard_format and stamp is not None and parse_day(stamp) is not None


def compactable(workspace: Workspace, documents: Iterable[Document], *, named: bool = False) -> list[Entry]:
    named = named or bool(workspace.named)
    live = (document for document in documents if not workspace.layout.is_archive(document.path))
    return [entry for document in live for entry in _tasks_of(document) if is_compactable(entry, named=named)]


def _tasks_of(document: Document) -> list[Entry]:
    """Its entries, less a feature list's ✅ items. Those are tasks only beside a sign such as ⬜."""
    items = [entry for entry in document.entries if entry.shape == "item" and entry.implied == NONE]
    forms = {item: {marker.form for marker in item.head.markers} for item in items}
    if any("sign" in marks for marks in forms.values()):
        return document.entries
    return [entry for entry in document.entries if forms.get(entry) != {"check"}]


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
    return not (entry.damage or entry.row or entry.is_step or has_open_box(entry))


def plan_compact_all(draft: Draft, *, above: int | None = None) -> Summary:
    """Compact the live files; with `above`, only if their backlog is greater."""
    workspace = draft.workspace
    documents = [draft.read(path) for path in workspace.live_files()]
    entries = compactable(workspace, documents)
    if not entries:
        rows = sum(bool(e.row) and e.status == DONE for document in documents for e in document.entries)
        why = t("entry.rows_stay", count=rows) if rows else t("entry.nothing_to_compact")
        return Summary(Verb.NOTHING, notes=tuple(_moving_if_named(workspace, documents)) or (why,))
    if above is not None and (count := backlog_of(entries)) <= above:
        return Summary(Verb.NOTHING, notes=(t("entry.below_threshold", count=count, above=above),))
    return _archive(draft, entries)


def _moving_if_named(workspace: Workspace, documents: list[Document]) -> Iterator[str]:
    for document in documents:
        if count := sum(map(_can_move, compactable(workspace, [document], named=True))):
            yield t("entry.moves_if_named", file=document.name, count=count)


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
    staying: set[Entry] = set()
    for document, leaving in _by_file(draft, entries).items():
        if not all(entry.is_standard_format or entry.is_case for entry in leaving):
            staying.update(_check_plan(document, leaving, notes))
    entries = [entry for entry in entries if entry not in staying]
    archives: dict[Path, list[Entry]] = {}
    paths: dict[tuple[Path | None, int, int], Path] = {}
    for day, entry in sorted(
        (ArchiveMove(completed_on(entry), entry) for entry in entries), key=lambda move: move.day
    ):
        if entry.is_case and has_own_file(draft, entry):
            move_file(draft, entry, archived_path(entry.page.path, day))
            continue
        key = (None if entry.is_case else entry.page.path, day.year, day.month)
        if key not in paths:
            paths[key] = layout.archive_beside(key[0], day) if key[0] else layout.case_archive(day)
        archives.setdefault(paths[key], []).append(entry)
        is_lasting = entry.kind and kind_class(entry.kind) in ("lesson", "adr")
        if is_lasting and "promoted" not in entry.fields and reason_of(entry) not in CLOSE_REASONS:
            notes.append(t("entry.never_promoted", kind=entry.kind, title=entry.title))
    for path, moving in archives.items():
        source = draft.read(moving[0].page.path)
        archive = draft.read(path, like=source)
        copies = find_copies(draft.workspace, archive, moving, unfinished_wording)
        for entry, copy in copies.items():
            _add_new_notes(draft, entry, copy)
        draft.edit(archive, appended(archive, [e for e in moving if e not in copies], source.language))
    for document, leaving in _by_file(draft, chain.from_iterable(archives.values())).items():
        draft.edit(document, cut_all(document, leaving))
    follow_moves(draft, [(entry, path) for path, moving in archives.items() for entry in moving])
    return summary_of(Verb.COMPACT if entries else Verb.NOTHING, entries, notes)


def _by_file(draft: Draft, entries: Iterable[Entry]) -> dict[Document, list[Entry]]:
    files: dict[Path, list[Entry]] = {}
    for entry in entries:
        files.setdefault(entry.page.path, []).append(entry)
    return {draft.read(path): sorted(own, key=lambda entry: entry.start) for path, own in files.items()}


def _check_plan(document: Document, leaving: list[Entry], notes: list[str]) -> list[Entry]:
    """The entries that must stay for the rest to be read as before, such as a file's last box."""
    for kept in range(min(len(leaving), _MOST_KEPT) + 1):
        going, staying = leaving[: len(leaving) - kept], leaving[len(leaving) - kept :]
        after = document.after(cut_all(document, going))
        if not (other := read_differently(document, after, set(going))):
            notes += [t("entry.left_for_reading", title=entry.title) for entry in staying]
            if document.page.role != "memory" and box_count(document) != box_count(after):
                counts = {"before": box_count(document), "after": box_count(after)}
                notes.append(t("entry.box_count", file=document.name, **counts))
            return staying
    assert other
    raise Refusal("entry.changes_others", file=document.name, title=other.title)


def _add_new_notes(draft: Draft, entry: Entry, copy: Entry) -> None:
    """An entry that was finished a second time is not archived again, but what was noted then is kept."""
    for field in fields_of(entry):
        note = clean_value(entry.page.text[field.value_start : field.end])
        if field.key in ("done", "promoted") and identity(note) not in identity(copy.text):
            archive, copy = draft.find(copy.ref)
            draft.edit(archive, [add_field(copy, field.key, note)])


def plan_restore(draft: Draft, ref: Ref) -> Summary:
    """Bring an entry back from its archive, as it was: still done."""
    entry = draft.find(ref)[1]
    if not draft.workspace.layout.is_archive(ref.path):
        raise Refusal("entry.not_archived", title=entry.title)
    if entry.page.role == "note":
        from tasuki.workflows.notes.retire import plan_bring_note_back  # Late: it loads the lessons.

        return plan_bring_note_back(draft, entry)
    if entry.status == NONE:
        raise Refusal("entry.not_a_task", title=entry.title)
    bring_back(draft, entry, entry)
    return summary_of(Verb.RESTORE, [entry])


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
            draft.edit(home, put_back(home, returning))
        draft.edit(archive, [cut(entry)])
        follow_moves(draft, [(entry, home.path)])


def _home_of(workspace: Workspace, entry: Entry) -> Path:
    return workspace.layout.live_file_of(entry.page.path) or (
        ledger_file(workspace) if entry.page.role == "ledger" or entry.is_case else memory_file(workspace)
    )
