"""Undo and redo."""

from functools import partial

from tasuki.base.messages import t
from tasuki.store.transactions import CannotReverse, reverse, skip
from tasuki.ui.drawing.lines import paragraphs
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, run_change


async def undo(screen: ActionScreen, then: AfterWrite) -> None:
    app = screen.tasuki
    try:
        await run_change(screen, partial(reverse, app.workspace, "undo"), "did.undo", None, then)
    except CannotReverse as refusal:
        text = partial(paragraphs, f"{refusal}\n{t('dialog.skip')}")
        accept = confirming(
            ActionId.SKIP,
            lambda page: run_change(screen, partial(skip, app.workspace), "did.skip", page, None),
        )
        await app.open(TextDialog(t("dialog.cannot_undo"), text, accept, short=True))


async def redo(screen: ActionScreen, then: AfterWrite) -> None:
    await run_change(screen, partial(reverse, screen.tasuki.workspace, "redo"), "did.redo", None, then)
