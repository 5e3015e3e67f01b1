"""One record of the journal, and its form in JSON. See docs/contributing/journal.md."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from tasuki.base.json_values import JsonObject
from tasuki.base.passwords import likely_passwords
from tasuki.base.secrets import mask
from tasuki.base.verbs import Verb, verb_named
from tasuki.clients.actor import PERSON, Actor
from tasuki.store.changes.hunks import ANY_MODE, FileChange, Hunk
from tasuki.store.changes.surroundings import hash_line, hash_lines
from tasuki.store.plan import Summary
from tasuki.store.workspace import absolute
from tasuki.system.checkouts import Checkout

FORMAT = 2
RecordKind = Literal["do", "undo", "redo", "skip"]


class RecordHeader(NamedTuple):
    """A record's first line. The defaults are for format 1, and for a record that cannot be read."""

    author: Actor = PERSON
    reverses: int | None = None
    is_current: bool = False


class JournalRecord(NamedTuple):
    kind: RecordKind
    time: datetime
    summary: Summary
    changes: list[FileChange]
    folders: list[Path]
    """Folders made for new files, to be removed with them if empty."""
    author: Actor
    reverses: int | None
    """The number of the record that this one undoes, redoes or skips."""
    checkouts: Mapping[Path, Checkout]
    """For each file that lies in a git worktree."""
    written: int = 0
    """When, in nanoseconds by the clock that stamps files. 0 until then."""
    is_redacted: bool = False
    """Whether its changes were dropped, because they held a secret that has left the files."""

    def texts(self) -> Iterator[str]:
        """All the file text that it holds."""
        for change in self.changes:
            for hunk in change.hunks:
                yield from (change.text(hunk.old), change.text(hunk.new), *hunk.keys)

    def replaced_texts(self) -> list[str]:
        """What it wrote over inside entries, if that is how a person would take a password out."""
        if self.kind != "do" or self.summary.verb not in (Verb.SET, Verb.NEXT, Verb.REVERT):
            return []
        hunks = ((change, hunk) for change in self.changes for hunk in change.hunks if hunk.owner is not None)
        lines = ((change.text(hunk.old), hunk.owner or "") for change, hunk in hunks)
        return [text for pair in lines for text in pair]

    def replaced_passwords(self) -> set[str]:
        return likely_passwords("\n".join(self.replaced_texts()))


def dump_record(record: JournalRecord, name_of: Callable[[Path], str]) -> tuple[JsonObject, JsonObject]:
    """Its header, and the rest."""
    header = {"format": FORMAT, "author": record.author._asdict(), "reverses": record.reverses}
    body = {
        "kind": record.kind,
        "time": record.time.isoformat(),
        "action": record.summary.verb.value.name,
        "subject": mask(record.summary.subject),
        "ids": [mask(id) for id in record.summary.ids] if record.is_redacted else record.summary.ids,
        "redacted": record.is_redacted,
        "folders": [name_of(folder) for folder in record.folders],
        "checkouts": {name_of(path): checkout._asdict() for path, checkout in record.checkouts.items()},
        "changes": [
            change._asdict() | {"path": name_of(change.path), "hunks": [_dump(hunk) for hunk in change.hunks]}
            for change in record.changes
        ],
    }
    return header, body


def _dump(hunk: Hunk) -> dict[str, object]:
    # surrogateescape carries any bytes through JSON, and leaves UTF-8 as text.
    sides = {"old": hunk.old, "new": hunk.new}
    return hunk._asdict() | {side: data.decode(errors="surrogateescape") for side, data in sides.items()}


def load_header(content: JsonObject) -> RecordHeader:
    if content["format"] != FORMAT:
        return RecordHeader()
    author, reverses = Actor(**content["author"]), content["reverses"]
    _require(str, *filter(None, author))
    return RecordHeader(author, None if reverses is None else int(reverses), is_current=True)


def load_record(root: Path, content: JsonObject) -> JournalRecord:
    """What would fail later, in the middle of a command, fails here."""
    header = load_header(content)
    summary = Summary(verb_named(content["action"]), content["subject"], tuple(content["ids"]))
    _require(str, content["action"], summary.subject, *summary.ids)
    if content["kind"] not in get_args(RecordKind):
        raise ValueError
    checkouts = {
        _path(root, name): Checkout(str(checkout["head"]), int(checkout["log_size"]))
        for name, checkout in content.get("checkouts", {}).items()
    }
    return JournalRecord(
        content["kind"],
        datetime.fromisoformat(content["time"]).astimezone(),
        summary,
        [_load_change(root, change, header) for change in content["changes"]],
        [_path(root, folder) for folder in content["folders"]],
        header.author,
        header.reverses,
        checkouts,
        is_redacted=bool(content.get("redacted")),
    )


@lru_cache(maxsize=64)
def _path(root: Path, name: str) -> Path:
    """Record after record names the same few files."""
    return absolute(root / name)


def _load_change(root: Path, content: JsonObject, header: RecordHeader) -> FileChange:
    hunks = [
        _load_hunk(hunk) if header.is_current else _hashed(_load_hunk(hunk)) for hunk in content["hunks"]
    ]
    change = FileChange(**content)._replace(path=_path(root, content["path"]), hunks=hunks)
    for hunk in hunks:
        _require(str, change.text(hunk.old), change.text(hunk.new), hunk.before, hunk.after, *hunk.keys)
        _require(int, hunk.at)
    return change._replace(mode=change.mode & ANY_MODE, bystanders=dict(change.bystanders))


def _load_hunk(hunk: JsonObject) -> Hunk:
    return Hunk(**hunk | {side: hunk[side].encode(errors="surrogateescape") for side in ("old", "new")})


def _hashed(hunk: Hunk) -> Hunk:
    """Format 1 kept a hunk's surroundings as text."""
    return hunk._replace(
        before=hash_lines(hunk.before),
        after=hash_lines(hunk.after),
        above=hunk.above and hash_line(hunk.above),
        below=hunk.below and hash_line(hunk.below),
    )


def _require(kind: type, *values: object) -> None:
    if not all(isinstance(value, kind) for value in values):
        raise TypeError
