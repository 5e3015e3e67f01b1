"""Entries and cases as the plain values that `--json` prints."""

from tasuki.flags.context import FlagContext
from tasuki.ledger.cases import written_state
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import gate_of
from tasuki.markdown.projects import project_of
from tasuki.store.reading import in_ledger
from tasuki.workflows.entries.flags import flags_of

JsonRow = dict[str, object]


def entry_record(entry: Entry, flag_context: FlagContext) -> JsonRow:
    fields, day = entry.fields, entry.day
    return {
        "id": entry.id,
        "file": entry.page.name,
        "line": entry.line,
        "title": entry.title,
        "project": project_of(entry),
        "worktree": entry.page.worktree and entry.page.worktree.label,
        "headings": list(entry.headings) if entry.twin else None,
        "date": day and day.isoformat(),
        "kind": entry.kind,
        "status": entry.status,
        "background": fields.get("background") or None,
        "next": fields.get("next") or None,
        "promote_to": fields.get("promote_to") or None,
        "flags": [flag.name for flag in flags_of(entry, flag_context)],
    }


def case_record(entry: Entry, flag_context: FlagContext) -> JsonRow:
    updated = entry.updated
    return {
        "id": entry.id,
        "file": entry.page.name,
        "line": entry.line,
        "title": entry.title,
        "worktree": entry.page.worktree and entry.page.worktree.label,
        "state": written_state(entry),
        "next": entry.fields.get("next") or None,
        "gate": gate_of(entry),
        "updated": updated and updated.isoformat(),
        "flags": [flag.name for flag in flags_of(entry, flag_context)],
    }


def full_record(entry: Entry, flag_context: FlagContext, *, archived: bool) -> JsonRow:
    """Everything about one entry."""
    return (
        entry_record(entry, flag_context)
        | (case_record(entry, flag_context) if in_ledger(entry) else {})
        | {
            "archived": archived,
            "reasons": {flag.name: flag.reason for flag in flags_of(entry, flag_context)},
            "text": entry.text.rstrip() + "\n",
        }
    )
