"""The options that `baton` and `stash` share."""

import click

from tasuki.base.messages import t

case_option = click.option("--case", metavar="ID", default="", help=t("handoff.help_case"))
earlier_option = click.option(
    "--earlier", "back", metavar="N", type=click.IntRange(0), default=0, help=t("handoff.help_earlier")
)
