"""`tasuki redo`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, writer
from tasuki.cli.reversal import any_option, run_reversal


@click.command("redo", help=t("cli.redo"))
@any_option
@file_option
@writer
def command(anyone: bool, files: tuple[str, ...], **how: bool) -> None:
    run_reversal("redo", files, how, anyone=anyone)
