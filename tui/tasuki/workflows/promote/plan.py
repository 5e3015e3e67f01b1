"""Copying an entry to its lasting home, in that home's shape, and leaving a link on it."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t, t_in
from tasuki.base.secrets import refuse_secrets
from tasuki.base.text import one_line
from tasuki.base.verbs import Verb
from tasuki.concepts.proposals import propose
from tasuki.ledger.plans import ledger_file, plan_start
from tasuki.lessons.new import write_lesson
from tasuki.lessons.wires import Wiring
from tasuki.markdown.block_edits import append
from tasuki.markdown.entry import Entry, Page, Ref
from tasuki.markdown.field_edits import add_field, content_end, entry_language, fields_of
from tasuki.markdown.fields import BULLET
from tasuki.markdown.gates import at_gate
from tasuki.markdown.headline import as_literal
from tasuki.markdown.links import markdown_link, relinked, wikilink
from tasuki.markdown.outline import scan
from tasuki.markdown.source import Source
from tasuki.markdown.status import OPEN
from tasuki.memory.kinds import kind_class
from tasuki.store.gate_guard import refuse_agents
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.workflows.entries.marking import closing
from tasuki.workflows.promote.daily import daily_note
from tasuki.workflows.promote.decisions import write_decision
from tasuki.workflows.promote.destinations import Destination, DestinationKind

# These say how an entry is being handled, not what it knows.
_BOOKKEEPING = ("kind", "promote_to", "snooze", "promoted", "session")
_PROSE_LINE = re.compile(rf"\n(?!\s|{BULLET})")


class Promotion(NamedTuple):
    ref: Ref
    destination: Destination
    wiring: Wiring = Wiring()
    body: str | None = None
    """The text as the person edited it. None for `default_body`."""
    close: bool | None = None
    """None for `closes_by_default`."""


def closes_by_default(entry: Entry, shape: DestinationKind) -> bool:
    return shape == "case" or kind_class(entry.kind) != "task"


def default_body(entry: Entry, shape: DestinationKind) -> str:
    language, fields = entry_language(entry), entry.fields
    if shape == "case":
        return fields.get("next") or entry.title
    if shape == "adr":
        context = "\n\n".join(
            filter(None, [fields.get("background"), _text_without(entry, "background", "next")])
        )
        decision = fields.get("next") or entry.title
        return t_in(language, "written.adr_body", context=context or entry.title, decision=decision)
    return _text_without(entry) or ("" if shape in ("file", "daily") else entry.title)


def _text_without(entry: Entry, *keys: str) -> str:
    text, position, pieces = entry.page.text, entry.body, []
    for field in fields_of(entry):
        if field.key in (*_BOOKKEEPING, *keys):
            pieces.append(text[position : field.start])
            # Prose right under a bookkeeping field is read as part of it, but is the entry's own text.
            prose = field.key in _BOOKKEEPING and _PROSE_LINE.search(text, field.start, field.end)
            position = prose.end() if prose else field.end + text[field.end : field.end + 1].isspace()
    return dedent("".join([*pieces, text[position : content_end(entry)]])).strip("\n")


def plan_promote(draft: Draft, promotion: Promotion) -> Summary:
    document, entry = draft.find(promotion.ref)
    shape = (
        "case" if promotion.destination.path == ledger_file(draft.workspace) else promotion.destination.shape
    )
    refuse_secrets(entry.text, promoting=True)
    if entry.damage:
        raise Refusal("entry.damaged", title=entry.title, cause=entry.damage.message)
    if at_gate(entry):
        refuse_agents(entry)
    if shape == "case" and entry.is_case:
        raise Refusal("entry.already_case", title=entry.title)
    body = (default_body(entry, shape) if promotion.body is None else promotion.body).strip("\n")
    for damage in scan(f"\n{body}").damage:
        raise Refusal("entry.damaged", title=entry.title, cause=damage.message)
    notes = (
        [t("entry.promoted_before", link=one_line(entry.fields["promoted"]))]
        if "promoted" in entry.fields
        else []
    )
    anchor = ""
    if shape == "case":
        path = ledger_file(draft.workspace)
        anchor = plan_start(draft, entry.title[:60], _relinked(body, entry, path)).ids[0]
    else:
        if "](" in body or "]:" in body:
            # Where it goes decides how its links must read, so a trial on a spare draft finds that out.
            destination = _write(Draft(draft.workspace), entry, promotion, body, [])
            body = _relinked(body, entry, destination)
        path = _write(draft, entry, promotion, body, notes)
    if draft.read(path) is document:
        raise Refusal("entry.same_file", file=document.name)
    name = draft.workspace.name_of(path)
    if draft.workspace.layout.is_vault:
        link = wikilink(draft.workspace.root, path, anchor)
    else:
        link = markdown_link(anchor or name, document.path, path)
    if link in entry.text and promotion.body is None:
        raise Refusal("entry.promoted_before", link=name)
    close = closes_by_default(entry, shape) if promotion.close is None else promotion.close
    splices = closing(document, entry) if close and entry.status == OPEN else []
    # A run of repeated headings has no place for a field, and a case has its four and no more.
    if entry.shape != "run" and not entry.is_case:
        splices.append(add_field(entry, "promoted", link))
    draft.edit(document, splices)
    summary = summary_of(Verb.PROMOTE, [entry], notes)
    return summary._replace(subject=f"{summary.subject} › {name}")


def _relinked(body: str, entry: Entry, destination: Path) -> str:
    source = Source("", body.encode(), body, "utf_8", b"")
    return source.apply(relinked(Page(entry.page.path, source, "other"), 0, len(body), destination)).decode()


def _write(draft: Draft, entry: Entry, promotion: Promotion, body: str, notes: list[str]) -> Path:
    shape, path = promotion.destination
    language, title = entry_language(entry), one_line(entry.title)
    origin = " ".join(str(part) for part in (entry.page.name, entry.day) if part)
    body = f"{body}\n\n{t_in(language, 'written.origin', origin=origin)}\n".lstrip("\n")
    if shape == "adr":
        return write_decision(draft, title, body, language)
    if shape == "concept":
        return propose(draft, title, body)
    if shape == "lesson":
        path, remarks = write_lesson(draft, title, body, promotion.wiring, path)
        notes += remarks
        return path
    path = path or daily_note(draft.workspace, clock.today())
    draft.workspace.writable(path)
    target = draft.read(path)
    for problem in target.structure_problems:
        raise Refusal("file.failed", file=f"{problem.file}:{problem.line}", cause=problem.message)
    draft.edit(target, append(target, f"## {as_literal(title)}\n\n{body}"))
    return path
