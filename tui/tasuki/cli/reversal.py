"""What `undo` and `redo` share."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace
from tasuki.cli.outcome import report
from tasuki.store.journal.history import Direction
from tasuki.store.transactions import plan_reversal, reverse

any_option = click.option("--any", "anyone", is_flag=True, help=t("cli.any"))


def run_reversal(direction: Direction, files: tuple[str, ...], how: dict[str, bool], *, anyone: bool) -> None:
    workspace = open_workspace(files)
    plan = (plan_reversal if how["dry_run"] else reverse)(workspace, direction, anyone=anyone)
    report(workspace, plan, f"did.{direction}", **how)
