"""Entries and cases as the plain values that `--json` prints."""

from tasuki.flags.rules import Calendar
from tasuki.ledger.cases import written_state
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import gate_of
from tasuki.workflows.desk import flags_of, in_ledger

Record = dict[str, object]


def entry_record(entry: Entry, calendar: Calendar) -> Record:
    fields, day = entry.fields, entry.day
    return {
        "id": entry.id,
        "file": entry.page.name,
        "line": entry.line,
        "title": entry.title,
        "headings": list(entry.headings) if entry.twin else None,
        "date": day and day.isoformat(),
        "kind": entry.kind,
        "status": entry.status,
        "background": fields.get("background") or None,
        "next": fields.get("next") or None,
        "promote_to": fields.get("promote_to") or None,
        "flags": [flag.name for flag in flags_of(entry, calendar)],
    }


def case_record(entry: Entry, calendar: Calendar) -> Record:
    updated = entry.updated
    return {
        "id": entry.id,
        "file": entry.page.name,
        "line": entry.line,
        "title": entry.title,
        "state": written_state(entry),
        "next": entry.fields.get("next") or None,
        "gate": gate_of(entry),
        "updated": updated and updated.instant.isoformat(),
        "flags": [flag.name for flag in flags_of(entry, calendar)],
    }


def full_record(entry: Entry, calendar: Calendar, *, archived: bool) -> Record:
    """Everything about one entry."""
    return (
        entry_record(entry, calendar)
        | (case_record(entry, calendar) if in_ledger(entry) else {})
        | {
            "archived": archived,
            "reasons": {flag.name: flag.reason for flag in flags_of(entry, calendar)},
            "text": entry.text.rstrip() + "\n",
        }
    )
