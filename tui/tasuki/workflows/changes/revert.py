"""Taking back another writer's change: the lines of an edit, or an entry that was removed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import MASK, mask
from tasuki.base.text import fold
from tasuki.base.verbs import Verb
from tasuki.markdown.block_edits import append, padding, set_apart
from tasuki.markdown.document import Document
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.headings_above import level_of, names_of
from tasuki.markdown.notes import is_index_line
from tasuki.markdown.removal import cut
from tasuki.markdown.source import Splice, line_end
from tasuki.markdown.tables import tables_in
from tasuki.store.changes.hunks import read_text
from tasuki.store.journal.history import standing
from tasuki.store.journal.records import Journal
from tasuki.store.plan import Draft, Planner, Summary
from tasuki.store.search import resolve
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.log import Change
from tasuki.workflows.changes.units import Unit, UnitReader
from tasuki.workflows.changes.word_diff import changed_lines
from tasuki.workflows.entries.archive_placing import put_back
from tasuki.workflows.entries.compact import plan_restore
from tasuki.workflows.entries.marking import plan_reopen


def restorer(workspace: Workspace, query: str, *, masked: bool = False) -> Planner:
    """For what `query` names: a removed entry, an archived one, or else the last edit of a live one."""
    changes, wanted = standing_changes(workspace), fold(query).strip()
    removed = [change for change in changes if change.kind == "removed"]
    found = [one for one in removed if wanted in (fold(one.id), fold(one.title), fold(one.key))]
    found = found or [one for one in changes if one.is_lesson and one.before and one.id == wanted][:1]
    if not found:
        try:
            entry = resolve(workspace, query, fits=lambda one: not is_index_line(one), archives_first=True)
        except Refusal:
            if not (found := [one for one in removed if wanted and wanted in fold(one.title)]):
                raise
        else:
            edits = (one for one in changes if one.before and one.after and one.file == entry.page.name)
            if not (found := [one for one in edits if one.key in (entry.head.key, entry.page.path.name)][:1]):
                return lambda draft: plan_restore(draft, entry.ref)
    if found[0].kind != "removed" and _was_restored_since(workspace, found[0]):
        raise Refusal("changes.restored_already", title=found[0].title)
    if len({change.id for change in found}) > 1:
        listed = "".join(f"\n  {one.id}  {one.title[:100]}  {one.file}" for one in found[:12])
        raise Refusal("entry.ambiguous", query=query, matches=len(found), candidates=listed)
    return lambda draft: plan_revert(draft, found[0], masked=masked)


def _was_restored_since(workspace: Workspace, edit: Change) -> bool:
    """A repeated command must not go on to take back an earlier edit that nobody meant."""
    journal, edited = Journal(workspace), edit.when.timestamp()
    for name in reversed(standing(journal)):
        with suppress(Refusal):
            record = journal.read(name)
            is_about = edit.id in record.summary.ids
            if record.written < edit.written_at or record.time.timestamp() < edited:
                return False
            if is_about and record.summary.verb in (Verb.REVERT, Verb.RESTORE):
                return True
            if is_about and record.author.is_agent and not edit.written_at:
                return False  # The edit itself, made through tasuki.
    return False


def comes_back_masked(change: Change) -> bool:
    return change.kind == "removed" and MASK in (change.before or "")


def plan_revert(draft: Draft, change: Change, *, masked: bool = False) -> Summary:
    """`masked` is the person's word that an entry may come back without its secret."""
    if not change.before:
        raise Refusal("changes.only_added" if change.kind == "added" else "changes.no_earlier_text")
    document = draft.read(draft.workspace.root / change.file)
    reader = UnitReader(draft.workspace)
    units = reader.units_in(document)
    namesakes = [unit for unit in units if unit.key == change.key]
    notes = []
    if is_archived := change.kind == "done" and not namesakes:
        archive, copy = draft.find(resolve(draft.workspace, change.id, archives_first=True).ref)
        if copy.is_case:
            return plan_reopen(draft, [copy.ref])
        if (
            change.shape == "whole"
            or MASK in change.before
            or copy.text[: content_end(copy) - copy.start] != change.after
        ):
            return plan_restore(draft, copy.ref)
    if change.kind == "removed" or is_archived:
        if len(namesakes) > change.place.twins_left:
            raise Refusal("changes.is_back", title=change.title)
        splices = _brought_back(document, units, change, reader)
        if sum(u.key == change.key for u in reader.units_in(document.after(splices))) <= len(namesakes):
            raise Refusal("changes.no_place", title=change.title, file=document.name)
        if comes_back_masked(change):
            if not masked:
                raise Refusal("changes.would_mask", title=change.title, id=change.id, mask=MASK)
            notes = [t("changes.was_masked", mask=MASK)]
    else:
        splices = _lines_put_back(_edited_unit(namesakes, change), change)
    draft.edit(document, splices)
    if is_archived:
        draft.edit(archive, [cut(copy)])
    return Summary(Verb.REVERT, change.title[:80], (change.id,), tuple(notes))


