"""Counting how many lessons can come up, and do; and saying what keeps each of the others from it."""

import os
from datetime import datetime, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base import clock
from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.clients.claude.note_files import INDEX
from tasuki.lessons.forms import LessonForm, form_of
from tasuki.lessons.index import index_problems
from tasuki.lessons.log import FiringLog, log_path, moment, read_log, watch_key
from tasuki.lessons.places import PREFIX
from tasuki.lessons.records import Lesson, places, read_lessons
from tasuki.lessons.wires import TABLE, WIRES
from tasuki.sessions.live.hooks import connected
from tasuki.store.paths import lesson_id
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.system.spelling import real_path

PERIOD = timedelta(days=30)


LessonState = Literal["unhooked", "live", "dead", "wired", "broken", "bare"]
FunnelStage = Literal["total", "with_trigger", "wired", "fired_30d"]


class LessonFault(NamedTuple):
    code: str
    reason: str


class AuditedLesson(NamedTuple):
    lesson: Lesson
    form: LessonForm
    faults: list[LessonFault]
    last_fired: datetime | None
    is_live: bool
    """Wired, and fired within the period."""
    is_dead: bool
    """It has had a whole period in which to fire, and has not."""
    is_local: bool
    """In Claude Code's auto-memory, so it reaches this machine only."""
    clients: list[str]
    """Those in which its hook is connected."""

    @property
    def is_wired(self) -> bool:
        return bool(self.lesson.wiring.trigger) and self.lesson.wiring.can_fire

    @property
    def state(self) -> LessonState:
        """The one word that says most."""
        if self.is_wired and not self.clients:
            return "unhooked"
        if self.is_live or self.is_dead:
            return "live" if self.is_live else "dead"
        return "wired" if self.is_wired else "broken" if any(self.lesson.wiring) else "bare"


class Audit(NamedTuple):
    findings: list[AuditedLesson]
    problems: list[Problem]
    log_since: datetime | None

    @property
    def funnel(self) -> dict[FunnelStage, int]:
        return {
            "total": len(self.findings),
            "with_trigger": sum(bool(finding.lesson.wiring.trigger) for finding in self.findings),
            "wired": sum(finding.is_wired for finding in self.findings),
            "fired_30d": sum(finding.is_live for finding in self.findings),
        }

    @property
    def log_days(self) -> int | None:
        return max(0, (clock.now() - self.log_since).days) if self.log_since else None

    @property
    def caveat(self) -> str:
        """Why silence means nothing yet."""
        if (days := self.log_days) is None:
            return t("lessons.no_log")
        return t("lessons.young_log", count=days) if days < PERIOD.days else ""


def audit(workspace: Workspace) -> Audit:
    loaded, found = read_lessons(workspace), places(workspace)
    log = read_log(log_path(workspace.root))
    judge = _Auditor(workspace, log, found.auto_memory)
    problems = list(loaded.unreadable)
    folders = {os.path.realpath(name): Path(name) for name in reversed(found.folders)}
    for folder in reversed(folders.values()):
        inside = [one.path for one in loaded.lessons if one.path.parent == folder and not one.entry]
        problems += index_problems(workspace, folder, inside)
    findings = [judge.finding(lesson) for lesson in loaded.lessons]
    return Audit(findings, problems, moment(log.since) if log.since else None)


def signature(workspace: Workspace) -> object:
    """Cheap, and different whenever an audit would be."""
    found = places(workspace)
    indexes = (f"{folder}/{INDEX}" for folder in found.folders)
    stamps = {name: version_text(name) for name in (*found.files(), *indexes, str(log_path(workspace.root)))}
    return stamps, connected(workspace.project), clock.today()


