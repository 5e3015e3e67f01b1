"""`tasuki retro`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader
from tasuki.cli.output import say, say_json, tell
from tasuki.lessons.retro import SPANS, retro


@click.command("retro", help=t("retro.help"))
@click.option("--last", type=click.Choice(SPANS), default="10", help=t("retro.help_last"))
@reader
def command(last: str, as_json: bool) -> None:
    found = retro(open_workspace(), int(last))
    if as_json:
        say_json(found.record())
    elif found.sessions:
        say(found.prompt())
    else:
        tell(t("retro.no_sessions"))