def _edited_unit(namesakes: list[Unit], change: Change) -> Unit:
    """Of twins, only the one that reads as the change left it."""
    found = [unit for unit in namesakes if mask(unit.text) == change.after] or namesakes
    found = found if len(found) == 1 else [unit for unit in found if unit.id == change.id]
    if len(found) == 1:
        return found[0]
    if namesakes:
        raise Refusal("changes.edited_since", title=change.title)
    raise Refusal("entry.gone", title=change.title, file=change.file)


def _lines_put_back(unit: Unit, change: Change) -> list[Splice]:
    """Puts back the lines that the change touched. They must still read as it left them."""
    lines, start = re.findall(r".*\n|.+", unit.text), unit.span[0]
    offsets = list(accumulate(map(len, lines), initial=start))
    now_at: dict[int, int] = {}
    then = now = 0
    for tag, old, new in changed_lines(change.after, "".join(map(mask, lines))):
        now_at |= {then + step: now + step for step in range(len(old))} if tag == "equal" else {}
        then, now = then + len(old), now + len(new)
    splices, then = [], 0
    for tag, taken, given in changed_lines(change.after, change.before or ""):
        touched, then = range(then, then + len(taken)), then + len(taken)
        if tag == "equal":
            continue
        if any(MASK in line for line in (*taken, *given)):
            raise Refusal("changes.holds_secret", title=change.title)
        first = now_at.get(touched.start) if taken else now_at.get(then - 1, -1) + 1
        if first is None or [now_at.get(line) for line in touched] != [*range(first, first + len(taken))]:
            raise Refusal("changes.edited_since", title=change.title)
        if not taken and then and not first:
            raise Refusal("changes.edited_since", title=change.title)
        splices.append(_replaced(unit, offsets[first], offsets[first + len(taken)], given))
    if not splices:
        raise Refusal("changes.is_back", title=change.title)
    return splices


def _replaced(unit: Unit, start: int, end: int, lines: list[str]) -> Splice:
    """Puts `lines` in place of a range. An entry's text has no final line end, so its last line differs."""
    text = "".join(f"{line}\n" for line in lines)
    if end == unit.span[1] and not unit.text.endswith("\n"):
        if start == end:
            text = f"\n{text}"
        start, text = start - (not lines), text[:-1]
    return Splice(start, end, text, unit.entry.head.key if unit.entry else unit.key)


def _unpadded(lines: Sequence[str]) -> list[str]:
    """A formatter widens a table's header as its rows come and go."""
    return [re.sub(r"[-: ]", "", line) if "\n" in line else line for line in lines]


def _in_its_table(document: Document, headings: list[str], header: str, row: str) -> list[Splice]:
    """Under other headings, such as Done, a table with the same columns would change the row's meaning."""
    page = document.page
    for table in tables_in(page.text, page.prose, 0, len(page.text)):
        is_in_place = names_of(page.above.of_row(table.start)) == names_of(headings)
        if is_in_place and _unpadded([page.text[table.start : table.rule_end]]) == _unpadded([header]):
            return [Splice(table.rule_end, table.rule_end, f"\n{row}")]
    return append(document, "\n\n".join([*headings, f"{header}\n{row}\n"]))


def _brought_back(document: Document, units: list[Unit], change: Change, reader: UnitReader) -> list[Splice]:
    text, place, whole = change.before or "", change.place, document.text
    if change.shape == "whole":
        return append(document, text)
    block, is_row = text + (place.gap or "\n"), "\n" in "".join(place.lines_above[-1:])
    headings = list(place.lines_above[: -1 if is_row else None])
    wanted_lines = _unpadded(place.lines_above)
    neighbours = {u.entry: u.checksums for u in units if u.entry and _unpadded(u.lines_above) == wanted_lines}

    def put(at: int, lead: str, lines: str) -> list[Splice]:
        if place.was_joined:
            return [Splice(at, at, lead + lines)]
        return set_apart(document, lead, Splice(at, at, lines), "")

    sides = [(place.next, True), (place.previous, False)]
    ends_list = not place.is_loose and place.gap == "\n\n" and not level_of(text)
    for wanted, is_next in reversed(sides) if ends_list else sides:
        named = [entry for entry, sums in neighbours.items() if sums.split()[:1] == wanted.split()[:1]]
        beside = [entry for entry in named if neighbours[entry] == wanted][:1] or named
        if len(beside) == 1 and is_next:
            return put(beside[0].start, "", block)
        if len(beside) == 1:
            end = beside[0].end
            if not place.is_loose:  # The blank lines after a list follow its last item.
                end = min(end, line_end(whole, len(whole[:end].rstrip())) + 1)
            elif whole.startswith("\n", end) and not whole.endswith("\n\n", 0, end):
                end += 1
            lead = padding(whole[max(0, end - 2) : end], blank_line=place.is_loose)
            is_tight = whole[end : end + 1] in ("", "\n")
            return put(end, lead, f"{text}\n" if is_tight else block)
    if is_row:
        return _in_its_table(document, headings, place.lines_above[-1], text)
    alone = reader.units_in(read_text(document, "\n\n".join([*headings, f"{text}\n"])))
    entry = next((unit.entry for unit in alone if unit.key == change.key), None)
    splices = put_back(document, entry) if entry else append(document, f"{text}\n")
    return [splice._replace(raw=None) for splice in splices]
