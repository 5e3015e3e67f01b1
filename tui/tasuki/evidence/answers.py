"""The evidence last found for each file. It is used again while the file and the branches are the same."""

import os
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from tasuki.base import passwords, secrets
from tasuki.base.text import short_hash
from tasuki.evidence.basis import is_disk_the_same
from tasuki.evidence.model import Evidence, Fact, Gap, LikelyCommit
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN, Status
from tasuki.system.folders import cache_folder
from tasuki.system.repository import Commit
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible

ByPosition = dict[int, Evidence]
"""By where the entry starts in its file. One with nothing to say is left out."""


class Answer(NamedTuple):
    state: str
    """Of the repositories, when it was worked out."""
    found: ByPosition
    on_disk: dict[str, bool]
    """What it took from the disk rather than from git."""
    stops_at: int | None = None
    """Where the time ran out. From there on, `found` is from an earlier state."""


def tasks_in(document: Document, status: Status) -> list[Entry]:
    """Its entries and the checkboxes inside them, which can be finished one by one, in the file's order."""
    steps = (item for item in document.inner_items if item.is_step)
    tasks = (task for task in (*document.entries, *steps) if task.status == status)
    return sorted(tasks, key=lambda task: task.start)


@cache
def rules_version() -> int:
    """Changes with the code that finds evidence or secrets, so that no cache outlives its rules."""
    files = [*sorted(Path(__file__).parent.rglob("*.py")), Path(secrets.__file__), Path(passwords.__file__)]
    return crc32(b"".join(file.read_bytes() for file in files)) >> 1


class Answers:
    def __init__(self, project: Path) -> None:
        self._path = cache_folder() / "evidence" / f"{key_of_path(project)}.json"
        self._files = read_if_possible(self._path)
        self._is_changed = False

    def get(self, path: Path, content: str) -> Answer | None:
        """Whatever was last found for this content."""
        with suppress(LookupError, TypeError, ValueError):  # None is kept, or it is damaged.
            kept_content, state, rows, on_disk, stops_at = self._files[str(path)]
            if kept_content == content and is_disk_the_same(on_disk):
                return Answer(
                    state, {at: evidence_from(*row) for at, _, *row in rows}, dict(on_disk), stops_at
                )
        return None

    def before_an_edit(self, path: Path, document: Document | None) -> Answer | None:
        """What was last found for the entries that are as they were, to show if the time runs out."""
        with suppress(LookupError, TypeError, ValueError):
            _, _, rows, on_disk, _ = self._files[str(path)]
            if document and rows and is_disk_the_same(on_disk):
                kept, tasks = {text: row for _, text, *row in rows}, tasks_in(document, OPEN)
                found = {
                    task.start: evidence_from(*row) for task in tasks if (row := kept.get(_digest(task)))
                }
                return Answer("", found, dict(on_disk))
        return None

    def put(self, path: Path, content: str, answer: Answer, document: Document | None) -> None:
        tasks = {task.start: task for task in tasks_in(document, OPEN)} if document else {}
        rows = [
            [at, at in tasks and _digest(tasks[at]), *row_of(one)]
            for at, one in answer.found.items()
            if any(one)
        ]
        self._files[str(path)] = [content, answer.state, rows, list(answer.on_disk.items()), answer.stops_at]
        self._is_changed = True

    def save(self) -> None:
        if self._is_changed:
            write_if_possible(self._path, {k: v for k, v in self._files.items() if os.path.exists(k)})


def _digest(task: Entry) -> str:
    return short_hash(task.id, task.text.rstrip())


def row_of(evidence: Evidence) -> list[Any]:
    def place(one: Fact | LikelyCommit) -> list[Any]:
        id, time, subject, zone = one.commit
        return [id, time.timestamp(), subject, zone.utcoffset(None).total_seconds(), str(one.repository)]

    facts = [[place(fact), *fact[:2], *fact[4:]] for fact in evidence.facts]
    return [facts, [[place(likely), likely.is_strong] for likely in evidence.commits], evidence.unchecked]


def evidence_from(facts: list[Any], commits: list[Any], gaps: list[Any]) -> Evidence:
    return Evidence(
        tuple(Fact(kind, name, *_place(*place), *rest) for place, kind, name, *rest in facts),
        tuple(LikelyCommit(*_place(*place), is_strong) for place, is_strong in commits),
        tuple(Gap(*gap) for gap in gaps),
    )


def _place(commit: str, time: float, subject: str, offset: float, repository: str) -> tuple[Commit, Path]:
    zone = timezone(timedelta(seconds=offset))
    return Commit(commit, datetime.fromtimestamp(time).astimezone(), subject, zone), _path(repository)


_path = cache(Path)
