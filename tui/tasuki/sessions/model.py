"""What every client's reader yields, and the interface that it implements."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

Record = dict[str, Any]
Kind = Literal["prompt", "reply", "note", "call", "result"]


class Hunk(NamedTuple):
    """One stretch of a file, with the same unchanged lines around both sides."""

    before: list[str]
    after: list[str]


class Edit(NamedTuple):
    path: str
    hunks: list[Hunk]
    whole: Literal["", "created", "replaced"] = ""
    """Set when the file was written whole and the record does not say what it held before."""
    original: str = ""
    """The whole file before the edit, if the record has it."""


class Step(NamedTuple):
    """A message, a tool call, or the result of an earlier call."""

    kind: Kind
    time: str
    text: str
    """The message, or what the tool was given."""
    call_id: str = ""
    tool: str = ""
    """`shell`, `mcp__SERVER__TOOL`, or the client's own name for it."""
    subject: str = ""
    cwd: str = ""
    edits: tuple[Edit, ...] = ()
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

    def is_copy(self, step: Step) -> bool:
        """Whether the step came with a fork from another session."""
        return step.copied or step.time < self.born


class Reader(Protocol):
    """A client. Its format is internal, so whatever does not fit is passed over."""

    def files(self, home: Path) -> Iterator[Path]: ...

    def describe(self, path: Path, records: Iterable[Record]) -> Transcript | None:
        """From a file's first records. None while they do not yet say whose it is."""

    def call_needles(self, transcript: Transcript) -> tuple[bytes, ...]:
        """Every line that holds a call holds one of these."""

    def steps(self, record: Record, transcript: Transcript) -> Iterator[Step]: ...

    def joined(self, call: Step, result: Step) -> Step: ...


def parse(line: bytes | bytearray | str) -> Record:
    """A line's record, empty if it is torn. orjson would refuse the half emoji that clients leave."""
    try:
        return as_dict(json.loads(line))
    except (ValueError, RecursionError):
        return {}


def as_dict(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    """A string, or the text of content blocks."""
    if isinstance(value, list):
        texts = (as_dict(block).get("text") for block in value)
        value = "\n".join(text for text in texts if isinstance(text, str))
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def as_json(value: object) -> str:
    return as_text(json.dumps(value, ensure_ascii=False, indent=1))


def time_of(record: Record) -> str:
    """In UTC and of one length, so that times compare as text. Empty if unknown."""
    try:
        moment = datetime.fromisoformat(as_text(record.get("timestamp")))
        return moment.astimezone(UTC).isoformat(timespec="milliseconds")
    except (ValueError, OverflowError):
        return ""


def lines_of(value: object) -> list[str]:
    return as_text(value).removeprefix("\ufeff").replace("\r\n", "\n").split("\n")


def hunk_of(diff: Iterable[str], above: Iterable[str] = ()) -> Hunk:
    """From lines that start with a space, `+` or `-`."""
    hunk = Hunk(list(above), list(above))
    for line in diff:
        sign, text = line[:1], line[1:].removeprefix("\ufeff").rstrip("\r")
        if sign in ("", " ", "-"):
            hunk.before.append(text)
        if sign in ("", " ", "+"):
            hunk.after.append(text)
    return hunk
