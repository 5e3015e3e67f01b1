"""`tasuki demo`."""

import click

from tasuki.base.messages import t
from tasuki.cli.opening_desk import need_terminal


@click.command("demo", help=t("cli.demo"))
def command() -> int:
    need_terminal()
    from tasuki.demo.stage import staged
    from tasuki.ui.launch import launch

    with staged() as workspace:
        return launch(workspace)
