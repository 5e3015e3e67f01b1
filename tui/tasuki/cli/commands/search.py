"""`tasuki search`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.listing import print_entries
from tasuki.flags.rules import Calendar
from tasuki.markdown.entry import Entry
from tasuki.workflows.desk import read_files
from tasuki.workflows.records import Record, entry_record
from tasuki.workflows.search import search


@click.command("search", help=t("cli.search"))
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@file_option
@reader
def command(words: tuple[str, ...], files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    shelf = read_files(workspace, workspace.live_files() + workspace.archive_files())
    archives = {document.path for document in shelf.documents if workspace.layout.is_archive(document.path)}

    def describe(entry: Entry, calendar: Calendar) -> Record:
        return entry_record(entry, calendar) | {"archived": entry.page.path in archives}

    return print_entries(workspace, shelf, search(shelf.documents, " ".join(words)), describe, as_json)
