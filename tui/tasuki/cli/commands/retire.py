"""`tasuki retire`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.naming import ids_argument
from tasuki.cli.outcome import carry_out
from tasuki.workflows.notes.retire import find_notes, plan_retire


@click.command("retire", help=t("notes.help_retire"))
@ids_argument
@writer
def command(queries: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace()
    carry_out(workspace, lambda draft: plan_retire(draft, find_notes(workspace, queries)), **how)
