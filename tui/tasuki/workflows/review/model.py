"""Running the checks, and remembering which rows were acknowledged today."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.messages import t
from tasuki.base.text import short_hash
from tasuki.evidence.collect import SHORT_WAIT, evidence_table
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.flags import EvidenceTable
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.naming import branch_note
from tasuki.store.plan import Draft, Summary
from tasuki.store.reading import LoadedFiles, read_files, read_others
from tasuki.system.folders import state_folder
from tasuki.system.user_files import changing, read_record
from tasuki.workflows.changes.log import Change
from tasuki.workflows.entries.json_rows import JsonRow
from tasuki.workflows.review import concepts, entries, notes, removals, unsaved
from tasuki.workflows.review.chosen_steps import save_choice
from tasuki.workflows.review.daily_block import plan_daily_block
from tasuki.workflows.review.evidence import evidence_found, flagged_notes
from tasuki.workflows.review.first_steps import FirstStep, StepRank, as_step, candidates_in, first_steps
from tasuki.workflows.review.rows import FAILED, ReviewCheck, ReviewRow, WorkspaceDay
from tasuki.workflows.review.worktrees import worktree_work
from tasuki.workflows.unread_files import Reader, read_wanted
from tasuki.workflows.workspaces import Workspaces
from tasuki.workflows.wrapup.unfinished import unwrapped_sessions

CHECKS: tuple[ReviewCheck, ...] = (
    entries.changed_today,
    removals.removed_entries,
    entries.open_entries,
    evidence_found,
    flagged_notes,
    entries.file_problems,
    entries.unclassified_lists,
    notes.index_cut_off,
    entries.compaction_owed,
    concepts.waiting_concepts,
    entries.jobs_gone_silent,
    worktree_work,
    unsaved.unsaved_work,
    unwrapped_sessions,
)
"""A new kind of row needs a `RowKind`, a function that yields its rows, and a line here."""


class Review(NamedTuple):
    workspaces: Workspaces
    rows: list[ReviewRow]
    next_day: date
    first_steps: list[FirstStep]
    candidates: list[FirstStep]
    """The open entries, the likeliest first step first."""

    @property
    def steps_left_out(self) -> int:
        taken = {step.entry.id for step in self.first_steps}
        return sum(step.why is not StepRank.OPEN and step.entry.id not in taken for step in self.candidates)

    @property
    def open_rows(self) -> list[ReviewRow]:
        return [row for row in self.rows if row.is_open]

    @property
    def is_clear(self) -> bool:
        return not self.open_rows

    @property
    def verdict(self) -> str:
        return t("review.clear") if self.is_clear else t("review.left", count=len(self.open_rows))

    @property
    def step_lines(self) -> list[str]:
        return [f"{step}{self.whose(step)}" for step in self.first_steps]

    def whose(self, item: ReviewRow | FirstStep) -> str:
        """A suffix that names the branch and the workspace, unless the review was started there."""
        workspaces = self.workspaces
        branch = branch_note(item.entry) if item.entry else ""
        name = "" if item.workspace is workspaces.all[0] else workspaces.name(item.workspace)
        is_its_title = isinstance(item, ReviewRow) and item.title == name
        return f"{branch} ({name})" if name and not is_its_title else branch

    def acknowledging(self, rows: Iterable[ReviewRow], *, on: bool = True) -> "Review":
        """This review with the rows acknowledged, or no longer. Only `save_acknowledged` stores that."""
        keys = {row.key for row in rows if row.kind.blocks}
        return self._replace(rows=[r._replace(acknowledged=on) if r.key in keys else r for r in self.rows])

    def choose(self, steps: Sequence[FirstStep] | None) -> None:
        """Keep these as the first steps. None leaves the choice to tasuki again."""
        places = None if steps is None else [step.place for step in steps]
        save_choice(self.workspaces.all, places, self.next_day)

    def plan_note(self, draft: Draft) -> Summary:
        """A planner, to be committed in the first workspace."""
        # What a private note says stays out of the daily note, which others may read.
        steps = [step for step in self.first_steps if not step.workspace.is_private(step.entry.page.path)]
        lines = self._replace(first_steps=steps).step_lines
        return plan_daily_block(draft, self.next_day, lines, private=len(self.first_steps) - len(steps))

    def record(self) -> JsonRow:
        return {
            "date": clock.today().isoformat(),
            "clear": self.is_clear,
            "open": len(self.open_rows),
            "rows": [_row_record(row) for row in self.rows],
            "next_working_day": self.next_day.isoformat(),
            "first_steps": [
                {"workspace": str(s.workspace.project), "id": s.entry.id, "title": s.entry.title}
                | {"step": s.step or None}
                for s in self.first_steps
            ],
        }


def review(
    workspaces: Workspaces,
    checks: Sequence[ReviewCheck] = CHECKS,
    progress: Callable[[int, int], object] = lambda done, total: None,
    *,
    with_every_step: bool = True,
) -> Review:
    """Writes nothing. Runs git, so a screen calls it from a worker, and again after each fix.

    Without every step among the candidates, a discovered file is read only if it may give a row or a step.
    """
    visited: set[tuple[str, Path]] = set()
    by_workspace = {
        w: WorkspaceDay(w, loaded, w.flag_context(), workspaces.all, visited, LoadedFiles([], [], {}))
        for w, loaded in workspaces.live_files()
    }
    if not with_every_step:
        by_workspace = {w: _with_others_that_count(day) for w, day in by_workspace.items()}
    others = workspaces.other_files(read_others if with_every_step else lambda w: by_workspace[w].others)
    days = [day._replace(others=others[w]) for w, day in by_workspace.items()]
    if evidence_found in checks:
        days = [day._replace(evidence=_evidence_in(day)) for day in days]
    rows: list[ReviewRow] = []
    for done, (day, check) in enumerate(product(days, checks)):
        progress(done, len(days) * len(checks))
        rows += (
            r._replace(evidence=day.evidence.of(r.entry) if r.entry else None) for r in _checked(check, day)
        )
    rows += [
        ReviewRow(FAILED, workspaces.all[0], p.file, p.message, name=p.file) for p in workspaces.unavailable
    ]
    if known := _todays(read_record(_acknowledgements())):
        rows = [r._replace(acknowledged=True) if r.kind.blocks and _marks(r) <= known else r for r in rows]
    rows.sort(key=lambda row: row.kind.rank)
    steps = sorted((step for day in days for step in candidates_in(day)), key=lambda step: step.rank)
    next_day = days[0].next_working_day
    return Review(workspaces, rows, next_day, first_steps(steps, workspaces.all, next_day), steps)


def save_acknowledged(rows: Sequence[ReviewRow], *, on: bool = True) -> None:
    """Remember until midnight, in the user's state folder, that the person has seen these rows."""
    removals.accept_removals(rows, on=on)
    marks = {mark for row in rows for mark in _marks(row)}
    with changing(_acknowledgements()) as record:
        known = _todays(record)
        record.clear()
        record[clock.today().isoformat()] = sorted(known | marks if on else known - marks)


