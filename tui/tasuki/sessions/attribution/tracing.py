"""Tracing entries to their sessions: the transcripts' evidence, weighed against what was kept."""

import os
import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.base.progress import ProgressWatch
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.authors import Attributor, Authorship, TracedEntry
from tasuki.sessions.attribution.effects import WrittenPlace
from tasuki.sessions.attribution.excerpts import CallInContext
from tasuki.sessions.attribution.index import survey
from tasuki.sessions.attribution.kept_origins import KeptOrigins
from tasuki.sessions.attribution.origins import Excerpt, Origin, TranscriptLocation
from tasuki.sessions.project import Project
from tasuki.sessions.transcripts.files import READERS, UserFolders
from tasuki.sessions.transcripts.steps import TranscriptSteps

SESSION_ID = lazy(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_OTHER_ID = lazy(r"(?<![\w-])(?=[\w-]{0,64}\d)(?=[\w-]{0,64}[A-Za-z])[A-Za-z0-9][\w-]{4,64}", re.ASCII)


class Tracer:
    """The transcripts as they are now, for entries in the given files."""

    def __init__(
        self, project: Project, folders: UserFolders, paths: Iterable[str], watch: ProgressWatch
    ) -> None:
        paths = set(paths)
        files = {project.name_of(path) for path in paths}
        endings = {normalize("NFC", os.path.basename(path)) for path in paths | files}

        def wanted(place: WrittenPlace) -> bool:
            if place.is_folder:
                return project.holds(place.path)
            # The name is compared first, which spares the disk a question about every other file.
            ending = normalize("NFC", os.path.basename(place.path))
            return ending in endings and project.name_of(place.path) in files

        transcripts, touches = survey(folders, endings, wanted, watch)
        self.attributor = Attributor(project, touches)
        self._sessions = {one.agent_id or one.session_id: one for one in transcripts}
        self.kept = KeptOrigins(folders.state)
        self._watch = watch
        self.unkept: OSError | None = None
        """Why an excerpt could not be saved."""

    def trace(self, targets: Iterable[tuple[str, TracedEntry]]) -> dict[str, Origin]:
        """By the name that each is kept under."""
        origins, kept, marks = {}, {}, {}
        for name, target in targets:
            self._watch.check()
            kept[name] = self.kept.load(name)
            inherited = (self.kept.load(title.kept_as) for title in reversed(target.former_titles))
            finding, old = self.attributor.find(target), kept[name] or next(filter(None, inherited), None)
            if old and old.author and not finding.author and self._is_refuted(old.author):
                self.kept.drop(name)
                old = None
            origins[name] = _weigh(finding, old, target.dated)
            if origins[name].author:
                marks[name] = finding.mark
        authors = {name: origin.author for name, origin in origins.items() if origin.author}
        with ExitStack() as opened:
            log, call, spot = None, None, None
            for name, author in sorted(authors.items(), key=lambda pair: pair[1]):
                self._watch.check()
                with suppress(OSError):
                    if origins[name].excerpt is None:
                        if log is None or log.transcript != author.transcript:
                            opened.close()
                            log, spot = opened.enter_context(TranscriptSteps(author.transcript)), None
                        if call is None or spot != author.spot:
                            call, spot = CallInContext(log, author.spot), author.spot
                        origins[name] = origins[name]._replace(excerpt=call.excerpt(marks[name]))
                    if origins[name] != kept[name]:
                        self._keep(name, origins[name])
        return origins

    def _is_refuted(self, author: TranscriptLocation) -> bool:
        """Whether the kept author's call is still there to read, and no longer counts as the addition."""
        return author.exists and _turn(author) in self.attributor.turns

    def _keep(self, name: str, origin: Origin) -> None:
        try:
            self.kept.keep(name, origin)
        except OSError as error:
            self.unkept = error

    def claimed(self, claim: str, origin: Origin) -> Origin:
        """What an entry says of itself counts only where no transcript speaks."""
        client = next((name for name in READERS if name in claim.lower()), "")
        ids = SESSION_ID().findall(claim) or _OTHER_ID().findall(claim)
        if origin.author or not ids:
            return origin
        transcript = self._sessions.get(ids[0].lower()) or Transcript("", client, ids[0], "", "", "")
        return origin._replace(confidence="claimed", author=TranscriptLocation(transcript))


def _weigh(finding: Authorship, kept: Origin | None, dated: bool) -> Origin:
    origin = Origin()
    if touch := finding.author:
        origin = Origin("verified" if touch.effect.certain else "likely", touch.location)
    if kept and kept.author:
        if _outranks(kept, origin, dated):
            origin = kept
        elif origin.author and _turn(origin.author) == _turn(kept.author) and kept.excerpt != Excerpt():
            origin = origin._replace(excerpt=kept.excerpt)
    author = origin.author
    gone = [location for location in (kept.later if kept else ()) if not location.exists]
    # Listed last, a change kept from a deleted parent replaces its fork's copy.
    changes = {
        _turn(location): location for location in [*(touch.location for touch in finding.later), *gone]
    }
    last = {
        location.transcript.session_id: location
        for location in sorted(changes.values(), key=lambda location: location.time)
        if not author
        or (location.transcript.session_id != author.transcript.session_id and location.time > author.time)
    }
    return origin._replace(later=tuple(sorted(last.values(), key=lambda location: location.time)))


def _turn(location: TranscriptLocation) -> tuple[str, str]:
    return location.call_id, location.time


def _outranks(kept: Origin, found: Origin, dated: bool) -> bool:
    """Once the author's transcript is deleted, a fork or a later copyist must not take its place."""
    old, new = kept.author, found.author
    if not (old and new):
        return old is not None
    if old.exists:
        return False
    if _turn(old) == _turn(new):
        return old.transcript.session_id != new.transcript.session_id and not old.copied
    return dated and old.time < new.time and (kept.confidence == "verified" or found.confidence == "likely")
