"""One transcript, read as steps from any point in either direction."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from tasuki.base.json_values import parse_object
from tasuki.clients.transcript import Transcript, TranscriptStep
from tasuki.sessions.transcripts.files import READERS
from tasuki.sessions.transcripts.lines import OffsetLine, lines_before, lines_from, open_seekable

REACH = 32 << 20
"""How many bytes away a call's result, or the prompt that led to it, is looked for."""


class StepPosition(NamedTuple):
    """Where a step is: its line's byte offset, and its place among that line's steps."""

    offset: int
    part: int = 0


PlacedStep = tuple[StepPosition, TranscriptStep]


class TranscriptSteps:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self._reader = READERS[transcript.client]
        self._file = open_seekable(Path(transcript.path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    @property
    def size(self) -> int:
        return self._file.seek(0, 2)

    def _steps(self, line: OffsetLine) -> list[PlacedStep]:
        steps = self._reader.steps(parse_object(line[1]), self.transcript)
        return [(StepPosition(line[0], part), step) for part, step in enumerate(steps)]

    def after(
        self, spot: StepPosition, *, holding: str = "", reach: int | None = None
    ) -> Iterator[PlacedStep]:
        """From `spot` on, itself included."""
        for line in _sift(lines_from(self._file, spot.offset), spot, holding, reach):
            yield from (placed for placed in self._steps(line) if placed[0] >= spot)

    def before(
        self, spot: StepPosition, *, holding: str = "", reach: int | None = None
    ) -> Iterator[PlacedStep]:
        """Back from `spot`, nearest first."""
        if spot.part:
            same_line = list(self.after(StepPosition(spot.offset), holding=holding, reach=0))
            yield from reversed(same_line[: spot.part])
        for line in _sift(lines_before(self._file, spot.offset), spot, holding, reach):
            yield from reversed(self._steps(line))

    def at(self, spot: StepPosition) -> TranscriptStep | None:
        return next((self.completed(*found) for found in self.after(spot, reach=0)), None)

    def completed(self, spot: StepPosition, step: TranscriptStep) -> TranscriptStep:
        """A call together with its result, if it has one."""
        if step.kind == "call" and step.ok is None and step.call_id:
            for _, later in self.after(spot, holding=step.call_id, reach=REACH):
                if later.kind == "result" and later.call_id == step.call_id:
                    return self._reader.joined(step, later)
        return step


def _sift(
    lines: Iterable[OffsetLine], origin: StepPosition, holding: str, reach: int | None
) -> Iterator[OffsetLine]:
    needle = holding.encode() if holding.isascii() else b""  # Anything else may be written as an escape.
    for line in lines:
        if reach is not None and abs(line[0] - origin.offset) > reach:
            return
        if needle in line[1]:
            yield line
