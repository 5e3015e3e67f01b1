"""The top of the desk: what needs attention, and what is wrong."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.flags.badges import Badge
from tasuki.ui.base_app import BaseApp
from tasuki.ui.drawing.entries import BADGE_ROLES
from tasuki.ui.drawing.lines import Span, StyledLine, clip, safe_line, spread, width_of
from tasuki.ui.input.actions import ActionId

if TYPE_CHECKING:
    from tasuki.workflows.running_sessions import SessionAtWork

_ROOM_FOR_NAME = 14
_ROOM_FOR_MORE = 4


def notices(app: BaseApp) -> list[str]:
    findings = app.findings
    failure = [str(app.sources.failure)] if app.sources.failure else []
    problems = map(_problem_line, findings.problems)
    return [*findings.news, *problems, *failure, *app.theme_faults, *app.key_faults]


def _problem_line(problem: Problem) -> str:
    """A whole path outside the workspace, such as a note's, would fill the line before the cause."""
    file = Path(problem.file)
    return str(problem._replace(file=file.name) if file.is_absolute() else problem)


def _title_and_counts(app: BaseApp, width: int) -> tuple[StyledLine, dict[Badge | None, Span]]:
    """The counts that do not fit are summed under None."""
    workspace, badges = app.workspace, app.findings.badges
    place = workspace.named[0].name if len(workspace.named) == 1 else workspace.project.name
    title: StyledLine = [(f" {safe_line(place)}", "bold")]
    room = width - min(width_of(title) + 1, _ROOM_FOR_NAME, width // 4)
    shown, rest = list(badges), 0
    while True:
        counts: dict[Badge | None, Span] = {badge: _count(badge, badges[badge]) for badge in shown}
        counts[None] = f" +{rest} " if rest else " ", "muted"
        if not shown or width_of([*counts.values()]) <= room:
            return title, counts
        rest += badges[shown.pop()]


def badge_at(app: BaseApp, width: int, column: int) -> Badge | None:
    """The badge whose count stands there in the first line."""
    left = width
    for badge, count in reversed(_title_and_counts(app, width)[1].items()):
        if (left := left - width_of([count])) <= column:
            return badge
    return None


def action_at(app: BaseApp, width: int, column: int, row: int) -> ActionId | None:
    """The action whose key begins that line. Switching goes to the next workspace, so a name is no target."""
    for action, line in islice(_lines(app, width), row, row + 1):
        return None if action is ActionId.WORKSPACE and column >= width_of(line[:1]) else action
    return None


def header_lines(app: BaseApp, width: int) -> Iterator[StyledLine]:
    return (line for _, line in _lines(app, width))


def _lines(app: BaseApp, width: int) -> Iterator[tuple[ActionId | None, StyledLine]]:
    workspace = app.workspace
    title, counts = _title_and_counts(app, width)
    yield None, spread(title, [*counts.values()], width)
    if elsewhere := app.findings.elsewhere:
        line: StyledLine = [(t("desk.switch_key"), "accent bold")]
        for other in sorted(elsewhere, key=lambda other: not other.total):
            line.append(
                (f" {safe_line(app.workspaces.name(other.workspace))}", "" if other.total else "muted")
            )
            line += [_count(*pair) for pair in list(other.badges.items())[: 2 if len(elsewhere) < 3 else 1]]
            line += [(" ! ", "danger bold")] if other.silent or other.problems else [(" ", "")]
        yield ActionId.WORKSPACE, spread(line, [], width)
    if running := app.running.of(workspace):
        yield ActionId.SESSIONS_OPEN, _running_line(running, width)
    if silent := app.findings.silent_jobs:
        yield None, spread([(f" {safe_line(silent[0])}", "danger")], _more(silent), width)
    if wrong := notices(app):
        line = [(t("desk.notices_key"), "danger bold reverse"), (f" {safe_line(wrong[0])}", "danger")]
        yield ActionId.NOTICES, spread(line, _more(wrong), width)


def _running_line(running: "Sequence[SessionAtWork]", width: int) -> StyledLine:
    """As many sessions as fit. If not even the first does, its name is cut to leave room for its case."""
    line: StyledLine = [(t("live.key"), "accent bold")]
    for shown, session in enumerate(running):
        name, roles = session.live.label, "warning bold" if session.live.status == "waiting" else "success"
        case: StyledLine = [(f" › {safe_line(one.title)}", "muted") for one in session.cases[:1]]
        room = width - width_of(line) - width_of(case) - _ROOM_FOR_MORE
        if shown and width_of([(name, "")]) + 2 > room:
            return spread(line, [(f"+{len(running) - shown} ", "muted")], width)
        line += [*clip([(f"{'  ' if shown else ' '}{name}", roles)], max(room, _ROOM_FOR_NAME)), *case]
    return spread(line, [], width)


def _count(badge: Badge, number: int) -> Span:
    return t("desk.flag_count", n=number, flag=badge.word), BADGE_ROLES[badge]


def _more(messages: Sequence[str]) -> StyledLine:
    return [(f"+{len(messages) - 1} ", "danger")] if len(messages) > 1 else []
