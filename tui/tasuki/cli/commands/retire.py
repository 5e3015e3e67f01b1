"""`tasuki retire`."""

import click

from tasuki.base.messages import Wording
from tasuki.cli.common import ids_argument, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.workflows.notes.retire import find_notes, plan_retire

_HELP = Wording(
    "Take notes out of Claude Code's memory, with their index lines.",
    "Claude Code のメモを、索引の行ごとメモリから外します。",
)


@click.command("retire", help=_HELP.text())
@ids_argument
@writer
def command(queries: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace()
    carry_out(workspace, lambda draft: plan_retire(draft, find_notes(workspace, queries)), **how)
