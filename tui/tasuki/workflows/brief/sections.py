"""What a session is told as it starts: the most important first, and never more than a client passes on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.clients.actor import Caller
from tasuki.concepts.records import Concept, read_concepts
from tasuki.evidence.basis import Basis
from tasuki.evidence.collect import evidence_table
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.flags import awaited_merge
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.handoff.batons import Baton
from tasuki.ledger.cases import state_of
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.ledger.holders import Holder, holders
from tasuki.lessons.firing import recall
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.status import OPEN
from tasuki.store.naming import id_on_branch, twin_note
from tasuki.store.reading import LoadedFiles, in_ledger, read_files, tell_namesakes_apart
from tasuki.store.workspace import Workspace
from tasuki.system.worktrees import in_main_worktree
from tasuki.workflows.brief.byte_budget import (
    LESSONS_ROOM,
    BriefSection,
    clipped,
    fit_sections,
    short,
    size_of,
)
from tasuki.workflows.brief.other_files import OtherFiles
from tasuki.workflows.brief.own_project import put_own_project_first
from tasuki.workflows.conflict_problems import copy_problems
from tasuki.workflows.entries.flag_stamps import zone_of
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.handoff import selection
from tasuki.workflows.notes.loaded import entries_to_tell
from tasuki.workflows.notes.outdated import outdated_notes
from tasuki.workflows.review.chosen_steps import chosen_among
from tasuki.workflows.unread_files import UnreadFile

LONGEST_BRIEF = 9000
"""In UTF-8 bytes. Both clients cut a hook's context at about 10,000."""

_LEFT_OUT_ROOM = 700
_EVIDENCE_WAIT = 0.5
"""Seconds for each of git and comparing entries. What was found is kept for the next session."""


ListedAs = Literal["entries", "cases", "batons", "concepts", "jobs", "problems", "files", "notes"]
_LISTED_AS: dict[str, ListedAs] = {
    "baton": "batons",
    "batons": "batons",
    "concepts": "concepts",
    "jobs": "jobs",
    "files": "files",
    "notes": "notes",
    "problems": "problems",
}


class Brief(NamedTuple):
    text: str
    """Masked and printable."""
    counts: dict[str, int]
    left_out: dict[str, int]
    shown: list[object]
    """The entries, batons and others that it names."""
    zones: set[float | None]
    """Those of the files, in which its days are counted."""
    basis: Basis | None
    """None if another try may say more."""

    def record(self) -> dict[str, object]:
        return {"text": self.text, "bytes": len(self.text.encode()), **self.counts, "left_out": self.left_out}


