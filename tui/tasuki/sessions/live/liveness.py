"""Whether a session runs, and where it has gone: by its client's own records first, then by the hooks."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path

from tasuki.base.json_values import JsonObject, parse_object
from tasuki.base.secrets import mask
from tasuki.base.text import one_line, printable
from tasuki.clients import CLIENTS
from tasuki.clients.actor import SAFE_ID, Caller, is_sandboxed
from tasuki.clients.running import ClientReport, RunningSession, TranscriptEnding
from tasuki.sessions.live.tracked import LEASE_SECONDS, session_record, session_records
from tasuki.system.file_version import FileVersion, version_of

SESSION_READERS = {
    name: client.load_session_reader() for name, client in CLIENTS.items() if client.load_session_reader
}
_TAIL_BYTES = 256 * 1024
_MOST_MOVES = 100
_LONGEST_LABEL = 60


class Liveness:
    """The sessions at one moment: the clients' records are read once."""

    def __init__(self, client: str | None = None) -> None:
        self._clients = [name for name in SESSION_READERS if client in (None, name)]

    @cached_property
    def _reports(self) -> list[ClientReport]:
        reports = []
        for name in () if is_sandboxed() else self._clients:
            with suppress(OSError):
                reports.append(SESSION_READERS[name].report(CLIENTS[name].home))
        return reports

    @cached_property
    def reported(self) -> dict[str, RunningSession]:
        """By id, those that their clients say are running."""
        sessions = (one for report in self._reports for one in report.sessions.values())
        return {one.session: one for one in sessions if SAFE_ID().fullmatch(one.session)}

    def has_reported(self, pid: int | None) -> bool:
        """Whether every session that this process runs is among `reported`."""
        return any(pid in report.processes for report in self._reports)

    def is_running(self, session: str) -> bool | None:
        """None where nobody can be asked, as from a sandbox or a container."""
        record = session_record(session)
        if session in self.reported:
            return True
        if record is None:
            return None
        return False if record.ended or self.has_reported(record.visible_pid) else record.process_runs

    def is_live(self, session: str) -> bool:
        """Running or, where that cannot be known, heard from lately."""
        if (running := self.is_running(session)) is not None:
            return running
        record = session_record(session)
        return bool(record and time.time() - record.until < LEASE_SECONDS)

    def continuation(self, who: Caller, *, past_clear: bool = False) -> str:
        """The id under which a conversation goes on. With `past_clear`, under which its terminal does."""
        session = who.session
        for _ in range(_MOST_MOVES):
            if session in self.reported:
                break
            record = session_record(session)
            following = record.replaced_by if past_clear and record else ""
            following = following or ending_of(who._replace(session=session)).continued_in
            if not SAFE_ID().fullmatch(following):
                break
            session = following
        return session

    def in_process(self, pid: int | None) -> Caller | None:
        """The one session that is live in this process, if there is just one."""
        found = {Caller(one.client, one.session) for one in self.reported.values() if pid and one.pid == pid}
        records = (record for record in session_records() if pid and record.pid == pid)
        found = found or {record.caller for record in records if self.is_live(record.session)}
        return found.pop() if len(found) == 1 else None


def transcript_of(who: Caller) -> Path | None:
    """Where it is now, which is elsewhere once the session has left a worktree."""
    with suppress(OSError):
        if (record := session_record(who.session)) and os.path.isfile(record.transcript):
            return Path(record.transcript)
        if who.client in SESSION_READERS and SAFE_ID().fullmatch(who.session):
            return SESSION_READERS[who.client].transcript_of(CLIENTS[who.client].home, who.session)
    return None


def ending_of(who: Caller, transcript: Path | None = None) -> TranscriptEnding:
    path = (transcript or transcript_of(who)) if who.client in SESSION_READERS else None
    return _ending_in(who.client, path, version_of(path)) if path else TranscriptEnding()


@lru_cache(maxsize=64)
def _ending_in(client: str, path: Path, _version: FileVersion | None) -> TranscriptEnding:
    return SESSION_READERS[client].ending_of(_last_records(path))


def session_name(who: Caller, transcript: Path | None = None) -> str:
    """The name that its client shows, on one line and not yet masked. Empty if it has none."""
    with suppress(OSError):
        if reader := SESSION_READERS.get(who.client):
            name = reader.name_of(
                CLIENTS[who.client].home, who.session, lambda: ending_of(who, transcript).title
            )
            return one_line(name)
    return ""


def session_label(who: Caller) -> str:
    """`claude NAME`, or with the start of its id. Safe to show."""
    return label_of(who, short_name(who))


def label_of(who: Caller, name: str) -> str:
    return f"{who.client} {name or who.session[:8]}"


def short_name(who: Caller, transcript: Path | None = None) -> str:
    """Safe to show. Empty if it has none."""
    name = printable(mask(session_name(who, transcript)))
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"


def _last_records(path: Path) -> Iterator[JsonObject]:
    from tasuki.sessions.transcripts.lines import lines_before

    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                size = path.stat().st_size
                for _, line in takewhile(lambda line: size - line[0] < _TAIL_BYTES, lines_before(file, size)):
                    yield parse_object(line)
