"""The key behind each name in `Row.fixes`. The footer offers them in this order."""

from typing import Any

from tasuki.markdown.status import OPEN
from tasuki.ui.actions import Action, flow
from tasuki.workflows.review.rows import ReviewRow

_FINISH: Action[Any] = Action("keys.done", "d", flow("marking.finish_target"))
_GATE: Action[Any] = Action("ledger.key_gate", "g", flow("cases.gate"))

FIXES: dict[str, Action[Any]] = {
    "next": Action("ledger.key_next", "n", flow("cases.next_step")),
    "gate": _GATE,
    "pass": _GATE,
    "reject": _GATE,
    "done": _FINISH,
    "finish": _FINISH,
    "snooze": Action("keys.snooze", "z", flow("marking.snooze_target")),
    "compact": Action("keys.compact", "c", flow("review.compact")),
    "approve": Action("concepts.key_approve", "a", flow("concepts.approve")),
    "decline": Action("concepts.key_reject", "r", flow("concepts.reject")),
    "proposer": Action("lessons.key_source", "o", flow("concepts.source")),
    "edit": Action("keys.edit", "e", flow("review.edit")),
    "promote": Action("keys.promote", "p", flow("promoting.promote_target")),
    "checklist": Action("ledger.key_resume", "r", flow("resuming.show")),
    "wrapup": Action("wrapup.key_resume", "r", flow("running.wrap_up")),
}


def fixes_of(row: ReviewRow) -> set[Action[Any]]:
    """Those that the row names, and those that any open entry has."""
    entry = row.entry
    usual = ["edit", "checklist" if entry.is_case else "promote"] if entry and entry.status == OPEN else []
    return {FIXES[name] for name in (*row.fixes, *usual)}
