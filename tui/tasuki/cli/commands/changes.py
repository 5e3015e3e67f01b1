"""`tasuki changes`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.workflows.changes.listing import as_lines
from tasuki.workflows.changes.sessions import traced_changes
from tasuki.workflows.changes.since import moment_of


@click.command("changes", help=t("changes.help"))
@click.option("--since", metavar="TIME", default="", help=t("changes.help_since"))
@file_option
@reader
def command(since: str, files: tuple[str, ...], as_json: bool) -> None:
    moment = moment_of(since)
    rows = traced_changes(open_workspace(files, tell_lost=False), moment)
    if as_json:
        say_json([row.record() for row in rows])
    else:
        say(as_lines(rows))
