"""`tasuki case`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import all_option, files_argument, open_workspace, reader
from tasuki.cli.listing import print_entries
from tasuki.markdown.status import DONE, OPEN
from tasuki.workflows.desk import read_files
from tasuki.workflows.records import case_record


@click.group("case", help=t("cli.case"))
def command() -> None:
    pass


@command.command("list", help=t("cli.case_list"))
@all_option(help=t("cli.case_list_all"))
@files_argument
@reader
def list_cases(everything: bool, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    shelf = read_files(workspace, workspace.named or workspace.ledger_files())
    cases = [
        entry for entry in shelf.entries if entry.status == OPEN or (everything and entry.status == DONE)
    ]
    return print_entries(workspace, shelf, cases, case_record, as_json)
