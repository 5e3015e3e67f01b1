"""What of an entry is promoted, and how each kind of home wants it arranged."""

import re
from collections.abc import Iterator
from textwrap import dedent

from tasuki.base.messages import t_in
from tasuki.base.text import one_line
from tasuki.lessons.new import neighbouring_lessons
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end, entry_language, fields_of, label_of
from tasuki.markdown.fields import BULLET, key_of
from tasuki.markdown.like_neighbours import filled, usual_sections
from tasuki.markdown.projects import title_without_project
from tasuki.markdown.schedule import deadline_in, deadline_of
from tasuki.markdown.source import text_without
from tasuki.markdown.topics import Topic, TopicPassage, passages
from tasuki.store.workspace import Workspace
from tasuki.workflows.promote.decisions import NewDecision
from tasuki.workflows.promote.destinations import DestinationKind

# These say how an entry is being handled, not what it knows.
_BOOKKEEPING = ("kind", "promote_to", "snooze", "promoted", "session")
_PROSE_LINE = re.compile(rf"\n(?!\s|{BULLET})")
_WRITING_THE_RECORD = re.compile(
    r"(?:^|(?<=[。、])|(?<=\. ))[^。、\n]{0,20}?"
    r"(?:(?:ADR|設計判断|decisions/?) ?(?:と?して|[をにへ]|の)? ?"
    r"(?:書[くきい]|起[こ票草]|作[る成]|残[すし]|まとめ|記録|昇格|追加|する|化)[ぁ-ん]*"
    r"|\b(?:write|draft|create|record|file|add|promote|turn|document)\b"
    r"[^.,\n]{0,30}\b(?:ADR|decision record))"
    r"(?:[。、.] ?|$)",
    re.IGNORECASE | re.MULTILINE,
)
_RUN_IN_DECISION = re.compile(r"(?<=[。.]) ?(?=(?:決定|結論|Decision|Conclusion) ?[:：])")
_INSTEAD: dict[Topic, Topic] = {
    "context": "reason",
    "reason": "context",
    "action": "decision",
}
"""Lessons have few sections, so a passage may stand in one of a related topic."""


def default_body(workspace: Workspace, entry: Entry, shape: DestinationKind) -> str:
    if shape == "case":
        return _first_step(entry)
    if shape == "adr":
        return new_decision(workspace, entry).body(list(_decision_passages(entry)))
    if shape == "lesson":
        return _lesson(workspace, entry)
    return own_text(entry) or ("" if shape in ("file", "daily") else entry.title)


def new_decision(workspace: Workspace, entry: Entry) -> NewDecision:
    # It is merged together with the entry that links to it.
    is_on_branch = (mark := entry.page.worktree) and not mark.is_stray
    layout = workspace.layout_of(entry.page.path) if is_on_branch else workspace.layout
    return NewDecision(workspace, layout.decisions_folder, one_line(entry.title), entry_language(entry))


def own_text(entry: Entry) -> str:
    text, spans = entry.page.text, []
    for field in fields_of(entry):
        if field.key in _BOOKKEEPING:
            # Prose right under a bookkeeping field is read as part of it, but is the entry's own text.
            prose = _PROSE_LINE.search(text, field.start, field.end)
            end = prose.end() if prose else field.end + text[field.end : field.end + 1].isspace()
            spans.append((field.start, end))
    return dedent(text_without(text, entry.body, content_end(entry), spans)).strip("\n")


def _first_step(entry: Entry) -> str:
    """A case has no field for a deadline, so its step must carry it."""
    step, day = entry.fields.get("next") or entry.title, deadline_of(entry)
    if day in (None, deadline_in(step)):
        return step
    return f"{step} ({label_of('deadline', entry_language(entry))}: {day})"


def _for_a_record(entry: Entry) -> str:
    """A decision that follows a sentence on the same line becomes a field of its own."""
    return _RUN_IN_DECISION.sub("\n- ", own_text(entry))


def states_a_decision(entry: Entry) -> bool:
    found = passages(_for_a_record(entry))
    return any(one.topic == "decision" and _without_chore(one.text) for one in found)


def _without_chore(text: str) -> str:
    """Without "write the ADR", which the promotion does."""
    lines = _WRITING_THE_RECORD.sub("", text).split("\n")
    return "\n".join(line for line in lines if not re.fullmatch(rf"\s*{BULLET}", line)).strip().rstrip("、")


def _lasting(text: str) -> Iterator[TopicPassage]:
    """The passages without the entry's own status and date, since the new file gets its own."""
    for one in passages(text):
        if one.topic not in ("status", "date"):
            yield one
        elif key_of(one.label) not in ("status", "updated") or "\n" in one.text:
            yield TopicPassage(None, "", f"{one.label}: {one.text}")


def _decision_passages(entry: Entry) -> Iterator[TopicPassage]:
    language = entry_language(entry)
    context, decision = t_in(language, "written.adr_context"), t_in(language, "written.adr_decision")
    if not states_a_decision(entry):
        yield TopicPassage("decision", decision, title_without_project(entry))
    for one in _lasting(_for_a_record(entry)):
        text = _without_chore(one.text) if one.topic in ("decision", "action") else one.text
        if one.topic is None:
            yield TopicPassage("context", context, text)
        elif text:
            yield one._replace(text=text)


def _lesson(workspace: Workspace, entry: Entry) -> str:
    text = own_text(entry)
    sections, _ = usual_sections(neighbouring_lessons(workspace))
    topics = {section.topic for section in sections}
    if not topics:
        return text or entry.title
    lead, found = [], []
    for one in _lasting(text):
        if one.topic is None or (one.topic == "decision" and "decision" not in topics):
            lead.append(one.text)
        elif one.text:
            other = _INSTEAD.get(one.topic)
            found.append(
                one._replace(topic=other) if one.topic not in topics and other in topics - {None} else one
            )
    return "\n\n".join(filter(None, [*lead, filled(sections, found)])) or entry.title
