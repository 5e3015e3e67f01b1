"""`tasuki show`."""

import click

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.store.naming import twin_note
from tasuki.store.search import resolve
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.entries.json_rows import full_record


@click.command("show", help=t("cli.show"))
@click.argument("query", metavar="ID")
@file_option
@reader
def command(query: str, files: tuple[str, ...], as_json: bool) -> None:
    workspace = open_workspace(files)
    entry, flag_context = resolve(workspace, query), workspace.flag_context()
    if as_json:
        say_json(full_record(entry, flag_context, archived=workspace.layout.is_archive(entry.page.path)))
        return
    reasons = [f"{flag.name}: {one_line(flag.reason)}" for flag in flags_of(entry, flag_context)]
    place = f"{entry.page.name}:{entry.line}{twin_note(entry)}"
    say("\n".join([f"{entry.id}  {entry.status}  {place}", *reasons, "", entry.text]))
