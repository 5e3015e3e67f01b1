"""The desk's keys by purpose, as the help and the palette list them."""

from collections.abc import Sequence
from typing import Any

from tasuki.ui.actions import Action

_GROUPS = {
    "entry": "done reopen promote compact viewer.open add edit snooze copy pick restore undo redo",
    "case": "ledger.start ledger.next ledger.gate ledger.resume",
    "day": "triage.open review.open",
    "view": "desk lessons.open handoff.view library.open concepts.open brief.view search everything "
    "workspace notices",
    "move": "down up page_down page_up first last next_pane previous_pane open back",
}


def grouped(actions: Sequence[Action[Any]]) -> dict[str, list[Action[Any]]]:
    """By the catalogue key of each group's heading. What no group names comes last."""
    left = {action.name: action for action in actions}
    groups = {group: [left.pop(name) for name in names.split()] for group, names in _GROUPS.items()}
    return {
        f"keys.group_{group}": members for group, members in {**groups, "other": [*left.values()]}.items()
    }
