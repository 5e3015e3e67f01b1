"""Compact and restore."""

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.markdown.entry import Entry
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Page, confirming
from tasuki.ui.dialogs.preview import preview_of
from tasuki.ui.flows.committing import Then, apply
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.compact import compactable, plan_compact, plan_restore


async def compact(desk: DeskScreen) -> None:
    workspace, board = desk.tasuki.workspace, desk.tasuki.board
    documents = board.live.documents
    if picked := set(desk.picked()):
        entries = [entry for entry in compactable(workspace, documents, named=True) if entry in picked]
    else:
        # Once the home formats are clean, the file under the cursor counts as named.
        here = [
            document for document in documents if desk.entry is None or document.path == desk.entry.page.path
        ]
        entries = compactable(workspace, documents, named=bool(workspace.named))
        entries = entries or compactable(workspace, here, named=True)
    await ask_compact(desk, entries, lambda _: desk.unpick())


async def ask_compact(
    screen: ActionScreen, entries: list[Entry], then: Then, workspace: Workspace | None = None
) -> None:
    if not entries:
        raise Refusal("entry.nothing_to_compact")
    refs = [entry.ref for entry in entries]

    def planner(draft: Draft) -> Summary:
        return plan_compact(draft, refs)

    preview = await preview_of(workspace or screen.tasuki.workspace, planner)
    accept = confirming("keys.apply", lambda page: apply(screen, planner, page, then, workspace))
    await screen.tasuki.open(Page(t("dialog.compact", count=len(refs)), preview, accept))


async def restore(desk: DeskScreen) -> None:
    ref = desk.current().ref
    await apply(desk, lambda draft: plan_restore(draft, ref), then=lambda plan: desk.reveal(plan.summary.ids))
