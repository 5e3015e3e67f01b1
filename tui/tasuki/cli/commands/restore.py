"""`tasuki restore`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.store.search import resolve
from tasuki.workflows.entries.compact import plan_restore


@click.command("restore", help=t("cli.restore"))
@click.argument("query", metavar="ID")
@file_option
@writer
def command(query: str, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    ref = resolve(workspace, query, archives_first=True).ref
    carry_out(workspace, lambda draft: plan_restore(draft, ref), **how)
