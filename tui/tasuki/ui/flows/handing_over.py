"""Handing an entry to the editor or, as a prompt, to the clipboard."""

from pathlib import Path

from tasuki.markdown.entry import Entry
from tasuki.store.transactions import NO_CHANGE
from tasuki.system.editor import editor_command
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.flows.committing import go_on
from tasuki.ui.flows.targets import target_of
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.handoff.prompts import as_prompt


async def edit_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await edit_entry(screen, target.entry)
    await go_on(target.then, NO_CHANGE)


async def edit_entry(screen: ActionScreen, entry: Entry) -> None:
    await screen.tasuki.reload()  # The line number must be the present one.
    entry = screen.tasuki.board.follow(entry) or entry
    await edit_file(screen, entry.page.path, entry.line)
    if edited := screen.tasuki.board.follow(entry):
        screen.tasuki.unseen.see(edited)


async def edit_file(screen: ActionScreen, path: Path, line: int) -> None:
    await screen.tasuki.hand_over(editor_command(path, line))


async def copy(desk: DeskScreen) -> None:
    await desk.copy_text(as_prompt(desk.targets()))
    desk.unpick()
