"""What `undo` and `redo` share."""

from tasuki.cli.common import open_workspace
from tasuki.cli.outcome import report
from tasuki.store.transactions import Direction, plan_reversal, reverse


def run_reversal(direction: Direction, files: tuple[str, ...], how: dict[str, bool]) -> None:
    workspace = open_workspace(files)
    plan = (plan_reversal if how["dry_run"] else reverse)(workspace, direction)
    report(workspace, plan, f"did.{direction}", **how)
