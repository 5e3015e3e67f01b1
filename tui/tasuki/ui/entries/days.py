"""Asking for a day."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date, timedelta
from typing import TypeVar

from tasuki.base import clock
from tasuki.base.clock import weekday_name
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker

Other = TypeVar("Other")


def day_picker(
    heading: str,
    choose: Callable[[date | Other], Awaitable[object]],
    read_day: Callable[[str], date],
    draft: TextDraft,
    others: Sequence[Choice[date | Other]] = (),
) -> Picker[date | Other]:
    def choice(label: str, day: date) -> Choice[date | Other]:
        return Choice(day, label, f"{day} {weekday_name(day, short=True)}")

    def typed(text: str) -> Choice[date | Other] | None:
        try:
            return choice(text, read_day(text))
        except Refusal:
            return None

    today = clock.today()
    spans = {
        t("dialog.tomorrow"): 1,
        t("dialog.next_monday"): 7 - today.weekday(),
        t("dialog.in_a_week"): 7,
        t("dialog.in_two_weeks"): 14,
        t("dialog.in_a_month"): 30,
    }
    choices = [*(choice(name, today + timedelta(days=days)) for name, days in spans.items()), *others]
    return Picker(heading, choices, choose, t("dialog.snooze_hint"), typed, invented_first=True, draft=draft)
