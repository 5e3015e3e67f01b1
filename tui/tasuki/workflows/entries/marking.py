"""Done, reopen and snooze, for entries and cases alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from unicodedata import normalize

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import LANGUAGES, MessageKey, t, t_in
from tasuki.base.secrets import refuse_secrets
from tasuki.base.verbs import Verb
from tasuki.ledger.case_edits import edited, refuse_at_gate, stamp_update
from tasuki.markdown.dates import parse_loose_day
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import add_to_front_matter, entry_language, label_of, set_field
from tasuki.markdown.item_marks import recurs
from tasuki.markdown.items import has_open_box
from tasuki.markdown.notes import can_snooze, is_note
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE, OPEN, Status
from tasuki.markdown.status_edits import mark_done, mark_open
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.workflows.entries.endings import PLAINLY_DONE, Ending, with_ending, without_ending

_WRONG_STATUS = {
    NONE: MessageKey("entry.not_a_task"),
    DONE: MessageKey("entry.already_done"),
    OPEN: MessageKey("entry.already_open"),
}


def plan_done(draft: Draft, refs: Sequence[Ref], ending: Ending = PLAINLY_DONE) -> Summary:
    """Mark entries done, and move the cases among them to this month's archive."""
    ending.check(draft, refs)
    entries, cases, notes = [], [], []
    for document, entry in _with_status(draft, refs, OPEN, or_else=lambda one: one.is_plain_item):
        splices = with_ending(entry, closing(document, entry), ending.fit_for(entry, draft.workspace))
        is_movable = entry.is_case and entry.shape != "file"  # A case that is a whole file stays that file.
        if is_movable and has_open_box(entry):
            notes.append(t("entry.left_unfinished", title=entry.title))
            draft.edit(document, splices)
        elif is_movable:
            refuse_secrets(ending.note)
            cases.append((entry, splices))
        else:
            draft.edit(document, splices)
        entries.append(entry)
    if cases:
        from tasuki.workflows.entries.case_archive import (
            archive_cases,  # Late: memory entries need none of it.
        )

        archive_cases(draft, cases)
    notes += [t("entry.recurs", title=entry.title) for entry in entries if recurs(entry)]
    summary = summary_of(Verb.FINISH if len(cases) == len(entries) else Verb.DONE, entries, notes)
    why = f" ({t(f'closing.written_{ending.reason}')})" if ending.reason else ""
    return summary._replace(subject=summary.subject + why)


def closing(document: Document, entry: Entry) -> list[Splice]:
    """The splices that finish an open entry or case."""
    refuse_at_gate(entry)
    return mark_done(document, entry, clock.today()) + _stamp(entry)


def plan_reopen(draft: Draft, refs: Sequence[Ref]) -> Summary:
    """A case comes back from the archive to which `done` moved it."""
    from tasuki.workflows.entries.compact import bring_back

    entries = []
    for document, entry in _with_status(draft, refs, DONE):
        splices = without_ending(entry, mark_open(document, entry)) + _stamp(entry)
        if draft.workspace.layout.is_archive(document.path):
            bring_back(draft, entry, edited(document, entry, splices))
        else:
            draft.edit(document, splices)
        entries.append(entry)
    return summary_of(Verb.REOPEN, entries)


def plan_snooze(draft: Draft, refs: Sequence[Ref], until: date) -> Summary:
    """A deadline that has passed waits with the entry. One that is still ahead is not hidden."""
    from tasuki.markdown.schedule import deadline_of, missed_deadline  # Late: `done` needs neither.

    entries, notes = [], []
    for document, entry in _with_status(draft, refs, OPEN, or_else=can_snooze):
        written = until.isoformat()
        if missed := missed_deadline(entry):
            written = t_in(entry_language(entry), "setting.written_despite", until=until, day=missed)
            notes.append(t("setting.still_overdue", day=missed))
        elif (deadline := deadline_of(entry)) and deadline < until:
            notes.append(t("setting.still_due", day=deadline))
        draft.edit(document, [_snoozing(entry, written)])
        entries.append(entry)
    summary = summary_of(Verb.SNOOZE, entries, notes)
    return summary._replace(subject=f"{summary.subject} ({until})")


def _snoozing(entry: Entry, written: str) -> Splice:
    from tasuki.ledger.parking import parking_splice

    if is_note(entry) and "snooze" not in entry.fields:  # Its words stay as Claude Code wrote them.
        return add_to_front_matter(entry, label_of("snooze", "en"), written)
    return parking_splice(entry, written) if entry.is_case else set_field(entry, "snooze", written)


def snooze_day(text: str) -> date:
    if (day := day_named(text)) < clock.today():
        raise Refusal("entry.past_day", day=day)
    return day


def day_named(text: str) -> date:
    """From `2026-11-16`, `11/16`, `明日`, `金曜`, `来週`, `3d` or `2w`."""
    today = clock.today()
    text = normalize("NFKC", text).strip()
    if span := re.fullmatch(r"\+?(\d{1,3}) ?(?:(d|days?|日後?|)|w|weeks?|週間?後?)", text):
        day: date | None = today + timedelta(days=int(span[1]) * (7 if span[2] is None else 1))
    else:
        day = parse_loose_day(text, today) or _day_of_a_week(text.lower(), today)
    if day is None:
        raise Refusal("entry.bad_day", text=text)
    return day


def _day_of_a_week(text: str, today: date) -> date | None:
    """Not "next Friday", by which people mean two different days."""
    if text in ("来週", "next week"):
        return today + timedelta(days=7)
    name = re.sub("^来週の? ?", "", text)
    for language in LANGUAGES:
        for number, full in enumerate(t_in(language, "written.weekdays").lower().split()):
            if len(name) >= (3 if name.isascii() else 1) and full.startswith(name):
                ahead = number - today.weekday()
                return today + timedelta(days=ahead + 7 if ahead <= 0 or name != text else ahead)
    return None


def _stamp(entry: Entry) -> list[Splice]:
    return [stamp_update(entry)] if entry.is_case else []


def _with_status(
    draft: Draft, refs: Sequence[Ref], status: Status, *, or_else: Callable[[Entry], bool] = lambda _: False
) -> Iterator[tuple[Document, Entry]]:
    for ref in dict.fromkeys(refs):
        document, entry = draft.find(ref)
        if draft.workspace.layout.is_archive(ref.path) and not (entry.is_case and status == DONE):
            raise Refusal("entry.archived", title=entry.title, id=entry.id)
        if entry.status != status and not or_else(entry):
            if is_note(entry) and entry.status == NONE:
                raise Refusal("notes.no_task", title=entry.title, id=entry.id)
            raise Refusal(_WRONG_STATUS[entry.status], title=entry.title)
        yield document, entry
