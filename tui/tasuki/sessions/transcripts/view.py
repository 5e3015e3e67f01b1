"""A transcript as a viewer shows it: a few turns at a time, however large the file is."""

import threading
from collections.abc import Callable, Iterable, Iterator
from difflib import unified_diff
from itertools import islice
from typing import NamedTuple

from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.messages import t
from tasuki.base.text import fold, one_line
from tasuki.clients.transcript import EditHunk, StepKind, TranscriptStep
from tasuki.sessions.attribution.excerpts import clipped
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.transcripts.lines import LONGEST
from tasuki.sessions.transcripts.steps import REACH, PlacedStep, StepPosition, TranscriptSteps

PAGE = 40
_SHOWN = 8_000
_LONGEST_COMPARED = 2_000


class Turn(NamedTuple):
    """All text is masked and free of control characters. It is text, not markup."""

    spot: StepPosition
    kind: StepKind
    """`prompt`, `reply`, `call`, or `note` for what the client put in, such as a hook's words."""
    time: str
    summary: str
    """One line, for when it is folded."""
    text: str
    """The message; for a call its input, or its diff if `is_diff`."""
    output: str
    ok: bool | None
    is_diff: bool
    is_source: bool
    """The call that the view was opened for."""
    is_cut: bool
    """`TranscriptView.whole` has the rest."""


class TranscriptView:
    """Any thread may call it. `close` it when done."""

    def __init__(self, location: TranscriptLocation) -> None:
        if not location.exists:
            raise Refusal("source.gone")
        try:
            self._log = TranscriptSteps(location.transcript)
        except OSError as error:
            raise file_refusal(location.transcript.path, error) from None
        self.location = location
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._log.close()

    def around(self, spot: StepPosition | None = None, count: int = PAGE) -> list[Turn]:
        """The turn at `spot`, by default the source, with up to `count` turns on each side."""
        spot = spot or self.location.spot
        return self.earlier(spot, count) + self._page(self._log.after(spot), count + 1)

    def earlier(self, spot: StepPosition, count: int = PAGE) -> list[Turn]:
        """Oldest first, like every page. Empty at the start."""
        return self._page(self._log.before(spot), count)[::-1]

    def later(self, spot: StepPosition, count: int = PAGE) -> list[Turn]:
        return self._page(self._log.after(_next(spot)), count)

    def first(self, count: int = PAGE) -> list[Turn]:
        return self._page(self._log.after(StepPosition(0)), count)

    def last(self, count: int = PAGE) -> list[Turn]:
        with self._lock:
            end = StepPosition(self._log.size)
        return self.earlier(end, count)

    def whole(self, turn: Turn) -> Turn:
        with self._lock:
            step = self._log.at(turn.spot)
        return self._turn(turn.spot, step, LONGEST) if step else turn

    def find(
        self,
        query: str,
        start: StepPosition,
        *,
        backward: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> StepPosition | None:
        """The nearest turn past `start` that holds `query`, whatever its width, case or kana."""
        wanted, log = fold(query), self._log
        steps = log.before(start) if backward else log.after(_next(start))
        while wanted and not cancelled():
            with self._lock:  # Held for one step only, so that paging goes on during a long search.
                if not (placed := next(steps, None)):
                    break
                spot, step = placed
                if wanted not in fold(_searched(step)):
                    continue
                if step.kind != "result":
                    return spot
                calls = log.before(spot, holding=step.call_id, reach=REACH)
                call = next(
                    (at for at, one in calls if one.kind == "call" and one.call_id == step.call_id), None
                )
                if call and (backward or call > start):
                    return call
        return None

    def _page(self, steps: Iterable[PlacedStep], count: int) -> list[Turn]:
        with self._lock:
            shown = islice((placed for placed in steps if placed[1].kind != "result"), count)
            return [self._turn(spot, self._log.completed(spot, step), _SHOWN) for spot, step in shown]

    def _turn(self, spot: StepPosition, step: TranscriptStep, length: int) -> Turn:
        text = "\n".join(_diff(step)) if step.edits else step.text
        summary = text
        if step.kind == "call":
            tool = "$" if step.tool == "shell" else step.tool.removeprefix("mcp__").replace("__", " ")
            subject = step.subject.replace(f"{step.cwd}/", "") if step.cwd else step.subject
            summary = f"{tool} {t('source.failed') + ' ' if step.ok is False else ''}{subject}"
        return Turn(
            spot,
            step.kind,
            step.time,
            one_line(clipped(summary, 200)),
            clipped(text, length),
            clipped(step.output, length),
            step.ok,
            is_diff=bool(step.edits),
            is_source=spot == self.location.spot
            and step.kind == "call"
            and step.call_id == self.location.call_id,
            is_cut=max(len(text), len(step.output)) > length,
        )


def _next(spot: StepPosition) -> StepPosition:
    return StepPosition(spot.offset, spot.part + 1)


def _searched(step: TranscriptStep) -> str:
    edits = () if step.kind == "result" else step.edits
    lines = (line for edit in edits for hunk in edit.hunks for side in hunk for line in side)
    return "\n".join([step.subject, step.text, step.output, *lines])


def _diff(step: TranscriptStep) -> Iterator[str]:
    for edit in step.edits:
        for hunk in edit.hunks:
            yield f"@@ {edit.path}"
            yield from _compared(hunk)


def _compared(hunk: EditHunk) -> Iterable[str]:
    if len(hunk.before) > _LONGEST_COMPARED:  # Comparing takes quadratic time.
        return [*(f"-{line}" for line in hunk.before), *(f"+{line}" for line in hunk.after)]
    lines = islice(unified_diff(hunk.before, hunk.after, lineterm=""), 3, None)
    return ("@@" if line.startswith("@@") else line for line in lines)
