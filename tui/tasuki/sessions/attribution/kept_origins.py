"""The copy of an entry's origin that outlives the transcript."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tasuki.base.passwords import without
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.origins import Excerpt, Origin, TranscriptLocation
from tasuki.sessions.transcripts.steps import StepPosition
from tasuki.system.atomic_write import replacing
from tasuki.system.folder_contents import names_in
from tasuki.system.folders import private_folder

_FOLDER = "excerpts"


class KeptOrigins:
    """One small file for each entry, so that damage to one loses no other."""

    def __init__(self, state: Path) -> None:
        self._state = state
        # Listed once: a failed `open` for each of many entries would starve the screen's thread.
        self._files = set(names_in(state / _FOLDER))

    def has(self, name: str) -> bool:
        return f"{name}.json" in self._files

    def load(self, name: str) -> Origin | None:
        if not self.has(name):
            return None
        try:
            with open(f"{self._state}/{_FOLDER}/{name}.json", "rb") as file:
                confidence, author, excerpt, later = json.load(file)
            return Origin(
                confidence,
                _location(*author),
                Excerpt(*map(str, excerpt)),
                tuple(_location(*one) for one in later),
            )
        except (OSError, ValueError, TypeError):
            return None

    def rename(self, former: str, name: str) -> None:
        if f"{former}.json" in self._files and f"{name}.json" not in self._files:
            with suppress(OSError):
                (self._state / _FOLDER / f"{former}.json").rename(self._state / _FOLDER / f"{name}.json")
                self._files.add(f"{name}.json")

    def drop(self, name: str) -> None:
        with suppress(OSError):
            (self._state / _FOLDER / f"{name}.json").unlink()

    def erase(self, words_in: Callable[[Path], list[str]]) -> None:
        """Mask in each excerpt the words that are given for its file."""
        for file in list(self._files):
            name, words = file.removesuffix(".json"), words_in(self._state / _FOLDER / file)
            if words and (origin := self.load(name)) and origin.excerpt:
                excerpt = Excerpt(*(without(words, text) for text in origin.excerpt))
                self.keep(name, origin._replace(excerpt=excerpt))

    def keep(self, name: str, origin: Origin) -> None:
        with replacing(private_folder(self._state, _FOLDER) / f"{name}.json") as file:
            file.write(json.dumps(origin).encode())
        self._files.add(f"{name}.json")


def _location(transcript: list[str], spot: list[int], *rest: Any) -> TranscriptLocation:
    return TranscriptLocation(Transcript(*map(str, transcript)), StepPosition(*spot), *rest)
