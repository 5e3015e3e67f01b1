"""`tasuki show`."""

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.workflows.desk import flags_of
from tasuki.workflows.naming import twin_note
from tasuki.workflows.records import full_record
from tasuki.workflows.search import resolve


@click.command("show", help=t("cli.show"))
@click.argument("query", metavar="ID")
@file_option
@reader
def command(query: str, files: tuple[str, ...], as_json: bool) -> None:
    workspace = open_workspace(files)
    entry, calendar = resolve(workspace, query), workspace.calendar()
    if as_json:
        say_json(full_record(entry, calendar, archived=workspace.layout.is_archive(entry.page.path)))
        return
    reasons = [f"{flag.name}: {one_line(flag.reason)}" for flag in flags_of(entry, calendar)]
    place = f"{entry.page.name}:{entry.line}{twin_note(entry)}"
    say("\n".join([f"{entry.id}  {entry.status}  {place}", *reasons, "", entry.text]))
