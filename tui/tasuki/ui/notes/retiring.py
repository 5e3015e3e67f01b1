"""The key that retires notes."""

from tasuki.base.errors import Refusal
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.writing.committing import apply
from tasuki.workflows.notes.retire import plan_retire


async def retire(desk: DeskScreen) -> None:
    refs = [entry.ref for entry in desk.targets()]
    if desk.pane.cursor.stale_keys.consume():
        raise Refusal("entry.changed", title=desk.current().title)
    await apply(desk, lambda draft: plan_retire(draft, refs), then=lambda _: desk.unpick())
