"""Where in the transcripts Markdown files were written: a cache, made again whenever it is lost.

Transcripts are searched for the names of the files that are asked about, and each name has its own
bookmark. What a call did is worked out once. Every write is idempotent, so several processes need no
lock but SQLite's.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from tasuki.base.json_values import parse_object
from tasuki.base.progress import ProgressWatch
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.effects import WrittenPlace, effect_at, needles_for, needles_in, places_of
from tasuki.sessions.attribution.marks import Effect
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.transcripts.files import READERS, UserFolders, described, transcript_files
from tasuki.sessions.transcripts.lines import is_packed, open_stream, search
from tasuki.sessions.transcripts.steps import StepPosition, TranscriptSteps
from tasuki.system.folders import private_folder

if TYPE_CHECKING:
    import sqlite3

INDEX_NAME = "transcripts-3.sqlite"  # The number changes with the schema, or with what an effect means.

_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS transcripts (
    path TEXT, needle TEXT, about, version, position, print, PRIMARY KEY (path, needle));
CREATE TABLE IF NOT EXISTS calls (
    path TEXT, offset, part, place TEXT, by_tasuki, tried, found,
    PRIMARY KEY (path, offset, part, place, by_tasuki));
"""
_SAVE_EVERY = 64 << 20


class Touch(NamedTuple):
    """A call that wrote to a place."""

    transcript: Transcript
    spot: StepPosition
    place: WrittenPlace
    time: str
    call_id: str
    copied: bool
    effect: Effect

    @property
    def location(self) -> TranscriptLocation:
        return TranscriptLocation(self.transcript, self.spot, self.time, self.call_id, self.copied)


class _Bookmark(NamedTuple):
    about: str = ""
    """The `Transcript`, as JSON."""
    version: str = ""
    """The file's size and time when it had been searched to its end."""
    position: int = 0
    fingerprint: int = 0
    """Of the file up to `position`."""


class Survey(NamedTuple):
    transcripts: list[Transcript]
    touches: list[Touch]


