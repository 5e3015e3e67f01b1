"""`tasuki brief`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.clients.actor import caller
from tasuki.workflows.brief.kept import brief_record


@click.command("brief", help=t("brief.help"))
@reader
def command(as_json: bool) -> None:
    record = brief_record(open_workspace(), caller())
    if as_json:
        say_json(record)
    else:
        say(record["text"])
