"""Plans: what a command would change, as a value that can be previewed or committed."""

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask, refuse_secrets
from tasuki.base.verbs import Verb
from tasuki.clients.actor import current_actor
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.side_effects import read_differently
from tasuki.markdown.source import Splice
from tasuki.markdown.status import NONE
from tasuki.store.atomic.stable_read import BUSY_AFTER
from tasuki.store.changes.hunks import ANY_MODE, Conflict, FileChange, Hunk, change_of
from tasuki.store.changes.tracing import Trace
from tasuki.store.duplicate_cases import gate_elsewhere
from tasuki.store.gate_guard import guard_gates
from tasuki.store.neighbours import blank_beside
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import is_settings_file, refuse_read_only
from tasuki.system.spelling import real_path

_CHANGE_SETTINGS = (Verb.IS_WORK, Verb.IS_NO_WORK)


class Summary(NamedTuple):
    verb: Verb
    subject: str = ""
    ids: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What the person should know about this change."""

    def describe(self) -> str:
        return self.verb.value.did.text(subject=self.subject, count=len(self.ids))


def summary_of(verb: Verb, entries: Sequence[Entry], notes: Iterable[str] = ()) -> Summary:
    subject = mask(entries[0].title)[:80] if entries else ""
    if len(entries) > 1:
        subject = t("did.and_more", subject=subject, more=len(entries) - 1)
    return Summary(verb, subject, tuple(entry.id for entry in entries), tuple(notes))


def summary_of_new(verb: Verb, document: Document, splices: list[Splice]) -> Summary:
    """The summary of splices that add an entry, which is read back to learn its id and that it is one."""
    start, end = splices[0].start, splices[-1].start + sum(len(splice.text) for splice in splices)
    after = document.after(splices)
    added = [entry for entry in after.entries if start <= entry.start < end and entry.status != NONE]
    if len(added) != 1:
        raise Refusal("entry.not_addable", file=document.name)
    if other := read_differently(document, after, added):
        raise Refusal("entry.changes_others", file=document.name, title=other.title)
    return summary_of(verb, added)


class PlanStep(NamedTuple):
    change: FileChange
    base: bytes | None
    """The bytes that the change was made for."""
    seen: Sequence[Ref] = ()
    """The entries that must still read the same when the file is written."""


class Plan(NamedTuple):
    summary: Summary
    steps: list[PlanStep]
    """In the order of writing: a destination comes before its source."""
    whole: Sequence[FileChange] = ()
    """For the journal, if the steps are only the part of a change that was missing."""


class Draft:
    """What a planner works with: it reads documents here and hands its splices back."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._documents: dict[Path, Document] = {}
        self._missing: dict[Path, Document | None] = {}
        self._removed: set[Path] = set()
        self._seen: dict[Document, list[Ref]] = {}
        self._splices: dict[Path, list[Splice]] = {}

    def read(self, path: Path, *, like: Document | None = None) -> Document:
        """The file as it is now. One that does not exist is empty, and will be encoded `like` another.

        It will also be as private as that one. Without one, it takes its neighbours' line ends.
        """
        real = _file_key(path)
        if real not in self._documents:
            workspace = self.workspace
            if (data := workspace.read_bytes(path, BUSY_AFTER)) is not None:
                self._documents[real] = workspace.parse(path, data)
            else:
                name = workspace.name_of(path)
                source = like.source.blank(name) if like else blank_beside(workspace, path)
                self._documents[real] = Document(path, source, workspace.role_of(path))
                self._missing[real] = like
        return self._documents[real]

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path) or _file_key(path) in self._splices

    def unused(self, path: Path) -> Path:
        """`path`, or the first numbered name like it that is free."""
        numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        return next(candidate for candidate in chain([path], numbered) if not self.exists(candidate))

    def find(self, ref: Ref) -> tuple[Document, Entry]:
        document = self.read(ref.path)
        self._seen.setdefault(document, []).append(ref)
        entry = document.find(ref)
        # A person may go on with one branch's version of a case while another's waits.
        if entry.is_case and (
            refusal := gate_elsewhere(self.workspace, entry, in_worktrees=current_actor().is_agent)
        ):
            raise refusal
        return document, entry

    def edit(self, document: Document, splices: list[Splice]) -> None:
        for splice in splices:
            if splice.raw is None:
                refuse_secrets(splice.text)
            if "\0" in splice.text:
                raise Refusal("store.nul")
        self._splices.setdefault(_file_key(document.path), []).extend(splices)

    def create(self, path: Path, text: str) -> None:
        if self.exists(path):
            raise Refusal("store.exists", file=self.workspace.name_of(path))
        self.edit(self.read(path), [Splice(0, 0, text)])

    def remove(self, document: Document) -> None:
        """Delete the file. Plan its copy first."""
        self._removed.add(_file_key(document.path))
        self.edit(document, [Splice(0, len(document.text), "")])

    def steps(self) -> list[PlanStep]:
        steps = []
        for real, splices in self._splices.items():
            document, existed = self._documents[real], real not in self._missing
            change = change_of(document, splices, existed=existed)
            if document.source.codec == "cp932":
                document.source.edited(splices)  # Refuses what could not be read back.
            if real in self._removed:
                change = change._replace(after=None, hunks=[Hunk(0, document.source.data, b"")])
            if (like := self._missing.get(real)) and like.path.exists():
                change = change._replace(mode=like.path.stat().st_mode & ANY_MODE | 0o600)
            if splices and change.before != change.after:
                base = document.source.data if existed else None
                steps.append(PlanStep(change, base, self._seen.get(document, ())))
        return steps


def _file_key(path: Path) -> Path:
    """The same however the file is named. One that is yet to be made has only the spelling it is given."""
    return real_path(path) if os.path.exists(path) else Path(os.path.realpath(path))


Planner = Callable[[Draft], Summary]
"""A pure function of the files that it reads. The store runs it again under its lock."""


def make_plan(workspace: Workspace, planner: Planner) -> Plan:
    draft = Draft(workspace)
    summary = planner(draft)
    steps = draft.steps()
    for path in () if summary.verb in _CHANGE_SETTINGS else (step.change.path for step in steps):
        if is_settings_file(workspace, path):
            raise Refusal("store.not_markdown", file=workspace.name_of(path))
    return checked(workspace, Plan(summary, steps))


def checked(workspace: Workspace, plan: Plan) -> Plan:
    """`plan`, once every file in it is known to be ours to write."""
    for step in plan.steps:
        refuse_read_only(workspace, step.change.path, exists=step.base is not None)
        guard_gates(workspace, step.change, step.base)
    return plan


def rebased(
    workspace: Workspace, change: FileChange, data: bytes | None, *, undoing: bool = False
) -> PlanStep:
    """What is still missing of `change`, made to fit the file's present bytes."""
    if digest(data) == change.before:
        return PlanStep(change, data)
    if digest(data) == change.after:
        return PlanStep(change._replace(before=change.after, hunks=[]), data)
    if data is None:
        raise Conflict(workspace.name_of(change.path))
    return PlanStep(Trace(change, workspace.parse(change.path, data), undoing=undoing).remainder(), data)
