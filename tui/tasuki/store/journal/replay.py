"""Recorded changes against the files as they are now: whether they are there, and what is left to write."""

from collections.abc import Sequence

from tasuki.base.digests import digest
from tasuki.store.atomic.stable_read import BUSY_AFTER
from tasuki.store.changes.hunks import FileChange
from tasuki.store.changes.tracing import ChangeState, Trace
from tasuki.store.plan import PlanStep, rebased
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable


def current_bytes(workspace: Workspace, change: FileChange, timeout: float = BUSY_AFTER) -> bytes | None:
    writable(workspace, change.path)  # A record cannot direct tasuki to any other file.
    return workspace.read_bytes(change.path, timeout)


def change_state(workspace: Workspace, change: FileChange, data: bytes | None) -> ChangeState:
    now = digest(data)
    if now in (change.after, change.before):
        return "applied" if now == change.after else "absent"
    if data is None:
        return "unclear"
    states = set(Trace(change, workspace.parse(change.path, data)).states)
    return states.pop() if len(states) == 1 else "unclear"


def remaining_steps(workspace: Workspace, changes: Sequence[FileChange]) -> list[PlanStep]:
    """The steps that complete a change of which some files were written, and may have been edited since."""
    is_move = any(change.removes_entries for change in changes)
    steps = []
    for change in changes:
        data = current_bytes(workspace, change)
        if (
            data is None
            or change_state(workspace, change, data) != "unclear"
            or not _has_arrived(Trace(change, workspace.parse(change.path, data)), is_move=is_move)
        ):
            steps.append(rebased(workspace, change, data))
    return [step for step in steps if step.change.hunks]


def _has_arrived(trace: Trace, *, is_move: bool) -> bool:
    """Whether a file holds its part of the change, in words that someone has edited."""
    if trace.change.removes_entries or "absent" in trace.states:
        return False
    if any(hunk.owner is not None for hunk in trace.change.hunks):
        return "applied" in trace.states
    # A source may go only once its destination is certain.
    return not is_move or trace.holds_entries()
