"""A person's keys on a proposed concept in the review."""

from functools import partial

from tasuki.base.errors import Refusal
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import Concept
from tasuki.ui.flows.committing import apply
from tasuki.ui.review.screen import ReviewScreen
from tasuki.ui.shelves.view import open_origin


async def approve(screen: ReviewScreen) -> None:
    await _decide(screen, approve=True)


async def reject(screen: ReviewScreen) -> None:
    await _decide(screen, approve=False)


async def _decide(screen: ReviewScreen, *, approve: bool) -> None:
    row = screen.row()
    assert isinstance(row.subject, Concept)
    planner = partial(plan_verdict, seen=row.subject, approve=approve)
    try:
        await apply(screen, planner, then=screen.after(row), workspace=row.workspace)
    except Refusal:
        screen.files_changed()
        raise


async def source(screen: ReviewScreen) -> None:
    row = screen.row()
    assert row.path
    await open_origin(screen, row.workspace, row.path)
