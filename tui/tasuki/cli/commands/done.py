"""`tasuki done`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.naming import ids_argument, refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.status import OPEN
from tasuki.workflows.entries.marking import plan_done


@click.command("done", help=t("cli.done"))
@ids_argument
@click.option("--note", default="", help=t("cli.note"))
@file_option
@writer
def command(queries: tuple[str, ...], note: str, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    carry_out(workspace, lambda draft: plan_done(draft, refs_of(workspace, queries, OPEN), note), **how)
