"""Compact and restore."""

import asyncio
from collections.abc import Callable
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.compaction import entries_to_compact
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.widgets.dialog import TextDialog, confirming
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply
from tasuki.ui.writing.preview import preview_of
from tasuki.workflows.entries.compact import plan_compact, plan_restore


async def compact(desk: DeskScreen) -> None:
    workspace, documents = desk.tasuki.workspace, desk.tasuki.snapshot.live.documents
    choose = partial(entries_to_compact, workspace, documents, set(desk.picked()), desk.entry)
    await ask_compact(desk, choose, lambda _: desk.unpick(), workspace)


async def ask_compact(
    screen: ActionScreen, choose: Callable[[], list[Entry]], then: AfterWrite, workspace: Workspace
) -> None:
    refs = await asyncio.to_thread(lambda: [entry.ref for entry in choose()])
    if not refs:
        raise Refusal("entry.nothing_to_compact")
    planner = partial(plan_compact, refs=refs)
    preview = await preview_of(workspace, planner)
    accept = confirming(ActionId.APPLY, lambda page: apply(screen, planner, page, then, workspace))
    await screen.tasuki.open(TextDialog(t("dialog.compact", count=len(refs)), preview, accept))


async def restore(desk: DeskScreen) -> None:
    ref = desk.current().ref
    await apply(desk, lambda draft: plan_restore(draft, ref), then=desk.reveal_change)
