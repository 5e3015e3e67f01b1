"""What is known of an entry's source, and the copy of it that outlives the transcript."""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tasuki.base.secrets import mask
from tasuki.base.text import printable
from tasuki.sessions.index import Touch
from tasuki.sessions.log import REACH, Log, Spot
from tasuki.sessions.marks import blocks_of
from tasuki.sessions.model import Step, Transcript
from tasuki.system.folders import private_folder

Confidence = Literal["verified", "likely", "claimed", "none"]

_FOLDER = "excerpts"


class Visit(NamedTuple):
    """A point in a session. For a session that is only claimed, whatever is unknown is empty."""

    transcript: Transcript
    spot: Spot = Spot(0)
    time: str = ""
    call_id: str = ""
    copied: bool = False
    """It is a fork's copy of a turn whose own session is gone."""

    @classmethod
    def of(cls, touch: Touch) -> "Visit":
        return cls(touch.transcript, touch.spot, touch.time, touch.call_id, touch.copied)

    @property
    def when(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.time).astimezone()
        except (ValueError, OverflowError):
            return None

    @property
    def exists(self) -> bool:
        return os.path.isfile(self.transcript.path)


class Excerpt(NamedTuple):
    """Short, masked and safe to show."""

    prompt: str = ""
    reply: str = ""
    """What the agent said last before it wrote."""
    written: str = ""


class Origin(NamedTuple):
    confidence: Confidence = "none"
    author: Visit | None = None
    excerpt: Excerpt | None = None
    later: tuple[Visit, ...] = ()
    """The last change by each other session, oldest first."""


def clipped(text: str, length: int) -> str:
    # Masked first: half a key is no longer recognised. Nor is one that JSON or printf has escaped.
    text = mask(text[: length + 20_000].replace("\r\n", "\n"))
    unescaped = text.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"')
    if unescaped != text and (masked := mask(unescaped)) != unescaped:
        text = masked
    text = printable(text).strip()
    return text if len(text) <= length else text[:length] + "…"


class Scene:
    """A call and what led to it, read once for all the entries that it wrote."""

    def __init__(self, log: Log, spot: Spot) -> None:
        said: dict[str, str] = {}
        for _, step in log.before(spot, reach=REACH):
            said.setdefault(step.kind, step.text)
            if step.kind == "prompt":
                break
        self._said = Excerpt(clipped(said.get("prompt", ""), 600), clipped(said.get("reply", ""), 600))
        call = log.at(spot) or Step("call", "", "")
        lines = [line for edit in call.edits for hunk in edit.hunks for line in hunk.after]
        lines = lines or call.text.split("\n")
        self._whole = "\n".join(lines)
        self._blocks = {block.mark: block.lines for block in blocks_of(lines)[0]}

    def excerpt(self, mark: str) -> Excerpt:
        return self._said._replace(written=clipped("\n".join(self._blocks.get(mark, [self._whole])), 800))


class Shelf:
    """One small file for each entry, so that damage to one loses no other."""

    def __init__(self, state: Path) -> None:
        self._state = state

    def load(self, name: str) -> Origin | None:
        try:
            with open(f"{self._state}/{_FOLDER}/{name}.json", "rb") as file:
                confidence, author, excerpt, later = json.load(file)
            return Origin(
                confidence, _visit(*author), Excerpt(*excerpt), tuple(_visit(*one) for one in later)
            )
        except (OSError, ValueError, TypeError):
            return None

    def drop(self, name: str) -> None:
        with suppress(OSError):
            (self._state / _FOLDER / f"{name}.json").unlink()

    def keep(self, name: str, origin: Origin) -> None:
        from tempfile import mkstemp

        folder = private_folder(self._state, _FOLDER)
        handle, draft = mkstemp(dir=folder, suffix=".new")
        try:
            with open(handle, "w", encoding="ascii") as file:
                file.write(json.dumps(origin))
            os.replace(draft, folder / f"{name}.json")
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft)


def _visit(transcript: list[str], spot: list[int], *rest: Any) -> Visit:
    return Visit(Transcript(*transcript), Spot(*spot), *rest)
