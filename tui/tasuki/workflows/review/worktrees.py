"""The review's checks of the repository's other worktrees."""

from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.markdown.status import OPEN
from tasuki.workflows.rescue import stray_files
from tasuki.workflows.review.rows import ReviewRow, RowKind, WorkspaceDay

STRAY = RowKind("stray_copy", "worktrees.review_stray", "worktrees.badge_stray", 43)
ELSEWHERE = RowKind("worktree", "worktrees.heading", "worktrees.badge", 72, blocks=False)


def worktree_work(day: WorkspaceDay) -> Iterator[ReviewRow]:
    workspace = day.workspace
    for stray in stray_files(workspace):
        if day.is_first_at("stray", stray.path):
            title, titles = f"{stray.name} @{stray.label}", tuple(entry.title for entry in stray.entries)
            row = ReviewRow(STRAY, workspace, title, t("worktrees.why_stray"), path=stray.path, items=titles)
            yield row._replace(fixes=("rescue", "edit"), facts=titles or ("",))
    for entry in day.others.entries:
        if entry.status == OPEN and entry.page.worktree and not entry.page.worktree.is_stray:
            yield ReviewRow(ELSEWHERE, workspace, entry.title, entry=entry)
