"""Which baton is whose: by case, by branch and by the session that asks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.base.secrets import mask
from tasuki.base.text import fold
from tasuki.clients.actor import Caller
from tasuki.handoff.batons import Baton, baton_files, baton_of
from tasuki.handoff.notes import HandoffNote, earlier_versions, newest_first, note_of
from tasuki.handoff.stashes import stash_files
from tasuki.ledger.holders import holders, release
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.store.name_index import NameIndex
from tasuki.store.reading import open_cases, read_files
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import branch_at
from tasuki.system.worktrees import in_main_worktree


class Handoffs(NamedTuple):
    batons: list[Baton]
    """Newest first."""
    unreadable: list[Problem]


def read_batons(workspace: Workspace) -> Handoffs:
    loaded = read_files(workspace, baton_files(workspace))
    notes = sorted(map(note_of, loaded.documents), key=newest_first)
    return Handoffs([baton_of(note) for note in notes if note.body.strip()], loaded.unreadable)


def read_stashes(workspace: Workspace) -> list[HandoffNote]:
    return stashes_and_unreadable(workspace)[0]


def stashes_and_unreadable(workspace: Workspace) -> tuple[list[HandoffNote], list[Problem]]:
    loaded = read_files(workspace, stash_files(workspace).values())
    return sorted(map(note_of, loaded.documents), key=newest_first), loaded.unreadable


def earlier(workspace: Workspace, note: HandoffNote, back: int) -> HandoffNote:
    """The version that was replaced `back` saves ago."""
    versions = earlier_versions(note.document.path)
    if back > len(versions):
        raise Refusal("handoff.no_version", name=note.name, kept=len(versions))
    return note_of(workspace.read(versions[back - 1])) if back else note


def branch_of(workspace: Workspace) -> str:
    """The checked-out branch. In a vault, which other projects share, the project's name comes first."""
    project, branch = workspace.project, branch_at(workspace.project)
    return f"{in_main_worktree(project).name}:{branch}" if workspace.has_vault else branch


def cases_by_id(workspace: Workspace, ids: Iterable[str] | None = None) -> dict[str, Entry]:
    """The open cases. Given `ids`, it reads only the files that may hold them."""
    paths = workspace.live_files()
    if ids is not None:  # A twin's id ends in a suffix.
        paths = NameIndex(workspace, paths).with_id(
            *(one for id in ids for one in (id, id.rpartition("-")[0]))
        )
    return {case.id: case for case in open_cases(read_files(workspace, paths))}


def held_case(workspace: Workspace, who: Caller | None) -> str:
    """The open case that a session took up last, if any."""
    held = [one for one in holders(workspace).values() if one.session == who.session] if who else []
    cases = cases_by_id(workspace, (one.case for one in held)) if held else {}
    return next((one.case for one in sorted(held, key=lambda one: -one.seen) if one.case in cases), "")


def release_handed_on(workspace: Workspace, who: Caller) -> None:
    """Release the cases for which an ending session left a baton, so that they do not show as interrupted."""
    for note, _ in read_batons(workspace).batons:
        if note.case and note.author == str(who):
            release(workspace, who.session, note.case)


def unfinished(batons: Sequence[Baton], cases: Mapping[str, Entry]) -> list[Baton]:
    return [baton for baton in batons if not baton.note.case or baton.note.case in cases]


def current_baton(workspace: Workspace, batons: Sequence[Baton], who: Caller | None) -> Baton | None:
    """The baton of the session's case, else the session's own, else the newest of this branch."""
    if not (batons := [baton for baton in batons if baton.parts]):
        return None
    case, branch = held_case(workspace, who), branch_of(workspace)
    here = [baton for baton in batons if baton.note.branch in (branch, "")]
    # A session that works on one case must not be handed another's next action.
    here = [baton for baton in here if not (case and baton.note.case)]
    of_case = [baton for baton in batons if case and baton.note.case == case]
    own = [baton for baton in here if who and baton.note.author == str(who)]
    return next(iter(of_case + own + here), None)


def find_baton(workspace: Workspace, query: str, who: Caller | None) -> Baton:
    batons, unreadable = read_batons(workspace)
    if wanted := fold(query).strip():
        names = [
            (baton, fold(f"\n{baton.note.name}\n{baton.note.case}\n{baton.note.document.name}\n"))
            for baton in batons
        ]
        found = [baton for baton, text in names if f"\n{wanted}\n" in text]
        found = found or [baton for baton in batons if wanted == fold(baton.note.branch)]
        found = found or [baton for baton, text in names if wanted in text + fold(baton.note.branch)]
    else:
        live = unfinished(batons, cases_by_id(workspace))
        found = [current] if (current := current_baton(workspace, live, who)) else live
    if len(found) > 1:
        raise Refusal("handoff.ambiguous", names=", ".join(baton.note.name for baton in found[:20]))
    if not found:
        raise Refusal("handoff.no_baton", cause="".join(f" {problem}" for problem in unreadable[:1]))
    return found[0]


def baton_text(baton: Baton, cases: Mapping[str, Entry]) -> str:
    """The baton below its label, with a warning if its case has reached a gate since."""
    lines = [baton_label(baton.note), baton.text]
    if (case := cases.get(baton.note.case)) and at_gate(case):
        lines.insert(1, t("handoff.at_gate", gate=mask(gate_of(case) or "?")[:100]))
    return "\n".join(lines)


def baton_label(note: HandoffNote) -> str:
    saved = note.saved
    facts = (
        note.case,
        note.branch,
        note.author.partition(" ")[0],
        f"{saved:%Y-%m-%d %H:%M}" if saved else "",
    )
    details = ", ".join(mask(fact)[:80] for fact in facts if fact not in ("", note.name))
    return f"{note.name} ({details or note.document.name})"
