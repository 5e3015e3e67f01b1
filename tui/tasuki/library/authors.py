"""Whether a document still is what a session left, and whether a later session read it."""

from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.library.files import CommittedVersion, committed_bytes
from tasuki.library.fingerprints import Fingerprint, fingerprint_of, line_hashes
from tasuki.library.references import read_source
from tasuki.library.uses import Access, Use
from tasuki.markdown.source import Source
from tasuki.sessions.attribution.origins import TranscriptLocation


def last_author(
    root: Path, name: str, uses: list[Use], versions: list[CommittedVersion], *, uncommitted: bool
) -> TranscriptLocation | None:
    """The last session to write the file, unless someone has changed it since. No mtime is asked."""
    writes = [use for use in uses if use.access.kind != "read" and use.location.when]
    if not writes:
        return None
    location, last = writes[-1]
    lines = read_source(root, name).text.split("\n")
    now = fingerprint_of(lines)
    verdict = _replay(None, [use.access for use in writes], now)
    earlier = [version for version in versions if _is_before(version, location)]
    if not verdict and last.base is None and last.change and earlier:
        since = [use.access for use in writes if _is_before(earlier[0], use.location)]
        with suppress(Refusal):
            if (data := committed_bytes(root, name, earlier[0])) is not None:
                verdict = _replay(fingerprint_of(Source.decode(name, data).text.split("\n")), since, now)
    if verdict is None:
        # With no version to replay on: its lines are there, and git has seen no second change.
        later_changes = len(versions) - len(earlier) + uncommitted
        verdict = later_changes <= 1 and set(last.added) <= set(line_hashes(lines))
    return location if verdict else None


def _is_before(version: CommittedVersion, location: TranscriptLocation) -> bool:
    """git counts whole seconds, so a commit in the second of an edit is taken to hold it."""
    return location.when is not None and version.time < location.when.replace(microsecond=0)


def _replay(expected: Fingerprint | None, accesses: list[Access], now: Fingerprint) -> bool | None:
    """Whether the edits lead to the file as it is. None if there is nothing to start from."""
    by_lines = True
    for access in accesses:
        if access.base is not None:
            expected, by_lines = access.base, True
        expected = expected.plus(access.change) if expected and access.change else None
        by_lines &= access.by_lines
    if expected is None:
        return None
    return expected == now if by_lines else expected.characters == now.characters


def later_readers(uses: list[Use]) -> list[TranscriptLocation]:
    """Each session's first reading. Looking at what it has written itself does not count."""
    readers: dict[str, TranscriptLocation] = {}
    writers: set[str] = set()
    for location, access in uses:
        session = location.transcript.session_id
        if access.kind == "created":
            readers.clear()  # They read another file of this name.
        if access.kind != "read":
            writers.add(session)
        elif session not in writers:
            readers.setdefault(session, location)
    return list(readers.values())
