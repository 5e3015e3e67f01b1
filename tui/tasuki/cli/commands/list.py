"""`tasuki list`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import all_option, files_argument, open_workspace, reader
from tasuki.cli.listing import print_entries
from tasuki.markdown.status import OPEN
from tasuki.workflows.desk import read_files
from tasuki.workflows.records import entry_record


@click.command("list", help=t("cli.list"))
@all_option(help=t("cli.list_all"))
@files_argument
@reader
def command(everything: bool, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    shelf = read_files(workspace, workspace.named or workspace.memory_files())
    entries = [entry for entry in shelf.entries if everything or entry.status == OPEN]
    return print_entries(workspace, shelf, entries, entry_record, as_json)