def _with_others_that_count(day: WorkspaceDay) -> WorkspaceDay:
    def counts(entry: Entry) -> bool:
        if entry.status != OPEN:
            return entries.is_finished_today(entry, day)
        is_suggested = as_step(entry, day, is_own=False).why is not StepRank.OPEN
        return is_suggested or bool(entries.pressing_rows(entry, day))

    def has_nothing(document: Document) -> bool | None:
        return not any(map(counts, document.entries)) or None

    workspace, reader = day.workspace, Reader("review", has_nothing, done_since=day.start)
    own = read_files(workspace, workspace.live_files()).documents
    others, unread = read_wanted(workspace, own, day.flag_context, reader, Deadline(SHORT_WAIT))
    has_unread_work = any(file.has_open for file in unread.values())
    if not has_unread_work and all(entry.status != OPEN for entry in day.loaded.entries + others.entries):
        others = read_others(workspace)  # Any of their lists may be work after all.
    return day._replace(others=others, has_unread_work=has_unread_work)


def _evidence_in(day: WorkspaceDay) -> EvidenceTable:
    documents = day.loaded.documents + day.others.documents
    return evidence_table(day.workspace, documents, SHORT_WAIT)


def _checked(check: ReviewCheck, day: WorkspaceDay) -> Iterator[ReviewRow]:
    """A check that could not run must not pass for one that found nothing."""
    try:
        yield from check(day)
    except (Refusal, OSError) as error:
        refusal = error if isinstance(error, Refusal) else file_refusal(error.filename or ".", error)
        yield ReviewRow(FAILED, day.workspace, t("review.check_failed"), str(refusal), name=check.__name__)


def _acknowledgements() -> Path:
    return state_folder() / "acknowledged.json"


def _todays(record: dict[str, Any]) -> set[str]:
    return set(record.get(clock.today().isoformat(), ()))


def _marks(row: ReviewRow) -> set[str]:
    key = row.key
    return {short_hash(key, fact) for fact in row.facts or ("",)}


def _row_record(row: ReviewRow) -> JsonRow:
    entry = row.entry
    return {
        "key": row.key,
        "kind": row.kind.name,
        "workspace": str(row.workspace.project),
        "title": row.title,
        "reason": row.reason or None,
        "id": entry.id if entry else row.subject.id if isinstance(row.subject, Change) else None,
        "file": entry.page.name if entry else row.path and row.workspace.name_of(row.path),
        "worktree": entry and entry.page.worktree and entry.page.worktree.label,
        "line": entry.line if entry else row.line,
        "items": row.items,
        "fixes": row.fixes,
        "acknowledged": row.acknowledged,
        "open": row.is_open,
    }
