"""Copying an entry to its lasting home, in that home's shape, and leaving a link on it."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import refuse_secrets
from tasuki.base.text import one_line
from tasuki.base.verbs import Verb
from tasuki.concepts.proposals import proposal_path, propose
from tasuki.ledger.plans import ledger_file, plan_start
from tasuki.lessons.new import lesson_path, write_lesson
from tasuki.lessons.places import is_lesson_name
from tasuki.lessons.wires import Wiring
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Page, Ref
from tasuki.markdown.field_edits import add_field, entry_language
from tasuki.markdown.gates import at_gate
from tasuki.markdown.links import relinked
from tasuki.markdown.outline import scan
from tasuki.markdown.schedule import deadline_of, schedule_of
from tasuki.markdown.source import Source, Splice
from tasuki.markdown.status import OPEN
from tasuki.memory.kinds import kind_class
from tasuki.store.gate_guard import refuse_agents
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable
from tasuki.workflows.entries.back_links import back_link, link_to, promoted_to
from tasuki.workflows.entries.marking import closing
from tasuki.workflows.promote.bodies import default_body, new_decision, states_a_decision
from tasuki.workflows.promote.daily import daily_note, edit_daily_note
from tasuki.workflows.promote.destinations import Destination, DestinationKind, suggest
from tasuki.workflows.promote.placing import add_section


class Promotion(NamedTuple):
    ref: Ref
    destination: Destination
    wiring: Wiring = Wiring()
    body: str | None = None
    """The text as the person edited it. None for `default_body`."""
    close: bool | None = None
    """None for `closes_by_default`."""


def _day_to_keep(entry: Entry) -> date | None:
    """Its deadline, passed or not, or a start that is yet to come. Once it is done, nothing brings it up."""
    start = schedule_of(entry).start
    return deadline_of(entry) or (start if start and start > clock.today() else None)


def closes_by_default(entry: Entry, shape: DestinationKind) -> bool:
    return shape == "case" or not (kind_class(entry.kind) == "task" or _day_to_keep(entry))


def written_path(draft: Draft, entry: Entry, destination: Destination, wiring: Wiring) -> Path:
    """The file that a promotion goes to."""
    workspace, title = draft.workspace, one_line(entry.title)
    match destination.shape:
        case "adr":
            return draft.unused(new_decision(workspace, entry).path)
        case "lesson":
            return lesson_path(draft, title, wiring, destination.path or _lesson_named_by(draft, entry))
        case "concept":
            return proposal_path(draft, title)
        case "case":
            return ledger_file(workspace)
    return destination.path or daily_note(workspace)


def _lesson_named_by(draft: Draft, entry: Entry) -> Path | None:
    """The new file that its 昇格先候補 names."""
    offered = (one.destination for one in suggest(draft.workspace, draft.read(entry.page.path), entry))
    return next((one.path for one in offered if one.shape == "lesson"), None)


def _refuse_second_record(workspace: Workspace, entry: Entry, path: Path) -> None:
    """Refuses if the entry links to a file of this sort already. A second would only get another name."""
    for earlier in promoted_to(workspace, entry):
        is_alike = earlier.parent == path.parent and is_lesson_name(earlier.name) == is_lesson_name(path.name)
        if is_alike and earlier.is_file():
            raise Refusal("entry.promoted_before", link=workspace.name_of(earlier))


def plan_promote(draft: Draft, promotion: Promotion) -> Summary:
    document, entry = draft.find(promotion.ref)
    workspace = draft.workspace
    path = written_path(draft, entry, promotion.destination, promotion.wiring)
    shape = "case" if path == ledger_file(workspace) else promotion.destination.shape
    refuse_secrets(entry.text, promoting=True)
    if entry.damage:
        raise Refusal("entry.damaged", title=entry.title, cause=entry.damage.message)
    if at_gate(entry):
        refuse_agents(entry)
    if shape == "case" and entry.is_case:
        raise Refusal("entry.already_case", title=entry.title)
    body = (default_body(workspace, entry, shape) if promotion.body is None else promotion.body).strip("\n")
    if damage := scan(f"\n{body}").damage:
        raise Refusal("entry.damaged", title=entry.title, cause=damage[0].message)
    notes = (
        [t("entry.promoted_before", link=one_line(entry.fields["promoted"]))]
        if "promoted" in entry.fields
        else []
    )
    if shape in ("adr", "lesson", "concept") and promotion.body is None:
        _refuse_second_record(workspace, entry, path)
    writable(workspace, path)
    if draft.read(path) is document:
        raise Refusal("entry.same_file", file=document.name)
    anchor, body = "", _relinked(body, entry, path)
    if shape == "case":
        anchor = plan_start(draft, entry.title[:60], body).ids[0]
    else:
        notes += _write(draft, entry, promotion, path, body)
    name, link = workspace.name_of(path), link_to(workspace, document.path, path, anchor)
    if link in entry.text and promotion.body is None:
        raise Refusal("entry.promoted_before", link=name)
    close = closes_by_default(entry, shape) if promotion.close is None else promotion.close
    if not close and entry.status == OPEN and (day := _day_to_keep(entry)):
        notes.append(t("entry.kept_for_day", day=day))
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


def _write(draft: Draft, entry: Entry, promotion: Promotion, path: Path, body: str) -> list[str]:
    """Write the text to its new home. Returns notes for the person."""
    workspace, title = draft.workspace, one_line(entry.title)
    origin = back_link(workspace, entry, entry.page.path, path, entry_language(entry))
    body = f"{body}\n\n{origin}\n".lstrip("\n")

    def section(target: Document) -> list[Splice]:
        if problem := next(iter(target.structure_problems), None):
            raise Refusal("file.failed", file=f"{problem.file}:{problem.line}", cause=problem.message)
        kind = kind_class(entry.kind)
        return add_section(target, title, body, None if kind == "task" and entry.status != OPEN else kind)

    match promotion.destination.shape:
        case "adr":
            draft.create(path, new_decision(workspace, entry).text(body))
            return [] if promotion.body or states_a_decision(entry) else [t("entry.title_for_decision")]
        case "lesson":
            named = promotion.destination.path or _lesson_named_by(draft, entry)
            return write_lesson(draft, title, body, promotion.wiring, named)[1]
        case "concept":
            propose(draft, title, body)
        case "daily":
            edit_daily_note(draft, section)
        case _:
            draft.edit(draft.read(path), section(draft.read(path)))
    return []
