"""Handing an entry to the editor or, as a prompt, to the clipboard."""

import asyncio

from tasuki.base.secrets import find_secrets
from tasuki.markdown.entry import Entry
from tasuki.store.following import reread
from tasuki.store.transactions import NO_CHANGE
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import run_after
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.handoff.prompts import as_prompt


async def edit_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await edit_entry(screen, target.entry)
    now = await asyncio.to_thread(reread, target.workspace, target.entry)
    is_undecided = now and (now.text.rstrip() == target.entry.text.rstrip() or find_secrets(now.text))
    await run_after((target.staying() if is_undecided else target).then, NO_CHANGE)


async def edit_entry(screen: ActionScreen, entry: Entry) -> None:
    await screen.tasuki.reload()  # The line number must be the present one.
    entry = screen.tasuki.snapshot.follow(entry) or entry
    await screen.tasuki.edit_file(entry.page.path, entry.line)
    if edited := screen.tasuki.snapshot.follow(entry):
        screen.tasuki.changes.see(edited)


async def copy(desk: DeskScreen) -> None:
    await desk.copy_text(as_prompt(desk.targets()))
    desk.unpick()