def survey(
    folders: UserFolders, names: Iterable[str], wanted: Callable[[WrittenPlace], bool], watch: ProgressWatch
) -> Survey:
    """Bring the index up to date for files of these names, and give the calls that wrote wanted places."""
    if not (any(transcript_files(folders)) or os.path.exists(folders.cache / INDEX_NAME)):
        return Survey([], [])
    import sqlite3  # Only now, since it takes a megabyte.

    needles = needles_for(names)

    def use(database: Path | str) -> Survey:
        with closing(sqlite3.connect(database, timeout=5)) as connection:
            connection.executescript(_SCHEMA)
            index = _Index(connection, watch)
            index.update(folders, needles)
            return Survey(list(index.transcripts.values()), list(index.touches(cache(wanted))))

    for _ in range(2):
        try:
            path = private_folder(folders.cache) / INDEX_NAME
            path.touch(0o600)
            return use(path)
        except (OSError, sqlite3.Error, ValueError, TypeError, KeyError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                break
            with suppress(OSError):
                (folders.cache / INDEX_NAME).unlink()
    return use(":memory:")


def _fingerprint(path: Path, position: int) -> int:
    """Tells a file that only grew from one that was rewritten."""
    with path.open("rb", buffering=0) as file:
        position = file.seek(0, os.SEEK_END) if is_packed(path) else position
        file.seek(0)
        head = file.read(min(position, 512))
        file.seek(max(position - 512, 0))
        return crc32(head + file.read(min(position, 512)))


class _Index:
    def __init__(self, connection: "sqlite3.Connection", watch: ProgressWatch) -> None:
        self.transcripts: dict[str, Transcript] = {}
        self._connection = connection
        self._watch = watch
        self._versions: dict[str, str] = {}
        self._unsaved: list[tuple[str, tuple[object, ...]]] = []
        self._done = self._total = self._saved = 0

    def _save(self) -> None:
        with self._connection:
            for statement in self._unsaved:
                self._connection.execute(*statement)
        self._unsaved, self._saved = [], self._done

    def _forget(self, path: str) -> None:
        self._unsaved += [
            (f"DELETE FROM {name} WHERE path = ?", (path,)) for name in ("calls", "transcripts")
        ]

    def update(self, folders: UserFolders, needles: list[str]) -> None:
        known: dict[str, dict[str, _Bookmark]] = {}
        for name, needle, *bookmark in self._connection.execute("SELECT * FROM transcripts"):
            known.setdefault(name, {})[needle] = _Bookmark(*bookmark)
        due = []
        for client, path, size, version in transcript_files(folders):
            self._versions[str(path)] = version
            bookmarks = known.pop(str(path), {})
            ours = [bookmarks.get(needle, _Bookmark()) for needle in needles]
            if all(bookmark.version == version for bookmark in ours):
                self.transcripts[str(path)] = Transcript(*json.loads(ours[0].about))
                continue
            with suppress(OSError):
                start = min(bookmark.position for bookmark in ours)
                searched = {(mark.position, mark.fingerprint) for mark in bookmarks.values()}
                if any(_fingerprint(path, position) != old for position, old in searched):
                    self._forget(str(path))
                    start = 0
                start = 0 if is_packed(path) else start
                due.append((max(size - start, 0), partial(self._read, client, path, needles, start)))
        for name in known:
            if not os.path.exists(name):
                self._forget(name)
        self._total = sum(size for size, _ in due)
        try:
            for size, read in due:
                limit = self._done + size
                with suppress(OSError):  # Deleted meanwhile, or not ours to read.
                    read(limit)
                self._advance(limit)
        finally:
            self._save()

    def _advance(self, done: int) -> None:
        self._done = done
        self._watch.progress(done, self._total)
        self._watch.check()

    def _read(self, client: str, path: Path, needles: list[str], start: int, limit: int) -> None:
        reader, name = READERS[client], str(path)
        if not (transcript := described(client, path)):
            return
        self.transcripts[name] = transcript
        position, base, version = start, self._done - start, ""
        signs = reader.call_needles(transcript)

        def note() -> None:
            bookmark = _Bookmark(json.dumps(transcript), version, position, _fingerprint(path, position))
            statement = "INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?, ?)"
            self._unsaved += [(statement, (name, needle, *bookmark)) for needle in needles]

        with open_stream(path) as stream:
            if start:
                stream.seek(start)
            try:
                for position, lines in search(stream, start, needles_in(transcript.cwd, needles)):
                    for offset, line in lines:
                        if any(sign in line for sign in signs):
                            self._note_calls(transcript, offset, line)
                    self._advance(min(base + position, limit))
                    if self._done - self._saved > _SAVE_EVERY:
                        note()
                        self._save()
                version = self._versions[name]
            finally:
                note()

    def _note_calls(self, transcript: Transcript, offset: int, line: bytes) -> None:
        for part, step in enumerate(READERS[transcript.client].steps(parse_object(line), transcript)):
            for place in places_of(step) if step.kind == "call" else ():
                row = (transcript.path, offset, part, *place)
                self._unsaved.append(("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?, NULL, NULL)", row))

    def touches(self, wanted: Callable[[WrittenPlace], bool]) -> Iterator[Touch]:
        rows = self._connection.execute("SELECT * FROM calls ORDER BY path, offset").fetchall()
        rows = [
            row for row in rows if row[0] in self.transcripts and wanted(WrittenPlace(row[3], bool(row[4])))
        ]
        try:
            for name, calls in groupby(rows, key=lambda row: row[0]):
                with suppress(OSError):
                    yield from self._touches_in(self.transcripts[name], list(calls))
        finally:
            self._save()

    def _touches_in(self, transcript: Transcript, rows: "list[sqlite3.Row]") -> Iterator[Touch]:
        version, log = self._versions[transcript.path], None
        with ExitStack() as opened:
            for name, offset, part, path, by_tasuki, tried, found in rows:
                spot, place = StepPosition(offset, part), WrittenPlace(path, bool(by_tasuki))
                # A call that had no result yet is looked at again once the file has grown.
                if found is None and tried != version:
                    self._watch.check()
                    log = log or opened.enter_context(TranscriptSteps(transcript))
                    if (call := log.at(spot)) and call.ok is not None:
                        copied = transcript.is_copy(call)
                        found = json.dumps(
                            [call.time, call.call_id, copied, effect_at(log, spot, call, place)]
                        )
                    row = (name, *spot, *place, version, found)
                    self._unsaved.append(("INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?)", row))
                if found is not None:
                    time, call_id, copied, effect = json.loads(found)
                    yield Touch(transcript, spot, place, time, call_id, copied, Effect(*effect))
