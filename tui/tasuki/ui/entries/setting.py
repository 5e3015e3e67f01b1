"""The keys that rewrite one line of an entry: its next action, another field, or a checkbox."""

from datetime import date
from functools import partial

from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.base.text import one_line
from tasuki.desk_state.drafts import TextDraft
from tasuki.ledger.plans import running_case
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import entry_language
from tasuki.markdown.projects import title_without_project
from tasuki.markdown.status import DONE
from tasuki.memory.kinds import KINDS, kind_name
from tasuki.ui.entries.days import day_picker
from tasuki.ui.widgets.form import Question
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.entry_dialogs import EntryForm, EntryMenu, MenuAnswer
from tasuki.ui.writing.targets import EntryTarget, target_of
from tasuki.workflows.entries.marking import day_named, plan_done, plan_reopen
from tasuki.workflows.entries.setting import (
    Settable,
    boxes_in,
    editable,
    name_of,
    plan_set,
    present_value,
    settable_in,
)

_MENU_ORDER: tuple[Settable, ...] = ("next", "due", "title", "kind", "promote-to", "background")


async def set_next(screen: ActionScreen) -> None:
    await _ask(target_of(screen), "next")


async def choose_line(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.require(editable)
    entry = target.entry
    choices = [
        Choice[MenuAnswer](
            partial(_ask, target, part),
            f"{name_of(part, entry)}: {one_line(present_value(entry, part)[:200])}",
        )
        for part in _MENU_ORDER
        if part in settable_in(entry)
    ]
    choices += [
        Choice[MenuAnswer](partial(_tick, target, box), f"[{'x' if box.status == DONE else ' '}] {box.title}")
        for box in boxes_in(target.workspace.document_of(entry.page), entry)
    ]
    await screen.tasuki.open(EntryMenu(t("setting.ask_line", title=title_without_project(entry)), choices))


async def _ask(target: EntryTarget, part: Settable) -> None:
    if part == "due":
        return await _ask_deadline(target)
    await target.require(running_case if target.entry.is_case else editable)
    entry, name = target.entry, name_of(part, target.entry)
    present = present_value(entry, part)
    # A text box would flatten a list, and show a secret.
    own = [present] if present and safe(one_line(present)) == present else []
    if part in ("title", "background"):
        question = Question(name, "".join(own))
    else:
        kinds = [kind_name(kind, entry_language(entry)) for kind in KINDS] if part == "kind" else []
        hint = t("setting.hint_kinds") if kinds else t("ledger.hint_recall") if own else ""
        question = Question(name, "", hint, kinds or own)
    form = EntryForm(
        t("setting.ask_line", title=title_without_project(entry)),
        target if part == "next" else target.staying(),
        question,
        lambda draft, ref, value: plan_set(draft, ref, part, value),
        lambda now: {
            t("setting.now"): "" if present_value(now, part) == question.value else present_value(now, part)
        },
        f"set {part}",
    )
    return await target.screen.tasuki.open(form)


async def _ask_deadline(target: EntryTarget) -> None:
    entry, present = target.entry, present_value(target.entry, "due")

    async def move(day: date | None) -> None:
        await target.apply(lambda draft: plan_set(draft, entry.ref, "due", str(day or "none")), picker)

    heading = t(
        "setting.ask_deadline", day=present or t("setting.no_deadline"), title=title_without_project(entry)
    )
    more = [Choice[date | None](None, t("setting.remove_deadline"))] if present else []
    picker = day_picker(heading, move, day_named, TextDraft(target.workspace.root, "due", entry.id), more)
    await target.screen.tasuki.open(picker)


async def _tick(target: EntryTarget, box: Entry) -> None:
    plan = plan_reopen if box.status == DONE else plan_done
    await target.staying().apply(lambda draft: plan(draft, [box.ref]))
