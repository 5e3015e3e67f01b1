"""Saying that a section or a file is open work, or is not."""

from tasuki.markdown.overrides import WHOLE_FILE
from tasuki.ui.desk.moving import keep_unfolded
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.writing.committing import apply
from tasuki.workflows.entries.classifying import heading_of, plan_classify


async def classify(desk: DeskScreen, *, is_work: bool) -> None:
    if group := desk.group:
        path, heading = group.key.path, heading_of(group.section) if group.section else WHOLE_FILE
    else:
        entry = desk.current()
        path, heading = entry.page.path, heading_of(entry)
    keep_unfolded(desk)
    await apply(desk, lambda draft: plan_classify(draft, path, heading, is_work=is_work))
