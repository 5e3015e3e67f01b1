"""`tasuki init`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.workflows.init import plan_init


@click.command("init", help=t("cli.init"))
@writer
def command(**how: bool) -> None:
    carry_out(open_workspace(here=True), plan_init, **how)
