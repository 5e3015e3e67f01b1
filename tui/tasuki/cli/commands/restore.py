"""`tasuki restore`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, id_argument, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.workflows.changes.revert import restorer


@click.command("restore", help=t("cli.restore"))
@id_argument
@click.option("--masked", is_flag=True, help=t("cli.restore_masked"))
@file_option
@writer
def command(query: str, masked: bool, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    carry_out(workspace, restorer(workspace, query, masked=masked or how["dry_run"]), **how)
