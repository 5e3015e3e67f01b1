"""Taking notes out of Claude Code's memory."""

from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.entries.marking import apply_to_targets
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.targets import target_of
from tasuki.workflows.notes.retire import plan_retire


async def retire(desk: DeskScreen) -> None:
    await apply_to_targets(desk, plan_retire)


async def retire_target(screen: ActionScreen) -> None:
    target = target_of(screen)
    await target.apply(lambda draft: plan_retire(draft, [target.entry.ref]))
