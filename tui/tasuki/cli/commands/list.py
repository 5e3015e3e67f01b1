"""`tasuki list`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import all_option, files_argument, open_workspace, reader
from tasuki.cli.kept_rows import print_list


@click.command("list", help=t("cli.list"))
@all_option(help=t("cli.list_all"))
@click.option("--project", metavar="NAME", help=t("projects.help_list"))
@files_argument
@reader
def command(everything: bool, project: str | None, files: tuple[str, ...], as_json: bool) -> int:
    return print_list(open_workspace(files), everything, project, as_json)
