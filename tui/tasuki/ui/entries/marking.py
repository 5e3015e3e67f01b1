"""Done, reopen and snooze."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

from tasuki.base import clock
from tasuki.base.clock import weekday_name
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.status import DONE, OPEN, Status
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.entries.marking import plan_done, plan_reopen, plan_snooze, snooze_day


async def done(desk: DeskScreen) -> None:
    await _turn(desk, OPEN, plan_done)


async def reopen(desk: DeskScreen) -> None:
    await _turn(desk, DONE, plan_reopen)


async def _turn(desk: DeskScreen, status: Status, plan: Callable[[Draft, list[Ref]], Summary]) -> None:
    entries = desk.targets()
    if desk.pane.cursor.stale_keys.consume():
        raise Refusal("entry.changed", title=desk.current().title)
    entries = [e for e in entries if e.status == status or (status == OPEN and e.is_plain_item)] or entries
    refs = [entry.ref for entry in entries]
    await apply(desk, lambda draft: plan(draft, refs), then=lambda _: desk.unpick())


async def snooze(desk: DeskScreen) -> None:
    await ask_snooze(desk, desk.targets(), lambda _: desk.unpick())


async def finish_target(screen: ActionScreen) -> None:
    from tasuki.workflows.entries.relatives import ending_on  # Late: `d` on the desk needs none of it.

    target = target_of(screen)
    await target.apply(lambda draft: plan_done(draft, [target.entry.ref], ending_on(target.evidence)))


async def snooze_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await ask_snooze(screen, [target.entry], target.then, target.workspace)


async def snooze_a_week(screen: ActionScreen) -> None:
    target, day = target_of(screen), clock.today() + timedelta(days=7)
    await target.apply(lambda draft: plan_snooze(draft, [target.entry.ref], day))


async def ask_snooze(
    screen: ActionScreen, entries: Sequence[Entry], then: AfterWrite, workspace: Workspace | None = None
) -> None:
    app, refs = screen.tasuki, [entry.ref for entry in entries]
    today = app.snapshot.flag_context.today
    # Say so now if it cannot be done, not after the question.
    await preview_of(workspace or app.workspace, lambda draft: plan_snooze(draft, refs, today))

    def choice(label: str, day: date) -> Choice[date]:
        return Choice(day, label, f"{day} {weekday_name(day, short=True)}")

    def typed(text: str) -> Choice[date] | None:
        try:
            return choice(text, snooze_day(text))
        except Refusal:
            return None

    async def until(day: date) -> None:
        await apply(screen, lambda draft: plan_snooze(draft, refs, day), picker, then, workspace)

    spans = {
        t("dialog.tomorrow"): 1,
        t("dialog.next_monday"): 7 - today.weekday(),
        t("dialog.in_a_week"): 7,
        t("dialog.in_two_weeks"): 14,
        t("dialog.in_a_month"): 30,
    }
    choices = [choice(name, today + timedelta(days=days)) for name, days in spans.items()]
    heading = t("dialog.snooze", title=entries[0].title if len(entries) == 1 else len(entries))
    kept = TextDraft((workspace or app.workspace).root, "snooze", " ".join(entry.id for entry in entries))
    picker = Picker(heading, choices, until, t("dialog.snooze_hint"), typed, invented_first=True, draft=kept)
    await app.open(picker)
