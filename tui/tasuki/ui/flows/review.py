"""Opening the review, and the fixes of its rows that are about no entry."""

from tasuki.markdown.entry import Entry
from tasuki.store.reading import read_files
from tasuki.store.transactions import NO_CHANGE
from tasuki.ui.flows.compacting import ask_compact
from tasuki.ui.flows.handing_over import edit_entry, edit_file
from tasuki.ui.flows.source import open_source
from tasuki.ui.review.keys import review_actions
from tasuki.ui.review.screen import ReviewScreen
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.entries.compact import compactable


async def show(screen: ActionScreen) -> None:
    await screen.tasuki.open(ReviewScreen(review_actions()))


async def edit(screen: ReviewScreen) -> None:
    row = screen.row()
    if row.entry:
        await edit_entry(screen, row.entry)
    elif row.path:
        await edit_file(screen, row.path, row.line or 1)
    screen.after(row)(NO_CHANGE)


async def source(screen: ReviewScreen) -> None:
    target = screen.target()
    await open_source(screen, target.entry, target.workspace)


async def compact(screen: ReviewScreen) -> None:
    row = screen.row()
    workspace = row.workspace

    def choose() -> list[Entry]:
        documents = read_files(workspace, workspace.live_files()).documents
        return compactable(workspace, documents, named=bool(workspace.named))

    await ask_compact(screen, choose, screen.after(row), workspace)
