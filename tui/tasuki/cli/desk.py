"""`tasuki [FILE...]`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import directory_option, files_argument, need_terminal, open_workspace


@click.command("open", help=t("cli.root"))
@files_argument
@directory_option
def command(files: tuple[str, ...]) -> int:
    workspace = open_workspace(files, announce=False, runs_long=True)
    need_terminal()
    from tasuki.ui.launch import launch

    return launch(workspace)
