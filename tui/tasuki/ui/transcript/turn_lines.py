"""One turn of a transcript as lines."""

import re
from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.sessions.transcripts.view import Turn
from tasuki.ui.drawing.lines import DIFF_ROLES, StyledLine, clip, wrap

FOUND = "warning reverse"
_SPEAKERS = {"prompt": "accent bold", "reply": "success bold"}


def is_folded_at_first(turn: Turn) -> bool:
    return turn.kind not in _SPEAKERS and not turn.is_source


def turn_lines(turn: Turn, width: int, query: str, *, folded: bool) -> Iterator[StyledLine]:
    roles = "danger" if turn.ok is False else "muted"
    if turn.kind in _SPEAKERS:
        title = [
            (t("viewer.prompt" if turn.kind == "prompt" else "viewer.reply"), _SPEAKERS[turn.kind]),
            (f"  {turn.summary}" if folded else "", "muted"),
        ]
    else:
        title = [("› " if folded else "▾ ", "accent"), (turn.summary, "bold" if turn.is_source else roles)]
    yield clip(title, width)
    if folded:
        return
    if turn.is_source:
        yield clip([(f" {t('viewer.wrote_here')} ", "success bold reverse")], width)
    for line in turn.text.split("\n"):
        if not turn.is_diff:
            yield from wrap(_marked(line, "", query), width)
        elif not line.startswith("@@"):
            colour = DIFF_ROLES.get(line[:1], "muted")
            yield from wrap(_marked(line[1:], colour, query), width, [(f"{line[:1]} ", colour)])
    for line in turn.output.split("\n") if turn.output and not (turn.is_diff and turn.ok) else ():
        yield from wrap(_marked(line, roles, query), width, [("  ", "")])
    if turn.is_cut:
        yield clip([(t("viewer.cut"), "warning")], width)
    yield []


def _marked(text: str, roles: str, query: str) -> StyledLine:
    pieces = re.split(f"({re.escape(query)})", text, flags=re.IGNORECASE) if query else [text]
    return [(piece, FOUND if index % 2 else roles) for index, piece in enumerate(pieces)]
