"""The review's keys."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.store.changes.hunks import Conflict
from tasuki.store.plan import Plan
from tasuki.store.transactions import CannotReverse, take_back
from tasuki.ui.actions import Action, flow
from tasuki.ui.dialogs.dialog import Page, confirming
from tasuki.ui.dialogs.preview import preview_of
from tasuki.ui.flows.committing import apply
from tasuki.ui.lines import brief
from tasuki.ui.review.fixes import FIXES, fixes_of
from tasuki.ui.review.screen import Deed, ReviewScreen
from tasuki.workflows.review.model import review, save_acknowledged
from tasuki.workflows.review.rows import ReviewRow


def review_actions() -> list[Action[ReviewScreen]]:
    return [
        *map(_for_its_rows, dict.fromkeys(FIXES.values())),
        Action("review.key_acknowledge", "x space", _acknowledge, _on_row(lambda row: row.is_open)),
        Action("review.key_withdraw", "x space", _acknowledge, _on_row(lambda row: row.acknowledged)),
        Action("review.key_jump", "enter", _jump, _on_row(lambda row: row.entry)),
        Action("review.key_unfold", "enter", _unfold, lambda screen: screen.item == "changes"),
        Action("review.key_write", "enter", _write, lambda screen: screen.item == "steps"),
        Action("review.key_write", "w", _write, lambda screen: screen.item not in ("steps", None)),
        Action("keys.undo", "u", _undo, lambda screen: screen.deeds),
        Action("viewer.open", "o", flow("review.source")),
        Action("review.key_again", "R", ReviewScreen.files_changed, _on_row(lambda row: not row.entry)),
    ]


def _on_row(fits: Callable[[ReviewRow], object]) -> Callable[[ReviewScreen], object]:
    return lambda screen: isinstance(screen.item, ReviewRow) and fits(screen.item)


def _for_its_rows(fix: Action[Any]) -> Action[ReviewScreen]:
    fits = _on_row(lambda row: fix in fixes_of(row))

    def run(screen: ReviewScreen) -> object:
        if not fits(screen):
            raise Refusal("review.not_for_row" if screen.item else "review.wait")
        return fix.run(screen)

    return fix._replace(run=run, offered=fits)


def _acknowledge(screen: ReviewScreen) -> None:
    row, before = screen.row(), screen.review
    if not row.kind.blocks:
        raise Refusal("review.only_informs")
    screen.tasuki.refuse_single_click()
    save_acknowledged([row], on=row.is_open)
    screen.deeds.append(Deed(before, row.key, row.workspace, None, row))
    show = screen.advance if row.is_open else screen.present
    show(before.acknowledging([row], on=row.is_open))
    if screen.review.is_clear:
        screen.files_changed()  # git may have changed since the last check, and no watcher says so.


async def _jump(screen: ReviewScreen) -> None:
    app, target = screen.tasuki, screen.target()
    await screen.close()
    if target.workspace is not app.workspace:
        await app.switch_to(target.workspace)
    if not app.desk.reveal([target.entry.id]):
        # It is done or archived, or a search hides it. A search for its title lists it in any case.
        await app.desk.open_search(brief(target.entry.title))
        await app.reload()
        app.desk.show_board(())
        app.desk.reveal([target.entry.id])


def _unfold(screen: ReviewScreen) -> None:
    screen.is_unfolded = not screen.is_unfolded
    screen.present(screen.review)


async def _write(screen: ReviewScreen) -> None:
    # The rows on the screen may be a moment behind the last fix, and the first steps need no check.
    result = await asyncio.to_thread(review, screen.review.workspaces, ())
    workspace = result.workspaces.all[0]

    def written(plan: Plan) -> None:
        screen.deeds.append(Deed(screen.review, "steps", workspace, plan))

    preview = await preview_of(workspace, result.plan_note)
    if not any(True for _ in preview(screen.bar_width)):
        return screen.say(t("review.up_to_date"), "success")
    accept = confirming("keys.apply", lambda page: apply(screen, result.plan_note, page, written, workspace))
    return await screen.tasuki.open(Page(t("review.ask_write"), preview, accept))


async def _undo(screen: ReviewScreen) -> None:
    if not screen.deeds:
        raise Refusal("review.nothing_to_undo")
    screen.tasuki.refuse_single_click()
    deed = screen.deeds[-1]
    if deed.row:
        save_acknowledged([deed.row], on=deed.row.acknowledged)
    elif deed.plan:
        try:
            app = screen.tasuki
            await app.write(partial(take_back, deed.workspace, deed.plan))
        except (Conflict, CannotReverse):
            screen.deeds.pop()  # It must not bar the way to the ones before it.
            raise
        screen.say(t("did.undo", what=deed.plan.summary.describe()), "success")
    screen.deeds.pop()
    screen.present(deed.before, deed.place)
    screen.files_changed()
