"""An entry's origin in words, and as the values that `--json` prints."""

from pathlib import Path

from tasuki.base.messages import t
from tasuki.base.text import one_line, printable
from tasuki.clients.actor import Caller
from tasuki.sessions.attribution.origins import Excerpt, Origin, TranscriptLocation
from tasuki.sessions.live.liveness import short_name


def location_label(location: TranscriptLocation) -> str:
    """`claude 11-09 08:02 NAME`, for where there is little room."""
    transcript, when = location.transcript, location.when
    label = f"{transcript.client} {f'{when:%m-%d %H:%M}' if when else transcript.session_id[:8]}"
    name = short_name(Caller(transcript.client, transcript.session_id), Path(transcript.path))
    return one_line(printable(f"{label} {name}"))


def excerpt_text(excerpt: Excerpt) -> str:
    headings = (t("source.prompt"), t("source.reply"), t("source.written"))
    return "\n\n".join(f"{heading}:\n{text}" for heading, text in zip(headings, excerpt, strict=True) if text)


def source_record(origin: Origin) -> dict[str, object]:
    """What `--json` prints."""
    return _location_record(origin.author) | {
        "confidence": origin.confidence,
        "excerpt": excerpt_text(origin.excerpt) if origin.excerpt else None,
        "later": [_location_record(location) for location in origin.later],
    }


def _location_record(location: TranscriptLocation | None) -> dict[str, object]:
    transcript, when = location and location.transcript, location and location.when
    there = location if location and location.exists else None
    return {
        "client": (transcript and transcript.client) or None,
        "session_id": (transcript and transcript.session_id) or None,
        "agent_id": (transcript and transcript.agent_id) or None,
        "cwd": (transcript and transcript.cwd) or None,
        "time": when and when.isoformat(timespec="seconds"),
        "transcript": there and there.transcript.path,
        "offset": there.spot.offset if there and there.time else None,
    }
