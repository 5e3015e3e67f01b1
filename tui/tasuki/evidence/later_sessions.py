"""The sessions that worked on an entry after it was written, each with the line that says so."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base.text import short_hash
from tasuki.clients.transcript import Transcript, comparable_time
from tasuki.evidence.answers import rules_version
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.model import SessionMention
from tasuki.evidence.repositories import codebases_of, meant_by
from tasuki.evidence.terms import Terms, swaps_a_word, terms_of
from tasuki.evidence.work_reports import Report, SessionDigest, read_on
from tasuki.markdown.entry import Entry
from tasuki.sessions.project import Project, project_of
from tasuki.sessions.transcripts.files import described, transcript_files, user_folders
from tasuki.sessions.transcripts.lines import is_packed
from tasuki.store.workspace import Workspace
from tasuki.system.folders import cache_folder
from tasuki.system.spelling import real_path
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible

_MOST_OF_A_TITLE = 0.7
_MOST_SESSIONS = 3
_MOST_PER_WORD = 400
_Session = tuple[Transcript, SessionDigest]


class Sessions(NamedTuple):
    all: list[_Session]
    version: str
    """Of all that they may be quoted for. Empty if none has reported anything."""


def read_sessions(workspace: Workspace, deadline: Deadline) -> Sessions:
    """Raises OutOfTime, and the next call goes on from there."""
    sessions = _sessions_of(workspace, deadline)
    said = [(transcript, digest.reports, digest.written) for transcript, digest in sessions]
    has_reports = any(digest.reports for _, digest in sessions)
    return Sessions(sessions, short_hash(rules_version(), said) if has_reports else "")


def later_sessions(
    workspace: Workspace, sessions: Sessions, entries: Sequence[Entry], deadline: Deadline
) -> dict[Entry, tuple[SessionMention, ...]]:
    """Newest first. Raises OutOfTime, and the next call goes on from there."""
    if not (version := sessions.version):
        return {}
    path = cache_folder() / "evidence" / f"{key_of_path(workspace.project)}-mentions.json"
    kept = read_if_possible(path).get(version, {})
    reports, rows, found = cache(lambda: _Reports(sessions.all)), dict(kept), {}
    users = [one for one in codebases_of(workspace) if one.folder != real_path(workspace.root)]
    try:
        for entry in entries:
            meant = meant_by(entry, users)
            others = tuple(one.folder for one in users if one not in meant)
            key = short_hash(entry.title, entry.fields.get("next"), entry.stamp, entry.page.zone, others)
            if (mentions := _kept_mentions(rows.get(key))) is None:
                deadline.left()
                rows[key] = mentions = reports().about(entry, others)
            if mentions:
                found[entry] = mentions
    finally:
        if rows != kept:
            write_if_possible(path, {version: rows})
    return found


def _kept_mentions(row: Any) -> tuple[SessionMention, ...] | None:
    with suppress(TypeError, ValueError):  # None is kept, or it is damaged.
        return tuple(SessionMention(Transcript(*about), *rest) for about, *rest in row)
    return None


def _sessions_of(workspace: Workspace, deadline: Deadline) -> list[_Session]:
    path = cache_folder() / "evidence" / f"{key_of_path(workspace.project)}-sessions.json"
    users = sorted(workspace.config.vaults.items())  # They decide which sessions are the project's.
    rules = f"{rules_version()} {users}"
    kept = read_if_possible(path).get(rules, {})
    is_ours = cache(project_of(workspace).contains)
    names = {file.name for file in workspace.live_files()}
    sessions, rows, unseen = [], dict(kept), set(kept)
    try:
        for client, file, size, version in transcript_files(user_folders()):
            deadline.left()
            unseen.discard(name := str(file))
            old, transcript, digest = _kept_session(kept.get(name))
            if old != version:
                known, transcript = transcript, described(client, file)
                if transcript != known or is_packed(file) or size <= digest.position:
                    digest = SessionDigest([], [])
                if transcript and is_ours(transcript.cwd):
                    for further in read_on(transcript, digest, names, deadline):
                        digest = further
                        rows[name] = [None, transcript, digest]
                rows[name] = [version, transcript, digest]
            if transcript and (digest.reports or digest.written):
                sessions.append((transcript, digest))
        rows = {name: row for name, row in rows.items() if name not in unseen}
    finally:
        if rows != kept:
            write_if_possible(path, {rules: rows})
    return sessions


def _kept_session(row: Any) -> tuple[object, Transcript | None, SessionDigest]:
    with suppress(TypeError, ValueError):  # None is kept, or it is damaged.
        version, about, (reports, written, *rest) = row
        digest = SessionDigest([Report(*report) for report in reports], list(written), *rest)
        return version, Transcript(*about), digest
    return None, None, SessionDigest([], [])


class _Reports:
    def __init__(self, sessions: list[_Session]) -> None:
        self._reports = [(about, report) for about, digest in sessions for report in digest.reports]
        self._reports.sort(key=lambda pair: pair[1].time, reverse=True)
        self._written = sorted(
            (at, about.session_id, line) for about, d in sessions for at, line in d.written
        )
        projects = cache(Project)
        self._ran_in = cache(lambda folder, cwd: projects(folder).contains(cwd))
        self._holding: dict[str, list[int]] = {}
        for number, (_, report) in enumerate(self._reports):
            for word in {word for text in [report.asked, *report.lines] for word in terms_of(text).words}:
                self._holding.setdefault(word, []).append(number)

    def about(self, entry: Entry, others: Sequence[Path]) -> tuple[SessionMention, ...]:
        """`others` are the vault's repositories that the entry is not about."""
        title = entry.title.partition("_")[2] if entry.head.is_case_id else entry.title
        step = entry.fields.get("next", "")[:300]
        latest: dict[str, SessionMention] = {}
        for number in sorted(self._candidates(terms_of(title)) | self._candidates(terms_of(step))):
            transcript, report = self._reports[number]
            if transcript.session_id not in latest and (line := _line_about(report, title, step)):
                if any(self._ran_in(folder, transcript.cwd) for folder in others):
                    continue
                mention = SessionMention(transcript, report.offset, report.part, report.time, line)
                latest[transcript.session_id] = mention
        if not latest or not (written := self._writing_of(entry)):
            return ()
        since, author = written
        later = (one for session, one in latest.items() if one.time > since and session != author)
        return tuple(later)[:_MOST_SESSIONS]

    def _candidates(self, terms: Terms) -> set[int]:
        counts = Counter(chain(*(self._holding.get(word, ())[:_MOST_PER_WORD] for word in terms.words)))
        fewest = max(2, _MOST_OF_A_TITLE * len(terms.words))
        return {number for number, count in counts.items() if count >= fewest}

    def _writing_of(self, entry: Entry) -> tuple[str, str] | None:
        """When it was written, and by which session if that is known. A mere day counts from its end."""
        when = entry.when
        first = next(((at, session) for at, session, line in self._written if entry.title in line), None)
        if when is None:
            return first
        start = datetime.combine(when.day_in(entry.page.zone), time(), entry.page.zone)
        earliest, latest = (when.instant,) * 2 if when.moment else (start, start + timedelta(days=1))
        # A session that wrote it much later has only rewritten the file.
        if first and first[0] < comparable_time(latest + timedelta(hours=1)):
            return max(first[0], comparable_time(earliest)), first[1]
        return comparable_time(latest), ""


def _line_about(report: Report, title: str, step: str) -> str | None:
    """A setback counts only where the entry was the request. Elsewhere it may just repeat the memory."""
    about = (line for line in report.lines if _tells_of(line, title, 2) or _tells_of(line, step, 3))
    done = next(about, None)
    if not _tells_of(report.asked, title, 2):
        return done
    said = done or next(iter(report.lines), ""), report.setback
    return " … ".join(dict.fromkeys(filter(None, said)))


def _tells_of(line: str, task: str, fewest: int) -> bool:
    said, terms = terms_of(line), terms_of(task)
    shared = len(said.words & terms.words)
    is_other = any(
        a and b and a.isdisjoint(b) for a, b in ((said.numbers, terms.numbers), (said.names, terms.names))
    )
    is_enough = shared >= max(fewest, _MOST_OF_A_TITLE * len(terms.words))
    return is_enough and not is_other and not swaps_a_word(line, task)
