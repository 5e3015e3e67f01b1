"""The edits to a case that every kind of change to it shares."""

import json
import re

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.text import one_line
from tasuki.markdown.dates import stamp_like
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import set_field, value_span
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.source import Splice
from tasuki.store.gate_guard import refuse_agents


def stamp_update(case: Entry) -> Splice:
    return set_field(case, "updated", stamp_now(case))


def stamp_now(model: Entry | None) -> str:
    written = model.fields.get("updated", "") if model else ""
    return stamp_like(written if ":" in written else None, clock.now())


def field_splice(case: Entry, key: str, value: str) -> Splice:
    """In front matter, text that YAML would take for its own syntax is quoted."""
    span = value_span(case, key)
    if span and span[0] < case.page.outline.body and re.search(r"^\W|:(?:\s|$)|\s#|\n", value):
        value = json.dumps(one_line(value), ensure_ascii=False)
    return set_field(case, key, value)


def edited(document: Document, case: Entry, splices: list[Splice]) -> Entry:
    """The case as it will read once `splices` are made within it."""
    result = document.after(splices)
    same = [entry for entry in result.entries if entry.start == case.start and entry.is_case]
    if not same or len(result.page.outline.damage) > len(document.page.outline.damage):
        raise Refusal("entry.not_addable", file=document.name)
    return same[0]


def refuse_at_gate(case: Entry) -> None:
    if case.is_case and at_gate(case):
        refuse_agents(case)
        raise Refusal("entry.at_gate", title=case.title, gate=one_line(gate_of(case) or "?"))