def brief(workspace: Workspace, who: Caller | None = None, lessons: str | None = None) -> Brief:
    """Writes nothing. The hook gives the `lessons` that it has just fired; others see those that would."""
    loaded, flag_context = read_files(workspace, workspace.live_files()), workspace.flag_context()
    entries = (*_newest_first(loaded), *entries_to_tell(workspace, who.client if who else None))
    other_files = OtherFiles(workspace, loaded.documents, flag_context, Deadline(_EVIDENCE_WAIT))
    others = other_files.loaded
    tell_namesakes_apart(loaded.documents + others.documents)
    evidence = evidence_table(
        workspace, loaded.documents + others.documents, _EVIDENCE_WAIT, with_sessions=False
    )
    flag_context = evidence.flagging(flag_context)
    flags = {entry: flags_of(entry, flag_context) for entry in entries if entry.status == OPEN}
    groups = _grouped(flags)
    cases = {entry.id: entry for entry in flags if entry.is_case}
    states = Counter(map(state_of, cases.values()))
    counts = {"active": states["active"], "waiting": states["waiting"], "due": len(groups["due"])}
    counts |= {"interrupted": len(groups["suspect"]), "open": len(flags) - len(cases)}
    steps = ((workspace, entry) for entry in (*flags, *others.entries) if entry.status == OPEN)
    first = chosen_among(steps, [workspace], flag_context.today) or []
    flags |= {entry: flags_of(entry, flag_context) for entry in first}
    for name in ("due", "doubtful", "active", "parked", "open") if first else ():
        groups[name] = [entry for entry in groups[name] if entry not in first]
    of_other_projects = put_own_project_first(workspace, groups)
    # With what is finished there and still open here, so that nobody does it again.
    elsewhere = [
        entry
        for entry in others.entries
        if (mark := entry.page.worktree) and (entry.status == OPEN or entry.start in mark.open_here)
    ]
    flags |= {entry: flags_of(entry, flag_context) for entry in elsewhere}
    counts["open"] += sum(not entry.is_case and entry.status == OPEN for entry in elsewhere)

    files = other_files.lines(flag_context)
    counts["open"] += sum(file.open for file in files)
    counts["due"] += sum(file.due for file in files)

    handoffs = selection.read_batons(workspace)
    batons = selection.unfinished(handoffs.batons, cases)
    current = selection.current_baton(workspace, batons, who)
    all_concepts, bad_concepts = read_concepts(workspace)
    concepts = [concept for concept in all_concepts if concept.status == "approved"]
    held = holders(workspace) if cases else {}
    faults = loaded.listing_problems + others.unreadable + copy_problems(workspace)

    def line(entry: Entry) -> str:
        reasons = [flag.reason for flag in flags[entry] if flag.kind.row.is_evidence]
        reasons += [merge.text] if (merge := awaited_merge(entry, evidence.of(entry))) else []
        why = f" {short(reasons[0], 160)}" if reasons else ""
        is_in_note = entry.page.role == "note" and entry.shape != "file"
        note = f" ({short(entry.page.path.name, 80)})" if is_in_note else ""  # The task alone says little.
        return entry_line(entry, flags[entry], held.get(entry.id), who) + note + why

    # An open one is among the doubtful already.
    outdated = outdated_notes((entry for entry in others.entries if entry not in flags), flag_context)

    def warning(note: Entry) -> str:
        return f"- {short(note.page.path.name, 80)}: {short(outdated[note].reason, 160)}"

    def whole(baton: Baton) -> str:
        fetch = [t("brief.stash")] if baton.stash_keys else []
        return "\n".join([clipped(selection.baton_text(baton, cases), 4700, t("brief.cut")), *fetch])

    sections = [
        BriefSection("problems", "brief.problems", faults + handoffs.unreadable, _bullet, 400),
        BriefSection("first", "brief.first", first, line, 1200, 3000),
        BriefSection("suspect", "brief.suspect", groups["suspect"], line, 700, 1500),
        BriefSection("baton", "brief.baton", [current] if current else [], whole, 5000),
        BriefSection("due", "brief.due", groups["due"], line, 900, 3000),
        BriefSection("doubtful", "findings.brief_heading", groups["doubtful"], line, 700, 2500),
        BriefSection("notes", "notes.brief_heading", list(outdated), warning, 600, 1200),
        BriefSection(
            "concepts", "brief.concepts", concepts, partial(_concept_line, len(concepts)), 900, 5000
        ),
        BriefSection("jobs", "brief.jobs", silent_jobs(workspace), _bullet, 300, 600),
        BriefSection("waiting", "brief.waiting", groups["waiting"], line, 600),
        BriefSection("active", "brief.active", groups["active"], line, 700),
        BriefSection(
            "batons", "brief.batons", [baton for baton in batons if baton is not current], _baton_line, 600
        ),
        BriefSection("open", "brief.open", groups["open"], line, 1100),
        BriefSection("projects", "projects.brief_heading", of_other_projects, line, 700, 1500),
        BriefSection("parked", "brief.parked", groups["parked"], line, 300, 700),
        BriefSection("worktrees", "worktrees.heading", elsewhere, line, 600, 1500),
        BriefSection("files", "discovery.brief_files", files, _bullet, 900, 2000),
    ]
    opening = t("brief.opening", **counts, day=flag_context.today)
    opening += f"\n{t('findings.brief_late')}" if evidence.is_late else ""
    if workspace.root != workspace.project and in_main_worktree(workspace.project) != workspace.project:
        opening += f"\n{safe(t('worktrees.shared', root=workspace.root))}"
    if lessons is None:
        lessons = recall(workspace.project, "session-start", room=LESSONS_ROOM, log=False)
    closing = f"\n\n{safe(lessons).strip()}" if lessons else ""
    taken = fit_sections(sections, LONGEST_BRIEF - size_of(opening + closing) - _LEFT_OUT_ROOM)
    blocks = ["\n".join(lines) for lines in taken.values() if lines]
    shown = [item for one in sections for item in one.items[: len(taken[one.name])]]
    left_out = Counter(
        name for one in sections for name in _sources_of(one.name, one.items[len(taken[one.name]) :])
    )
    if left_out:
        rest = (t(f"brief.more_{name}", count=count) for name, count in left_out.items())
        blocks.append(t("brief.left_out", count=sum(left_out.values()), rest="; ".join(rest)))
    unread = other_files.unread.values()
    is_incomplete = loaded.unreadable or others.unreadable or handoffs.unreadable or bad_concepts
    return Brief(
        "\n\n".join([opening, *blocks]) + closing,
        counts,
        {str(name): count for name, count in left_out.items()},
        shown,
        {*map(zone_of, loaded.documents + others.documents), *(file.stamp[0] for file in unread)},
        None if is_incomplete else _with_unread(evidence.basis, unread),
    )


