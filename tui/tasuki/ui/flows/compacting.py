"""Compact and restore."""

import asyncio
from collections.abc import Callable
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Page, confirming
from tasuki.ui.dialogs.preview import preview_of
from tasuki.ui.flows.committing import Then, apply
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.entries.compact import compactable, plan_compact, plan_restore


async def compact(desk: DeskScreen) -> None:
    workspace, board = desk.tasuki.workspace, desk.tasuki.board
    documents = board.live.documents
    picked, current = set(desk.picked()), desk.entry

    def choose() -> list[Entry]:
        if picked:
            return [entry for entry in compactable(workspace, documents, named=True) if entry in picked]
        # Once the home formats are clean, the file under the cursor counts as named.
        here = (document for document in documents if current is None or document.path == current.page.path)
        entries = compactable(workspace, documents, named=bool(workspace.named))
        return entries or compactable(workspace, here, named=True)

    await ask_compact(desk, choose, lambda _: desk.unpick(), workspace)


async def ask_compact(
    screen: ActionScreen, choose: Callable[[], list[Entry]], then: Then, workspace: Workspace
) -> None:
    refs = await asyncio.to_thread(lambda: [entry.ref for entry in choose()])
    if not refs:
        raise Refusal("entry.nothing_to_compact")
    planner = partial(plan_compact, refs=refs)
    preview = await preview_of(workspace, planner)
    accept = confirming("keys.apply", lambda page: apply(screen, planner, page, then, workspace))
    await screen.tasuki.open(Page(t("dialog.compact", count=len(refs)), preview, accept))


async def restore(desk: DeskScreen) -> None:
    ref = desk.current().ref
    await apply(desk, lambda draft: plan_restore(draft, ref), then=lambda plan: desk.reveal(plan.summary.ids))
