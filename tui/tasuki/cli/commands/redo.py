"""`tasuki redo`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, writer
from tasuki.cli.reversal import run_reversal


@click.command("redo", help=t("cli.redo"))
@file_option
@writer
def command(files: tuple[str, ...], **how: bool) -> None:
    run_reversal("redo", files, how)