def _with_unread(basis: Basis | None, unread: Iterable[UnreadFile]) -> Basis | None:
    seen = {name: is_there for file in unread for name, is_there in file.on_disk.items()}
    return basis and basis._replace(on_disk=basis.on_disk | seen)


def _newest_first(loaded: LoadedFiles) -> Iterator[Entry]:
    for document in loaded.documents:
        entries = reversed(document.entries) if document.order == "oldest_first" else document.entries
        yield from (entry for entry in entries if entry not in loaded.duplicates)


def _grouped(flags: dict[Entry, list[Flag]]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry, own in flags.items():
        groups[_group_of(entry, own)].append(entry)
    groups["due"].sort(
        key=lambda entry: min(f.kind.rank for f in flags[entry] if f.kind.row.brief_group == "due")
    )
    groups["open"].sort(key=lambda entry: any(flag.kind is FlagKind.LATER for flag in flags[entry]))
    return groups


def _group_of(entry: Entry, flags: list[Flag]) -> str:
    if groups := {flag.kind.row.brief_group for flag in flags} - {None}:
        # What is due stays among the due, marked, so that a wrong guess hides no deadline.
        return next(group for group in ("suspect", "due", "doubtful") if group in groups)
    if entry.is_case:
        return state if (state := state_of(entry)) in ("waiting", "parked") else "active"
    return "open"


def _sources_of(section: str, items: Iterable[Any]) -> Iterator[ListedAs]:
    """Which command lists each item."""
    for item in items:
        yield _LISTED_AS.get(section) or ("cases" if in_ledger(item) else "entries")


def entry_line(
    entry: Entry, flags: list[Flag], holder: Holder | None = None, who: Caller | None = None
) -> str:
    waits = entry.is_case and at_gate(entry)
    entry_id = id_on_branch(entry) if entry.is_case and entry.page.worktree else entry.id
    words = [short(entry_id, 160)] + [short(entry.title, 130) + twin_note(entry)] * (not entry.is_case)
    if step := gate_of(entry) if waits else entry.fields.get("next"):
        words.append(f"{'!' if waits else '›'} {short(step, 160)}")
    notes = [flag.name for flag in flags if flag.kind.row.named_in_brief]
    if entry.status != OPEN:
        notes.append(entry.status)
    if holder and holder.is_live:
        mine = who and who.session == holder.session
        notes.append(t("brief.yours") if mine else t("brief.running", client=holder.client))
    return f"- {' '.join(words)}" + (f" [{', '.join(notes)}]" if notes else "")


def _baton_line(baton: Baton) -> str:
    return f"- {short(selection.baton_label(baton.note), 200)} {short(baton.headline, 130)}"


def _concept_line(count: int, concept: Concept) -> str:
    """The more there are, the less is said of each, so that all are at least named."""
    title, room = short(concept.title, 150), min(600, 4000 // count)
    room -= size_of(title)
    has_more = room > 30 and concept.body not in ("", concept.title)
    return f"- {title}: {short(concept.body, room)}" if has_more else f"- {title}"


def _bullet(item: object) -> str:
    return f"- {short(str(item), 250)}"