class _Auditor:
    def __init__(self, workspace: Workspace, log: FiringLog, auto_memory: Path) -> None:
        self._log = log
        self._auto_memory = auto_memory
        self._is_linked_in = real_path(auto_memory).is_relative_to(real_path(workspace.root))
        self._events = connected(workspace.project)
        self._start = (clock.now() - PERIOD).timestamp()

    def finding(self, lesson: Lesson) -> AuditedLesson:
        log, wiring = self._log, lesson.wiring
        is_local = lesson.path.is_relative_to(self._auto_memory) and not self._is_linked_in
        # A lesson that was moved into the repository keeps its history.
        formers = [
            self._auto_memory / name for name in (lesson.path.name, lesson.path.name.removeprefix(PREFIX))
        ]
        earlier = (
            log.last[key] for old in formers if (key := lesson_id(str(old))) in log.last and not old.exists()
        )
        last = log.last.get(lesson.id) or next(earlier, None)
        fired = last is not None and last >= self._start
        event = TABLE[wiring.kind].event if wiring.kind else None
        clients = [client for client, events in self._events.items() if event in events]
        wire = wiring.kind if wiring.can_fire else ""
        watched = log.watched.get(watch_key(lesson.id, wire, wiring.patterns))
        is_dead = not fired and watched is not None and watched <= self._start
        faults = _wiring_faults(lesson)
        if wiring.can_fire and not clients:
            faults.append(LessonFault("not_connected", t("lessons.not_connected", event=event)))
        if wiring.can_fire and is_dead:
            faults.append(LessonFault("silent", t("lessons.silent")))
        if is_local:
            faults.append(LessonFault("this_machine_only", t("lessons.this_machine_only")))
        return AuditedLesson(
            lesson,
            form_of(lesson.title, lesson.summary, lesson.body),
            faults,
            moment(last) if last else None,
            fired and bool(wiring.trigger) and wiring.can_fire,
            is_dead,
            is_local,
            clients,
        )


def _wiring_faults(lesson: Lesson) -> list[LessonFault]:
    wiring = lesson.wiring
    faults = [LessonFault("damaged", lesson.damage)] if lesson.damage else []
    if not wiring.trigger:
        faults.append(LessonFault("no_trigger", t("lessons.no_trigger")))
    if not wiring.wire:
        faults.append(LessonFault("no_wire", t("lessons.no_wire")))
    elif not wiring.kind:
        near = get_close_matches(wiring.wire[:40].lower(), WIRES, 1)
        reason = t("entry.unknown_wire", wire=wiring.wire, wires=", ".join(WIRES))
        faults.append(
            LessonFault(
                "bad_wire", t("lessons.near_wire", wire=wiring.wire, near=near[0]) if near else reason
            )
        )
    elif not wiring.can_fire:
        faults.append(LessonFault("no_match", t("lessons.no_match", wire=wiring.kind)))
    return faults


def audit_record(workspace: Workspace, result: Audit) -> dict[str, object]:
    return {
        **{str(stage): count for stage, count in result.funnel.items()},
        "log_since": result.log_since and result.log_since.isoformat(timespec="seconds"),
        "log_days": result.log_days,
        "note": result.caveat or None,
        "lessons": [_finding_record(workspace, finding) for finding in result.findings],
        "problems": [problem._asdict() for problem in result.problems],
    }


def _finding_record(workspace: Workspace, finding: AuditedLesson) -> dict[str, object]:
    lesson = finding.lesson
    return {
        "id": lesson.id,
        "file": workspace.name_of(lesson.path),
        "line": lesson.line,
        "title": lesson.title,
        "trigger": lesson.wiring.trigger or None,
        "wire": lesson.wiring.wire or None,
        "match": lesson.wiring.patterns,
        "form_guess": finding.form,
        "wired": finding.is_wired,
        "connected": finding.clients,
        "last_fired": finding.last_fired and finding.last_fired.isoformat(timespec="seconds"),
        "dead": finding.is_dead,
        "this_machine_only": finding.is_local,
        "faults": [fault._asdict() for fault in finding.faults],
    }
