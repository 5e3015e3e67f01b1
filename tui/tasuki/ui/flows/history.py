"""Undo and redo."""

from functools import partial

from tasuki.base.messages import t
from tasuki.store.transactions import CannotReverse, reverse, skip
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Page, confirming
from tasuki.ui.flows.committing import Then, carry_out
from tasuki.ui.lines import paragraphs
from tasuki.ui.screen import ActionScreen


async def undo(desk: DeskScreen) -> None:
    await undo_last(desk, lambda plan: desk.reveal(plan.summary.ids))


async def undo_last(screen: ActionScreen, then: Then) -> None:
    app = screen.tasuki
    try:
        await carry_out(screen, partial(reverse, app.workspace, "undo"), "did.undo", None, then)
    except CannotReverse as refusal:
        text = partial(paragraphs, f"{refusal}\n{t('dialog.skip')}")
        accept = confirming(
            "keys.skip", lambda page: carry_out(screen, partial(skip, app.workspace), "did.skip", page, None)
        )
        await app.open(Page(t("dialog.cannot_undo"), text, accept, short=True))


async def redo(desk: DeskScreen) -> None:
    change = partial(reverse, desk.tasuki.workspace, "redo")
    await carry_out(desk, change, "did.redo", None, lambda plan: desk.reveal(plan.summary.ids))
