"""The desk's help and palette, which list its keys by purpose."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tasuki.base.messages import MessageKey, t
from tasuki.concepts.records import uses_concepts
from tasuki.flags.badges import Badge
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.drawing.entries import BADGE_ROLES
from tasuki.ui.drawing.lines import StyledLine, padded, spread, wrap
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.help import KEY_COLUMN, key_lines, open_help, show_palette

_GROUPS = {
    MessageKey("keys.group_start"): (
        ActionId.TRIAGE_OPEN,
        ActionId.DONE,
        ActionId.SNOOZE,
        ActionId.UNDO,
        ActionId.CHANGES_OPEN,
        ActionId.REVIEW_OPEN,
        ActionId.PALETTE,
        ActionId.QUIT,
    ),
    MessageKey("keys.group_view"): (
        ActionId.DESK,
        ActionId.LESSONS_OPEN,
        ActionId.HANDOFF_VIEW,
        ActionId.LIBRARY_OPEN,
        ActionId.CONCEPTS_OPEN,
        ActionId.WORKSPACE,
        ActionId.NOTICES,
    ),
    MessageKey("keys.group_close"): (
        ActionId.EVIDENCE_OPEN,
        ActionId.DONE_WHY,
        ActionId.EVIDENCE_TWIN,
        ActionId.PROMOTE,
        ActionId.COMPACT,
        ActionId.PICK,
    ),
    MessageKey("keys.group_entry"): (
        ActionId.ADD,
        ActionId.SET_NEXT,
        ActionId.SET_LINE,
        ActionId.MOVE_DEADLINE,
        ActionId.EDIT,
        ActionId.REOPEN,
        ActionId.RESTORE,
        ActionId.CHANGES_REVERT,
        ActionId.RESCUE,
        ActionId.RETIRE,
        ActionId.REDO,
    ),
    MessageKey("keys.group_case"): (
        ActionId.LEDGER_START,
        ActionId.LEDGER_NEXT,
        ActionId.LEDGER_GATE,
        ActionId.LEDGER_RESUME,
    ),
    MessageKey("keys.group_agent"): (
        ActionId.VIEWER_OPEN,
        ActionId.SESSIONS_HAND,
        ActionId.COPY,
        ActionId.SESSIONS_OPEN,
        ActionId.BRIEF_VIEW,
    ),
    MessageKey("keys.group_list"): (
        ActionId.SEARCH,
        ActionId.FILTER,
        ActionId.ORDER,
        ActionId.EVERYTHING,
        ActionId.UNFOLD,
        ActionId.FOLD,
        ActionId.IS_WORK,
        ActionId.IS_NO_WORK,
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
    """The first page is enough to begin with: a few keys, and the badges."""
    for heading, members in grouped(desk.desk_actions).items():
        yield _heading(heading, width)
        yield from key_lines(desk, members, width)
        if heading == "keys.group_start":
            yield from _badge_lines(width)


def _badge_lines(width: int) -> Iterator[StyledLine]:
    yield _heading("keys.group_badges", width)
    rows = [(badge.word, BADGE_ROLES[badge], t(badge.about_key)) for badge in Badge]
    rows += [
        (t("badge.kind_task"), "muted", t("badge.about_kind")),
        ("*", "accent bold", t("badge.about_mark")),
    ]
    for word, roles, about in rows:
        yield from wrap([(about, "")], width - 1, [(f" {padded(word, KEY_COLUMN)} ", roles)])


def _heading(name: MessageKey, width: int) -> StyledLine:
    return spread([(f" {t(name)}", "bold")], [], width, "on-bar")


async def show_desk_palette(desk: DeskScreen) -> None:
    actions = [action for group in grouped(desk.desk_actions).values() for action in group]
    unused = None if uses_concepts(desk.tasuki.workspace) else ActionId.CONCEPTS_OPEN
    await show_palette(desk, [action for action in actions if action.id is not unused])
