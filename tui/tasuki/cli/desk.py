"""`tasuki [FILE...]`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import directory_option, files_argument, open_workspace
from tasuki.cli.opening_desk import open_desk


@click.command("open", help=t("cli.root"))
@files_argument
@directory_option
def command(files: tuple[str, ...]) -> int:
    return open_desk(open_workspace(files, announce=False, runs_long=True))
