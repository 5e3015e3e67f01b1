"""A plan as the person sees it before applying it."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import StringIO
from itertools import chain

from tasuki.base.messages import t
from tasuki.store.changes.diff import diff_of
from tasuki.store.plan import Plan, Planner, make_plan
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import LeadsOutside
from tasuki.ui.drawing.lines import (
    ELLIPSIS,
    StyledLine,
    diff_line,
    paragraphs,
    path_tail,
    safe_text,
    spread,
    width_of,
    wrap,
)
from tasuki.ui.widgets.canvas import Painter

_SIDES = {" ": 2, "+": 1, "-": 1}
"""On how many sides of the diff a line counts, by its first character."""


async def preview_of(
    workspace: Workspace, planner: Planner, brief: Callable[[Plan, int], Iterable[StyledLine]] | None = None
) -> Painter:
    """The plan's notes, then its diff or a `brief` of it. Raises the Refusal that committing would."""
    try:
        plan = await asyncio.to_thread(make_plan, workspace, planner)
    except LeadsOutside as refusal:
        return partial(paragraphs, t("dialog.will_ask", target=refusal.target), roles="warning")
    if brief:
        return lambda width: chain(_note_lines(plan, width), brief(plan, width))
    diff = await asyncio.to_thread(diff_of, workspace, plan)
    return lambda width: chain(_note_lines(plan, width), _diff_lines(diff, width))


def _note_lines(plan: Plan, width: int) -> Iterator[StyledLine]:
    for note in plan.summary.notes:
        yield from wrap([(safe_text(note), "warning")], width - 1, [(" ! ", "warning bold")])


def _diff_lines(diff: str, width: int) -> Iterator[StyledLine]:
    lines = (safe_text(line.removesuffix("\n")) for line in StringIO(diff, newline="\n"))
    left = 0
    for line in lines:
        if left:
            left -= _SIDES.get(line[:1], 0)
            if line[:1] != "\\":
                yield from diff_line(line, width)
        elif line.startswith("--- "):
            name = next(lines).removeprefix("+++ ").removeprefix("b/")
            right = [(f"{t('dialog.new_file')} ", "success")] if line == "--- /dev/null" else []
            yield spread(
                [(f" {path_tail(name, width - width_of(right) - 2)}", "bold")], right, width, "on-bar"
            )
        elif line.startswith("@@"):
            if line.split()[1] != "-0,0":
                yield [(f"  {ELLIPSIS}", "muted")]
            left = sum(int(side.partition(",")[2] or 1) for side in line.split()[1:3])
