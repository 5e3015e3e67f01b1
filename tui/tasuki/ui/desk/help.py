"""The desk's help and palette, which list its keys by purpose."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tasuki.base.messages import MessageKey, t
from tasuki.flags.kinds import FlagKind
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.drawing.entries import badge_width, flag_badge
from tasuki.ui.drawing.lines import StyledLine, padded, spread, wrap
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.help import key_lines, open_help, show_palette

_GROUPS = {
    MessageKey("keys.group_entry"): (
        ActionId.DONE,
        ActionId.REOPEN,
        ActionId.PROMOTE,
        ActionId.COMPACT,
        ActionId.VIEWER_OPEN,
        ActionId.ADD,
        ActionId.SET_NEXT,
        ActionId.SET_LINE,
        ActionId.EDIT,
        ActionId.SNOOZE,
        ActionId.MOVE_DEADLINE,
        ActionId.COPY,
        ActionId.SESSIONS_HAND,
        ActionId.PICK,
        ActionId.RESTORE,
        ActionId.CHANGES_REVERT,
        ActionId.UNDO,
        ActionId.REDO,
    ),
    MessageKey("keys.group_case"): (
        ActionId.LEDGER_START,
        ActionId.LEDGER_NEXT,
        ActionId.LEDGER_GATE,
        ActionId.LEDGER_RESUME,
    ),
    MessageKey("keys.group_day"): (ActionId.CHANGES_OPEN, ActionId.TRIAGE_OPEN, ActionId.REVIEW_OPEN),
    MessageKey("keys.group_view"): (
        ActionId.DESK,
        ActionId.LESSONS_OPEN,
        ActionId.HANDOFF_VIEW,
        ActionId.LIBRARY_OPEN,
        ActionId.CONCEPTS_OPEN,
        ActionId.BRIEF_VIEW,
        ActionId.SESSIONS_OPEN,
        ActionId.SEARCH,
        ActionId.FILTER,
        ActionId.ORDER,
        ActionId.EVERYTHING,
        ActionId.WORKSPACE,
        ActionId.NOTICES,
    ),
    MessageKey("keys.group_move"): (
        ActionId.DOWN,
        ActionId.UP,
        ActionId.PAGE_DOWN,
        ActionId.PAGE_UP,
        ActionId.FIRST,
        ActionId.LAST,
        ActionId.NEXT_PANE,
        ActionId.PREVIOUS_PANE,
        ActionId.OPEN,
        ActionId.BACK,
    ),
}


def grouped(actions: Sequence[Action[Any]]) -> dict[MessageKey, list[Action[Any]]]:
    """By the catalogue key of each group's heading. What no group names comes last."""
    left = {action.id: action for action in actions}
    groups = {heading: [left.pop(member) for member in members] for heading, members in _GROUPS.items()}
    return {**groups, MessageKey("keys.group_other"): [*left.values()]}


async def show_desk_help(desk: DeskScreen) -> None:
    await open_help(desk, t("dialog.help"), partial(_desk_help, desk))


def _desk_help(desk: DeskScreen, width: int) -> Iterator[StyledLine]:
    for heading, members in grouped(desk.desk_actions).items():
        yield _heading(heading, width)
        yield from key_lines(desk, members, width)
    yield _heading("keys.group_badges", width)
    badges = [(*flag_badge(kind), kind.row.about.text()) for kind in FlagKind]
    for word, roles, about in [*badges, ("*", "success bold", t("badge.about_mark"))]:
        lead = [(f" {padded(word, badge_width() + 1)}", roles)]
        yield from wrap([(about, "")], width - 1, lead)


def _heading(name: MessageKey, width: int) -> StyledLine:
    return spread([(f" {t(name)}", "bold")], [], width, "on-bar")


async def show_desk_palette(desk: DeskScreen) -> None:
    await show_palette(desk, [action for group in grouped(desk.desk_actions).values() for action in group])
