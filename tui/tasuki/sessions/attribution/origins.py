"""What is known of an entry's source."""

import os
from datetime import datetime
from typing import Literal, NamedTuple

from tasuki.clients.transcript import Transcript
from tasuki.sessions.transcripts.steps import StepPosition

Confidence = Literal["verified", "likely", "claimed", "none"]


class TranscriptLocation(NamedTuple):
    """A point in a session. For a session that is only claimed, whatever is unknown is empty."""

    transcript: Transcript
    spot: StepPosition = StepPosition(0)
    time: str = ""
    call_id: str = ""
    copied: bool = False
    """It is a fork's copy of a turn whose own session is gone."""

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
    author: TranscriptLocation | None = None
    excerpt: Excerpt | None = None
    later: tuple[TranscriptLocation, ...] = ()
    """The last change by each other session, oldest first."""
