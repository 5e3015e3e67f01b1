"""What git says about some files' open entries and some notes, from the cache where possible."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tasuki import __version__
from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal
from tasuki.base.text import short_hash
from tasuki.evidence.answers import Answer, Answers, rules_version, tasks_in
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.model import Evidence, Gap
from tasuki.evidence.note_dates import known_times
from tasuki.evidence.repositories import Codebase, Refs, codebase_at, codebases_of, read_refs
from tasuki.flags.edit_days import EditDays
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.edit_days import read_edit_days
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import top_of

if TYPE_CHECKING:
    from tasuki.evidence.inquiry import Inquiry

_NOTHING = Evidence()


class Gathered(NamedTuple):
    entries: dict[Entry, Evidence]
    """Every open entry and case, and each open checkbox inside one."""
    notes: dict[Path, Evidence]
    """Every note. A note is no task, so it has facts but never looks done."""
    on_disk: dict[str, bool]
    """What was taken from the disk rather than from git."""


def gather(
    workspace: Workspace,
    documents: Iterable[Document],
    notes: Iterable[Path] = (),
    deadline: Deadline | None = None,
) -> Gathered:
    """Never refuses, and writes only to the cache folder. Any thread may call it.

    What is not reached by the `deadline` is unchecked, with what was last found for the same text. The next
    call goes on from there.
    """
    gathering = _Gathering(workspace, deadline or Deadline())
    gathered = Gathered({}, {}, gathering.on_disk)
    try:
        for document in documents:
            if entries := tasks_in(document, OPEN):
                evidence_at = gathering.evidence(document.path, document)
                gathered.entries.update({entry: evidence_at(entry.start) for entry in entries})
        for path in notes:
            gathered.notes[path] = gathering.evidence(path, None)(0)
    finally:
        gathering.close()
    return gathered


def known_not_done(
    workspace: Workspace, digests: Mapping[Path, str], deadline: Deadline, since: datetime | None = None
) -> dict[Path, dict[str, bool]]:
    """Of files with these SHA-256 sums, those in which `gather` would find nothing done, and at once.

    Each comes with what it took from the disk.
    """
    if not digests:
        return {}
    gathering = _Gathering(workspace, deadline)

    def is_not_done(answer: Answer) -> bool:
        times = (
            likely.commit.time for one in answer.found.values() for likely in one.commits if likely.is_strong
        )
        return all(since and time < since for time in times)

    with suppress(OutOfTime, Refusal):
        answers = {path: gathering.known(path, content) for path, content in digests.items()}
        return {path: answer.on_disk for path, answer in answers.items() if answer and is_not_done(answer)}
    return {}


class _Setting(NamedTuple):
    """Of the files in one folder."""

    codebases: list[Codebase]
    """Where to look."""
    state: str
    """A digest of all but a file's text that decides the answer."""
    main_state: str
    """The same for a file that names no branch. Commits in other worktrees do not change it."""

    def fits(self, answer: Answer) -> bool:
        return answer.state in (self.state, self.main_state)


