"""Done, reopen and snooze."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.schedule import deadline_of
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.following import follow
from tasuki.store.plan import Draft, Summary
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.entries.days import day_picker
from tasuki.ui.widgets.dialog import Dialog
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import apply
from tasuki.ui.writing.preview import preview_of
from tasuki.ui.writing.targets import EntryTarget, target_of
from tasuki.workflows.entries.marking import plan_done, plan_reopen, plan_snooze, snooze_day


def seen_targets(desk: DeskScreen, fits: Callable[[Entry], bool] = bool) -> list[Entry]:
    """The targets that fit, or all if none does, for the planner to refuse. Refuses if they just changed."""
    entries = desk.targets()
    if desk.pane.cursor.stale_keys.consume():
        raise Refusal("entry.changed", title=desk.current().title)
    return list(filter(fits, entries)) or entries


async def apply_to_targets(
    desk: DeskScreen, plan: Callable[[Draft, list[Ref]], Summary], fits: Callable[[Entry], bool] = bool
) -> None:
    """Run a planner on the picked entries or the current one, for a key that asks no question."""
    refs = [entry.ref for entry in seen_targets(desk, fits)]
    await apply(desk, lambda draft: plan(draft, refs), then=lambda _: desk.unpick())


async def done(desk: DeskScreen) -> None:
    await apply_to_targets(desk, plan_done, lambda entry: entry.status == OPEN or entry.is_plain_item)


async def reopen(desk: DeskScreen) -> None:
    await apply_to_targets(desk, plan_reopen, lambda entry: entry.status == DONE)


async def snooze(desk: DeskScreen) -> None:
    entries = desk.targets()
    await _ask_snooze(EntryTarget(desk, desk.tasuki.workspace, entries[0], lambda _: desk.unpick()), entries)


async def finish_target(screen: ActionScreen) -> None:
    from tasuki.workflows.entries.relatives import ending_on  # Late: `d` on the desk needs none of it.

    target = target_of(screen)
    await target.apply(lambda draft: plan_done(draft, [target.entry.ref], ending_on(target.evidence)))


async def snooze_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await _ask_snooze(target, [target.entry])


async def snooze_a_week(screen: ActionScreen) -> None:
    target = target_of(screen)
    await _snooze(target, [target.entry], clock.today() + timedelta(days=7))


async def _ask_snooze(target: EntryTarget, entries: Sequence[Entry]) -> None:
    refs = [entry.ref for entry in entries]
    # Say so now if it cannot be done, not after the question.
    await preview_of(target.workspace, lambda draft: plan_snooze(draft, refs, clock.today()))

    async def until(day: date) -> None:
        await _snooze(target, entries, day, picker)

    heading = t("dialog.snooze", title=entries[0].title if len(entries) == 1 else len(entries))
    kept = TextDraft(target.workspace.root, "snooze", " ".join(entry.id for entry in entries))
    picker: Picker[date] = day_picker(heading, until, snooze_day, kept)
    await target.screen.tasuki.open(picker)


async def _snooze(
    target: EntryTarget, entries: Sequence[Entry], day: date, closing: Dialog | None = None
) -> None:
    await target.apply(lambda draft: plan_snooze(draft, [entry.ref for entry in entries], day), closing)
    if late := [entry for entry in entries if (deadline_of(entry) or day) < day]:
        target.screen.deadline_offer = partial(_move_deadlines, target, late, day)


async def move_deadline(screen: ActionScreen) -> None:
    if not (offer := screen.deadline_offer):
        raise Refusal("setting.nothing_snoozed")
    await offer()
    screen.deadline_offer = None


async def _move_deadlines(target: EntryTarget, entries: Sequence[Entry], day: date) -> None:
    from tasuki.workflows.entries.setting import plan_deadlines  # Late: `d` needs none of it.

    def plan(draft: Draft) -> Summary:
        now = [follow(draft.read(entry.page.path), entry) or entry for entry in entries]
        return plan_deadlines(draft, [entry.ref for entry in now], day)

    await target.staying().apply(plan)
