"""Searching a transcript from the cursor on."""

from collections.abc import Callable

from tasuki.sessions.transcripts.steps import StepPosition
from tasuki.sessions.transcripts.view import TranscriptView


def find_going_round(
    view: TranscriptView, words: str, start: StepPosition, backward: bool, cancelled: Callable[[], bool]
) -> StepPosition | None:
    """The next match after `start`, or else the first from the other end."""
    found = view.find(words, start, backward=backward, cancelled=cancelled)
    if found or cancelled() or not (ends := view.last(1) if backward else view.first(1)):
        return found
    beyond = StepPosition(ends[0].spot.offset, ends[0].spot.part + (1 if backward else -1))
    return view.find(words, beyond, backward=backward, cancelled=cancelled)
