"""The review's keys."""

import asyncio
from collections.abc import Callable
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.store.changes.hunks import Conflict
from tasuki.store.plan import Plan
from tasuki.store.transactions import CannotReverse, take_back
from tasuki.ui.desk.screen import desk_of
from tasuki.ui.drawing.lines import safe_line
from tasuki.ui.entries.marking import move_deadline
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.review.choosing import StepChooser
from tasuki.ui.review.fixes import FIXES, fixes_of
from tasuki.ui.review.screen import ReviewScreen, UndoStep
from tasuki.ui.transcript.opening import open_source
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import apply
from tasuki.ui.writing.preview import preview_of
from tasuki.workflows.review.first_steps import FirstStep
from tasuki.workflows.review.model import Review, review, save_acknowledged
from tasuki.workflows.review.rows import ReviewRow


async def show_review(screen: ActionScreen) -> None:
    await screen.tasuki.open(ReviewScreen(review_actions()))


def review_actions() -> list[Action[ReviewScreen]]:
    return [
        Action(ActionId.MOVE_DEADLINE, "m", move_deadline, lambda screen: screen.deadline_offer),
        *map(_for_its_rows, dict.fromkeys(FIXES.values())),
        Action(ActionId.REVIEW_ACKNOWLEDGE, "x space", _acknowledge, _on_row(lambda row: row.is_open)),
        Action(ActionId.REVIEW_WITHDRAW, "x space", _acknowledge, _on_row(lambda row: row.acknowledged)),
        Action(ActionId.REVIEW_JUMP, "enter", _jump, _on_row(lambda row: row.entry)),
        Action(ActionId.REVIEW_UNFOLD, "enter", _unfold, lambda screen: screen.item == "changes"),
        Action(ActionId.REVIEW_WRITE, "enter", _write, lambda screen: screen.item == "steps"),
        Action(ActionId.REVIEW_WRITE, "w", _write, lambda screen: screen.item not in ("steps", None)),
        Action(ActionId.REVIEW_CHOOSE, "s", _choose_steps, lambda screen: screen.item == "steps"),
        Action(ActionId.UNDO, "u", _undo, lambda screen: screen.undo_steps),
        Action(ActionId.VIEWER_OPEN, "o", _open_source),
        Action(ActionId.REVIEW_AGAIN, "R", ReviewScreen.files_changed, _on_row(lambda row: not row.entry)),
    ]


def _on_row(fits: Callable[[ReviewRow], object]) -> Callable[[ReviewScreen], object]:
    return lambda screen: isinstance(screen.item, ReviewRow) and fits(screen.item)


def _for_its_rows(fix: Action[ReviewScreen]) -> Action[ReviewScreen]:
    fits = _on_row(lambda row: fix in fixes_of(row))

    def run(screen: ReviewScreen) -> object:
        row = screen.item
        if isinstance(row, ReviewRow) and not (row.kind.blocks or fixes_of(row)):
            raise Refusal("review.only_informs")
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
    screen.undo_steps.append(UndoStep(before, row.key, row.workspace, None, row))
    show = screen.advance if row.is_open else screen.present
    show(before.acknowledging([row], on=row.is_open))
    if screen.review.is_clear:
        screen.files_changed()  # git may have changed since the last check, and no watcher says so.


async def _jump(screen: ReviewScreen) -> None:
    app, desk, target = screen.tasuki, desk_of(screen), screen.target()
    await screen.close()
    if target.workspace is not app.workspace:
        await app.switch_to(target.workspace)
    if not desk.reveal([target.entry.id]):
        # It is done or archived, or a search hides it. A search for its title lists it in any case.
        await desk.open_search(safe_line(target.entry.title))
        await app.reload()
        desk.show_snapshot(())
        desk.reveal([target.entry.id])


def _unfold(screen: ReviewScreen) -> None:
    screen.is_unfolded = not screen.is_unfolded
    screen.present(screen.review)


async def _fresh_steps(screen: ReviewScreen) -> Review:
    """The rows on the screen may be a moment behind the last fix, and the first steps need no check."""
    return await asyncio.to_thread(review, screen.review.workspaces, ())


async def _choose_steps(screen: ReviewScreen) -> None:
    def chosen(steps: list[FirstStep]) -> None:
        screen.present(screen.review._replace(first_steps=steps), "steps")

    result = await _fresh_steps(screen)
    await screen.tasuki.open(StepChooser(result, chosen))


async def _write(screen: ReviewScreen) -> None:
    result = await _fresh_steps(screen)
    workspace = result.workspaces.all[0]

    def written(plan: Plan) -> None:
        screen.undo_steps.append(UndoStep(screen.review, "steps", workspace, plan))

    preview = await preview_of(workspace, result.plan_note)
    if not any(True for _ in preview(screen.bar_width)):
        return screen.say(t("review.up_to_date"), "success")
    accept = confirming(
        ActionId.APPLY, lambda page: apply(screen, result.plan_note, page, written, workspace)
    )
    return await screen.tasuki.open(TextDialog(t("review.ask_write"), preview, accept))


async def _undo(screen: ReviewScreen) -> None:
    if not screen.undo_steps:
        raise Refusal("review.nothing_to_undo")
    screen.tasuki.refuse_single_click()
    step = screen.undo_steps[-1]
    if step.row:
        save_acknowledged([step.row], on=step.row.acknowledged)
    elif step.plan:
        try:
            app = screen.tasuki
            await app.write(partial(take_back, step.workspace, step.plan))
        except (Conflict, CannotReverse):
            screen.undo_steps.pop()  # It must not bar the way to the ones before it.
            raise
        screen.say(t("did.undo", what=step.plan.summary.describe()), "success")
    screen.undo_steps.pop()
    screen.present(step.before, step.place)
    screen.files_changed()


async def _open_source(screen: ReviewScreen) -> None:
    target = screen.target()
    await open_source(screen, target.entry, target.workspace)
