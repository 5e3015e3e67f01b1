"""`tasuki search`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, reader
from tasuki.cli.listing import print_entries
from tasuki.flags.context import FlagContext
from tasuki.markdown.entry import Entry
from tasuki.store.search import read_for_search, search
from tasuki.workflows.entries.json_rows import JsonRow, entry_record


@click.command("search", help=t("cli.search"))
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@file_option
@reader
def command(words: tuple[str, ...], files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    loaded = read_for_search(workspace, " ".join(words))
    archives = {document.path for document in loaded.documents if workspace.layout.is_archive(document.path)}

    def describe(entry: Entry, flag_context: FlagContext) -> JsonRow:
        return entry_record(entry, flag_context) | {"archived": entry.page.path in archives}

    return print_entries(workspace, loaded, search(loaded.documents, " ".join(words)), describe, as_json)
