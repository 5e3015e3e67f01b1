"""The closing instruction, with the facts that the agent needs to decide what is left to do."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.clients.actor import Caller
from tasuki.concepts.records import uses_concepts
from tasuki.lessons.firing import recall
from tasuki.store.journal.overwritten import find_overwritten
from tasuki.store.reading import read_files
from tasuki.store.settings import real_place
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.git import git, listed_files
from tasuki.system.repository import Repository
from tasuki.system.worktrees import repository_tops
from tasuki.workflows.brief.byte_budget import short
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.own_additions import removed_additions
from tasuki.workflows.entries.json_rows import JsonRow
from tasuki.workflows.handoff import selection
from tasuki.workflows.rescue import stray_files
from tasuki.workflows.review.unsaved import repositories_of
from tasuki.workflows.wrapup.recorded import RecordedResult, results_of, unreached

_MOST_LINES = 12


class GitState(NamedTuple):
    repository: str
    uncommitted: list[str]
    unpushed: list[str]


class Unconfirmed(NamedTuple):
    reason: str
    blocks: bool
    """Whether work may be lost, as opposed to merely being on this machine alone."""


class WrapUp(NamedTuple):
    who: Caller | None
    recorded: list[RecordedResult]
    git: list[GitState]
    unconfirmed: list[Unconfirmed]
    unreached: list[RecordedResult]
    lessons: str
    uses_concepts: bool

    @property
    def is_saved(self) -> bool:
        dirty = any(state.uncommitted or state.unpushed for state in self.git)
        return not dirty and not any(doubt.blocks for doubt in self.unconfirmed)

    @property
    def facts(self) -> str:
        blocks = [_block(t("wrapup.recorded"), map(_described, self.recorded), t("wrapup.nothing"))]
        for name, files, commits in self.git:
            lines = [t("wrapup.uncommitted", file=file) for file in files]
            lines += [t("wrapup.unpushed", commit=commit) for commit in commits]
            heading = t("wrapup.git", name=short(name, 200), files=len(files), commits=len(commits))
            blocks.append(_block(heading, lines, t("wrapup.clean")))
        blocks.append(_block(t("wrapup.unconfirmed"), (doubt.reason for doubt in self.unconfirmed)))
        blocks.append(_block(t("wrapup.unreached"), map(_described, self.unreached)))
        return "\n\n".join(filter(None, blocks))

    @property
    def text(self) -> str:
        instruction = t("wrapup.instruction", for_team=t("wrapup.for_team") if self.uses_concepts else "")
        return safe("\n\n".join(filter(None, (instruction, self.facts, self.lessons))))

    def record(self) -> JsonRow:
        def results(some: list[RecordedResult]) -> list[JsonRow]:
            return [{"kind": r.kind, "id": r.name, "title": r.title or None} for r in some]

        return {
            "saved": self.is_saved,
            "client": self.who and self.who.client,
            "session_id": self.who and self.who.session,
            "recorded": results(self.recorded),
            "git": [state._asdict() for state in self.git],
            "unconfirmed": [doubt._asdict() for doubt in self.unconfirmed],
            "unreached": results(self.unreached),
            "text": self.text,
        }


def wrap_up(workspace: Workspace, who: Caller | None, *, told: bool = True) -> WrapUp:
    """Runs git and reads transcripts. With `told`, an agent gets the text and its lessons count as fired."""
    loaded = read_files(workspace, workspace.live_files())
    results = results_of(workspace, loaded, who) if who else None
    doubts = [Unconfirmed(t("wrapup.unknown_session"), False)] if results is None else []
    results = results or []
    doubts += [Unconfirmed(str(problem), True) for problem in loaded.unreadable]
    strays = (one for one in stray_files(workspace) if one.folder == workspace.project)
    doubts += [Unconfirmed(str(stray), True) for stray in strays]
    if (workspace.root / STATE_FOLDER).exists():
        lost = (change.summary.describe() for change in find_overwritten(workspace))
        doubts += [Unconfirmed(t("cli.overwritten", what=what), True) for what in lost]
        for removal, *_ in removed_additions(workspace, standing_changes(workspace)):
            if not removal.client:
                doubts.append(Unconfirmed(t("changes.told", title=removal.title, id=removal.id), True))
    doubts += [Unconfirmed(t("wrapup.gone", file=r.name), False) for r in results if not r.path.exists()]
    results = [result for result in results if result.path.exists()]
    case = selection.held_case(workspace, who)
    if case and not any(result.name == case or result.kind == "baton" for result in results):
        doubts.append(Unconfirmed(t("wrapup.case_untouched", case=case), False))
    states, repositories = [], repositories_of(workspace)
    own, main = repository_tops(workspace.project)
    if not repositories:
        doubts.append(Unconfirmed(t("wrapup.no_git"), False))
    for repository in repositories:
        try:
            if repository.top == main != own:
                states += _shared_memory_state(repository, results)
                continue
            commits = repository.unpushed(clock.now() - timedelta(days=1))
            states.append(GitState(str(repository.top), repository.uncommitted(), list(map(str, commits))))
            doubts += _beyond_git(repository, [result.path for result in results])
        except Refusal as refusal:
            doubts.append(Unconfirmed(str(refusal), True))
    lessons = recall(workspace.project, "wrap-up", who.session if who else "", log=told)
    return WrapUp(
        who, results, states, doubts, unreached(workspace, results), lessons, uses_concepts(workspace)
    )


def _shared_memory_state(main: Repository, results: list[RecordedResult]) -> list[GitState]:
    """Of the main worktree, only what this session recorded there is its business."""
    recorded = {real_place(result.path) for result in results}
    names = [name for name in main.uncommitted() if main.path_of(name) in recorded]
    return [GitState(str(main.top), names, [])] if names else []


def _beyond_git(repository: Repository, paths: list[Path]) -> Iterator[Unconfirmed]:
    """What `git status` does not show: a missing remote, and recorded files that git ignores."""
    top = repository.top
    if not (git(top, "remote") or b"").strip():
        yield Unconfirmed(t("wrapup.no_remote", name=top.name), False)
    if names := [f":(literal){real}" for real in set(map(real_place, paths)) if real.is_relative_to(top)]:
        ignored = listed_files(top, "--others", "--ignored", "--exclude-standard", "--", *names) or []
        yield from (Unconfirmed(t("wrapup.ignored", file=name), False) for name in ignored)


def _described(result: RecordedResult) -> str:
    return f"{t(f'wrapup.{result.kind}')} {result.name} {result.title}".rstrip()


def _block(heading: str, items: Iterable[str], otherwise: str = "") -> str:
    lines = list(items) or ([otherwise] if otherwise else [])
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [t("review.more", more=len(lines) - _MOST_LINES)]
    return "\n".join([f"## {heading}", *(f"- {short(line, 300)}" for line in lines)]) if lines else ""
