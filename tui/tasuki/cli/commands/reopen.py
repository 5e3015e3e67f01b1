"""`tasuki reopen`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, ids_argument, open_workspace, writer
from tasuki.cli.naming import refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.status import DONE
from tasuki.workflows.entries.marking import plan_reopen


@click.command("reopen", help=t("cli.reopen"))
@ids_argument
@file_option
@writer
def command(queries: tuple[str, ...], files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    carry_out(workspace, lambda draft: plan_reopen(draft, refs_of(workspace, queries, DONE)), **how)
