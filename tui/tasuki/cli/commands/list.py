"""`tasuki list`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import all_option, files_argument, open_workspace, reader
from tasuki.cli.kept_rows import print_open_entries


@click.command("list", help=t("cli.list"))
@all_option(help=t("cli.list_all"))
@click.option("--project", metavar="NAME", help=t("projects.help_list"))
@files_argument
@reader
def command(everything: bool, project: str | None, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    paths = workspace.listed_files(), workspace.other_files()
    is_usual = not everything and project is None
    if is_usual and (code := print_open_entries(workspace, *paths, as_json)) is not None:
        return code
    from tasuki.cli.full_list import print_full_list
    from tasuki.store.reading import read_memory

    return print_full_list(workspace, read_memory(workspace, *paths), everything, project, as_json)