class _Gathering:
    def __init__(self, workspace: Workspace, deadline: Deadline) -> None:
        self._workspace, self._deadline = workspace, deadline
        self.on_disk: dict[str, bool] = {}
        self._usual = codebases_of(workspace)
        self._refs: dict[Path, Refs | Gap] = {}
        self._settings: dict[Path, _Setting] = {}

    def evidence(self, path: Path, document: Document | None) -> Callable[[int], Evidence]:
        """By an entry's position. A note comes without a document, and is at 0."""
        content = sha256_hex(document.source.data) if document else version_text(path)
        times = known_times(document, self._edit_days) if document else {}
        content += repr(times) if times else ""
        answer = self._answers.get(path, content)
        if not answer and self._deadline.is_set:
            answer = self._answers.before_an_edit(path, document)
        found, stops_at, gaps = answer.found if answer else {}, 0, (Gap("out_of_time"),)
        try:
            setting = self._setting(path.parent)
            if all(codebase.gap for codebase in setting.codebases):
                return lambda _: Evidence(unchecked=tuple(one.gap for one in setting.codebases if one.gap))
            if not (answer and setting.fits(answer)):
                answer = Answer(setting.state, found, answer.on_disk if answer else {}, 0)
            if answer.stops_at is not None:
                answer = self._continued(answer, path, document, setting, times)
                is_sound = not any(gap.cause == "failed" for one in found.values() for gap in one.unchecked)
                if is_sound and answer.stops_at != 0:
                    self._answers.put(path, content, answer, document)
            if answer.stops_at is None:
                self.on_disk.update(answer.on_disk)
                return lambda position: found.get(position, _NOTHING)
            stops_at = answer.stops_at
        except OutOfTime:
            pass
        except Refusal as refusal:
            failed = Evidence(unchecked=(Gap("failed", str(refusal)),))
            return lambda _: failed

        def at(position: int) -> Evidence:
            one = found.get(position, _NOTHING)
            return one if position < stops_at else one._replace(unchecked=one.unchecked + gaps)

        return at

    def known(self, path: Path, content: str) -> Answer | None:
        setting = self._setting(path.parent)
        if all(codebase.gap for codebase in setting.codebases):
            return Answer(setting.state, {}, {})
        answer = self._answers.get(path, content)
        return answer if answer and setting.fits(answer) and answer.stops_at is None else None

    def _continued(
        self,
        answer: Answer,
        path: Path,
        document: Document | None,
        setting: _Setting,
        times: dict[int, float],
    ) -> Answer:
        """Go on with an unfinished answer for as long as the time lasts."""
        stops_at, on_disk, needs_branches = answer.stops_at, {}, True
        with suppress(OutOfTime):
            self._deadline.left()
            try:
                if document:
                    for position, evidence in self._inquiry.about(
                        document, setting.codebases, setting.state, stops_at or 0, times
                    ):
                        answer.found[position], stops_at = evidence, position + 1
                else:
                    answer.found[0] = self._inquiry.about_note(self._workspace, path, setting.codebases)
                stops_at = None
            finally:
                on_disk = self._inquiry.take_seen_on_disk()
                needs_branches = self._inquiry.take_need_of_branches()
        if answer.stops_at == 0 and stops_at is None:
            return Answer(setting.state if needs_branches else setting.main_state, answer.found, on_disk)
        return answer._replace(on_disk=answer.on_disk | on_disk, stops_at=stops_at)

    def _setting(self, folder: Path) -> _Setting:
        if folder not in self._settings:
            workspace, codebases, own = self._workspace, self._usual, top_of(folder)
            is_inside = folder.is_relative_to(workspace.root) or folder.is_relative_to(workspace.project)
            at_home = [codebase for codebase in codebases if own and codebase.top == own]
            if own and workspace.named and not at_home:
                codebases = [codebase_at(real_path(folder)), *(codebases if is_inside else ())]
            elif at_home and not folder.is_relative_to(workspace.root):
                codebases = at_home  # A repository's own list is not about the others that use the vault.
            tops = dict.fromkeys(filter(None, [own, *(codebase.top for codebase in codebases)]))
            refs = {top: self._refs_of(top) for top in tops}
            codebases = [
                one._replace(gap=gap) if one.top and isinstance(gap := refs[one.top], Gap) else one
                for one in codebases
            ]
            rules = __version__, rules_version(), workspace.settings, time.tzname, time.timezone
            main = {
                top: one if isinstance(one, Gap) else one.without_side_commits for top, one in refs.items()
            }
            states = (short_hash(rules, codebases, one) for one in (refs, main))
            self._settings[folder] = _Setting(codebases, *states)
        return self._settings[folder]

    def _refs_of(self, top: Path) -> Refs | Gap:
        if top not in self._refs:
            try:
                self._refs[top] = read_refs(top, self._deadline)
            except Refusal as refusal:
                self._refs[top] = Gap("failed", str(refusal))
        return self._refs[top]

    @cached_property
    def _answers(self) -> Answers:
        return Answers(self._workspace.project)

    @cached_property
    def _edit_days(self) -> EditDays:
        return read_edit_days(self._workspace.root)

    @cached_property
    def _inquiry(self) -> "Inquiry":
        from tasuki.evidence.inquiry import Inquiry  # Late: a cached answer needs none of it.

        return Inquiry(self._deadline, self._refs)

    def close(self) -> None:
        self._answers.save()
        if "_inquiry" in vars(self):
            self._inquiry.close()
