"""What every client's reader yields, and the interface that it implements."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from tasuki.base.json_values import JsonObject, as_text

StepKind = Literal["prompt", "reply", "note", "call", "result"]


class EditHunk(NamedTuple):
    """One stretch of a file, with the same unchanged lines around both sides."""

    before: list[str]
    after: list[str]


class FileEdit(NamedTuple):
    path: str
    hunks: list[EditHunk]
    whole: Literal["", "created", "replaced"] = ""
    """Set when the file was written whole and the record does not say what it held before."""
    original: str = ""
    """The whole file before the edit, if the record has it."""


class TranscriptStep(NamedTuple):
    """A message, a tool call, or the result of an earlier call."""

    kind: StepKind
    time: str
    text: str
    """The message, or what the tool was given."""
    call_id: str = ""
    tool: str = ""
    """`shell`, `mcp__SERVER__TOOL`, or the client's own name for it."""
    subject: str = ""
    cwd: str = ""
    edits: tuple[FileEdit, ...] = ()
    output: str = ""
    ok: bool | None = None
    """None until the result is known."""
    copied: bool = False


class Transcript(NamedTuple):
    path: str
    client: str
    session_id: str
    """The session to resume: for a subagent, the one that started it."""
    agent_id: str
    cwd: str
    born: str
    """The first time in the file. A step that is older was copied from another session."""
    dialect: str = ""

    def is_copy(self, step: TranscriptStep) -> bool:
        """Whether the step came with a fork from another session."""
        return step.copied or step.time < self.born


class TranscriptReader(Protocol):
    """A client. Its format is internal, so whatever does not fit is passed over."""

    def files(self, home: Path) -> Iterator[Path]: ...

    def describe(self, path: Path, records: Iterable[JsonObject]) -> Transcript | None:
        """From a file's first records. None while they do not yet say whose it is."""

    def call_needles(self, transcript: Transcript) -> tuple[bytes, ...]:
        """Every line that holds a call holds one of these."""

    def steps(self, record: JsonObject, transcript: Transcript) -> Iterator[TranscriptStep]: ...

    def joined(self, call: TranscriptStep, result: TranscriptStep) -> TranscriptStep: ...


def comparable_time(moment: datetime) -> str:
    """In UTC and of one length, so that times compare as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def time_of(record: JsonObject) -> str:
    """Empty if unknown."""
    try:
        return comparable_time(datetime.fromisoformat(as_text(record.get("timestamp"))))
    except (ValueError, OverflowError):
        return ""


def lines_of(value: object) -> list[str]:
    return as_text(value).removeprefix("\ufeff").replace("\r\n", "\n").split("\n")


def hunk_of(diff: Iterable[str], above: Iterable[str] = ()) -> EditHunk:
    """From lines that start with a space, `+` or `-`."""
    hunk = EditHunk(list(above), list(above))
    for line in diff:
        sign, text = line[:1], line[1:].removeprefix("\ufeff").rstrip("\r")
        if sign in ("", " ", "-"):
            hunk.before.append(text)
        if sign in ("", " ", "+"):
            hunk.after.append(text)
    return hunk
