"""`tasuki set`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, id_argument, open_workspace, writer
from tasuki.cli.naming import refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.status import OPEN
from tasuki.workflows.entries.setting import SETTABLE, Settable, plan_set


@click.command("set", help=t("setting.help"))
@id_argument
@click.argument("part", type=click.Choice(SETTABLE))
@click.argument("value")
@file_option
@writer
def command(query: str, part: Settable, value: str, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    carry_out(
        workspace, lambda draft: plan_set(draft, refs_of(workspace, [query], OPEN)[0], part, value), **how
    )
