"""Rewriting one line of an entry in place: its title, a field or its deadline."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, get_args

from tasuki.base.errors import Refusal
from tasuki.base.messages import language, t, t_in
from tasuki.base.text import one_line
from tasuki.base.verbs import Verb
from tasuki.ledger.case_edits import field_splice, stamp_update
from tasuki.ledger.plans import plan_next
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import entry_language, label_of, remove_field, value_span
from tasuki.markdown.fields import key_of
from tasuki.markdown.headline import read_item_line
from tasuki.markdown.items import BOX
from tasuki.markdown.projects import project_of
from tasuki.markdown.schedule import deadline_of, deadline_removals, deadline_splices
from tasuki.markdown.side_effects import read_differently
from tasuki.markdown.source import Splice
from tasuki.markdown.status import says_nothing
from tasuki.markdown.title_edits import title_splice
from tasuki.markdown.titles import is_wrapped
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.workflows.entries.marking import day_named

Settable = Literal["title", "kind", "background", "next", "due", "promote-to"]
SETTABLE: tuple[Settable, ...] = get_args(Settable)

_OF_A_CASE: tuple[Settable, ...] = ("next", "due")
_KEYS: dict[Settable, str] = {"title": "name", "due": "deadline", "promote-to": "promote_to"}


def settable_in(entry: Entry) -> tuple[Settable, ...]:
    """A case's heading is its id, and it takes no fifth field."""
    return _OF_A_CASE if entry.is_case else SETTABLE


def name_of(part: Settable, entry: Entry) -> str:
    return label_of(_KEYS.get(part, part), language(), case=entry.is_case)


def present_value(entry: Entry, part: Settable) -> str:
    if part == "due":
        return str(deadline_of(entry) or "")
    return entry.title if part == "title" else entry.fields.get(_KEYS.get(part, part), "")


def boxes_in(document: Document, entry: Entry) -> list[Entry]:
    """Its sub-checkboxes, which `plan_done` and `plan_reopen` tick and untick."""
    if not BOX().search(entry.page.prose, entry.body, entry.end):
        return []
    return [one for one in document.inner_items if one.is_step and entry.start < one.start < entry.end]


def editable(draft: Draft, ref: Ref) -> tuple[Document, Entry]:
    document, entry = draft.find(ref)
    if draft.workspace.layout.is_archive(ref.path):
        raise Refusal("entry.archived", title=entry.title, id=entry.id)
    return document, entry


def plan_deadlines(draft: Draft, refs: Sequence[Ref], day: date) -> Summary:
    summaries = [plan_set(draft, ref, "due", str(day)) for ref in refs]
    ids = tuple(id for summary in summaries for id in summary.ids)
    notes = tuple(dict.fromkeys(note for summary in summaries for note in summary.notes))
    return summaries[0]._replace(ids=ids, notes=notes or (t("setting.deadline_now", day=day),))


def plan_set(draft: Draft, ref: Ref, part: Settable, value: str) -> Summary:
    """Rewrite one line. For `due`, a value such as `none` removes the deadline."""
    document, entry = editable(draft, ref)
    if part not in settable_in(entry):
        raise Refusal("setting.not_of_a_case", title=entry.title)
    if entry.is_case and part == "next":
        return plan_next(draft, ref, value)
    if not value.strip():
        raise Refusal("setting.empty", name=name_of(part, entry))
    if part == "due":
        day = None if says_nothing(value) else day_named(value)
        value, splices = str(day or ""), _deadline(document, entry, day)
    elif part == "title":
        splices = [_title(entry, one_line(value))]
    else:
        splices = [field_splice(entry, _KEYS.get(part, part), one_line(value) if part == "kind" else value)]
    is_same_title = part == "title" and document.text[splices[0].start : splices[0].end] == splices[0].text
    if is_same_title or value.strip() == present_value(entry, part):
        return Summary(Verb.NOTHING, ids=(entry.id,), notes=(t("setting.unchanged"),))
    splices += [stamp_update(entry)] if entry.is_case else []
    result = _read_back(document, entry, splices)
    now = present_value(result, part)
    is_emptied = bool(entry.fields.get("next")) and not result.fields.get("next")
    if not value and (now or is_emptied):
        raise Refusal("setting.deadline_in_words", title=entry.title)
    if (value and not now) or now == present_value(entry, part):
        raise Refusal("setting.no_place", title=entry.title, name=name_of(part, entry))
    if (key := result.head.key) != entry.head.key:
        splices = [splice._replace(other_key=key) for splice in splices]
    draft.edit(document, splices)
    notes = [t("setting.earlier_deadline", day=now)] if part == "due" and now != value else []
    if (project := project_of(entry)) and not project_of(result):
        notes.append(t("setting.left_project", name=project))
    summary = summary_of(Verb.SET, [result], notes)
    return summary._replace(subject=f"{summary.subject} ({name_of(part, entry)})")


def _title(entry: Entry, title: str) -> Splice:
    """Where the heading is only an id, or there is none, the title stands in a field."""
    named = next((key for key in ("name", "summary") if entry.fields.get(key)), None)
    if named and not entry.head.text:
        return field_splice(entry, named, title)
    if named and not is_wrapped(entry) and entry.title != read_item_line(entry.head.text).title:
        id = entry.title.rpartition(" ")[2]
        return field_splice(entry, named, title.removesuffix(f" {id}"))
    if not entry.head.text:
        raise Refusal("setting.no_place", title=entry.title, name=name_of("title", entry))
    return title_splice(entry, title)


def _deadline(document: Document, entry: Entry, day: date | None) -> list[Splice]:
    """Changes the deadline where it is written. Adding another would not do, since the earliest counts."""
    if day is None:
        return remove_field(entry, "deadline") + deadline_removals(entry)
    if splices := deadline_splices(entry, day):
        return splices
    has_column = entry.row and "deadline" in map(key_of, entry.row.table.labels)
    words = t_in(entry_language(entry), "setting.written_by", day=day)
    if entry.is_case and not value_span(entry, "deadline"):
        return [field_splice(entry, "next", entry.fields.get("next", "") + words)]
    if entry.shape == "item" and not entry.fields and "📅" in document.page.prose:
        return [title_splice(entry, f"{entry.title} 📅 {day}")]  # Where Obsidian Tasks looks.
    if entry.row and not has_column:
        return [title_splice(entry, entry.title + words)]
    return [field_splice(entry, "deadline", str(day))]


def _read_back(document: Document, entry: Entry, splices: list[Splice]) -> Entry:
    after = document.after(splices)
    is_inner = entry not in document.entries
    same = (one for one in (after.inner_items if is_inner else after.entries) if one.start == entry.start)
    result = next(same, None)
    if result is None or (result.status, result.is_case) != (entry.status, entry.is_case):
        raise Refusal("setting.changes_status", title=entry.title)
    if len(after.page.outline.damage) > len(document.page.outline.damage):
        raise Refusal("entry.not_addable", file=document.name)
    if other := read_differently(document, after, {entry, result}):
        raise Refusal("entry.changes_others", file=document.name, title=other.title)
    return result
