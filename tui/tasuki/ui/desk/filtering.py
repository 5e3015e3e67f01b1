"""The keys that narrow the desk's lists and change their order."""

import asyncio

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.filters import filter_name, next_filters
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.workflows.entries.filtering import EVERYTHING, EntryFilter


async def choose_filter(desk: DeskScreen) -> None:
    only = desk.only
    found = await asyncio.to_thread(next_filters, desk.tasuki.snapshot, only)
    choices = [_choice(only, one, count) for one, count in found]
    if only.is_on:
        choices.append(Choice(EVERYTHING, t("projects.everything"), badge=("", "")))
    if not choices:
        raise Refusal("projects.nothing_to_filter")
    heading = t("projects.ask_more", filter=filter_name(only)) if only.is_on else t("projects.ask")
    await desk.tasuki.open(Picker(heading, choices, desk.narrow, t("projects.ask_hint")))


def _choice(only: EntryFilter, new: EntryFilter, count: int) -> Choice[EntryFilter]:
    if new.project != only.project:
        label, part = t("projects.by_project"), EntryFilter(project=new.project)
    elif new.badge is not only.badge:
        label, part = t("projects.by_flag"), EntryFilter(badge=new.badge)
    else:
        label, part = t("projects.by_kind"), EntryFilter(kind=new.kind)
    return Choice(new, filter_name(part), badge=(label, "muted"), total=count)


async def toggle_order(desk: DeskScreen) -> None:
    desk.by_urgency = not desk.by_urgency
    await desk.narrow(desk.only)
    desk.say(t("projects.by_urgency" if desk.by_urgency else "projects.as_written"))
