"""Compact and restore."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.compaction import entries_to_compact
from tasuki.markdown.entry import Entry
from tasuki.store.plan import Plan
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.drawing.lines import StyledLine, path_tail, safe_line, spread
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.workflows.entries.compact import completed_on, plan_compact, plan_restore


async def compact(desk: DeskScreen) -> None:
    workspace, documents = desk.tasuki.workspace, desk.tasuki.snapshot.live.documents
    choose = partial(entries_to_compact, workspace, documents, set(desk.picked()), desk.entry)
    await ask_compact(desk, choose, lambda _: desk.unpick(), workspace)


async def ask_compact(
    screen: ActionScreen, choose: Callable[[], list[Entry]], then: AfterWrite, workspace: Workspace
) -> None:
    entries = await asyncio.to_thread(choose)
    if not entries:
        raise Refusal("entry.nothing_to_compact")
    planner = partial(plan_compact, refs=await asyncio.to_thread(lambda: [entry.ref for entry in entries]))
    titles = await preview_of(workspace, planner, partial(_title_lines, workspace, entries))
    is_diff = False

    async def flip(page: TextDialog) -> None:
        nonlocal is_diff
        page.pager.show(titles if is_diff else await preview_of(workspace, planner))
        is_diff = not is_diff

    actions = [
        confirming(ActionId.APPLY, lambda page: apply(screen, planner, page, then, workspace)),
        Action(ActionId.SHOW_DIFF, "d tab", flip, lambda _: not is_diff),
        Action(ActionId.SHOW_TITLES, "d tab", flip, lambda _: is_diff),
    ]
    await screen.tasuki.open(TextDialog(t("dialog.compact", count=len(entries)), titles, *actions))


def _title_lines(workspace: Workspace, entries: list[Entry], plan: Plan, width: int) -> Iterator[StyledLine]:
    """The files that it writes to, then what moves, with the day that each was finished."""
    moving, sources = set(plan.summary.ids), {entry.page.path for entry in entries}
    for path in (step.change.path for step in plan.steps if step.change.path not in sources):
        yield spread([(f" › {path_tail(workspace.name_of(path), width - 4)}", "bold")], [], width, "on-bar")
    for entry in entries:
        if entry.id in moving:
            yield spread(
                [(f" {safe_line(entry.title)}", "")], [(f"{completed_on(entry):%m-%d} ", "muted")], width
            )


async def restore(desk: DeskScreen) -> None:
    ref = desk.current().ref
    await apply(desk, lambda draft: plan_restore(draft, ref), then=desk.reveal_change)
