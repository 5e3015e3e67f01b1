"""`tasuki list`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import all_option, files_argument, open_workspace, reader
from tasuki.cli.kept_rows import print_open_entries
from tasuki.cli.listing import print_entries
from tasuki.cli.output import tell
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project, project_of
from tasuki.markdown.status import OPEN
from tasuki.store.reading import memory_paths, read_memory
from tasuki.workflows.entries.json_rows import entry_record
from tasuki.workflows.file_groups import lists_in_doubt


@click.command("list", help=t("cli.list"))
@all_option(help=t("cli.list_all"))
@click.option("--project", metavar="NAME", help=t("projects.help_list"))
@files_argument
@reader
def command(everything: bool, project: str | None, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    paths = memory_paths(workspace), workspace.other_files()
    is_usual = not everything and project is None
    if is_usual and (code := print_open_entries(workspace, *paths, as_json)) is not None:
        return code
    loaded = read_memory(workspace, *paths)
    entries = [entry for entry in loaded.entries if everything or entry.status == OPEN]
    if everything:
        entries = with_unclassified(loaded.documents, entries)
    elif not entries and (lists := lists_in_doubt(loaded.documents)):
        tell(t("discovery.in_doubt", count=len(lists)) + t("discovery.see_list"))
    if project is not None:
        known = sorted({name for entry in entries if (name := project_of(entry))})
        entries = [entry for entry in entries if is_in_project(entry, project)]
        if known and not entries:
            tell(t("projects.unknown", name=project, known=", ".join(known)))
    return print_entries(workspace, loaded, entries, entry_record, as_json)


def with_unclassified(documents: list[Document], entries: list[Entry]) -> list[Entry]:
    """Items that may be work stand among the entries, so that `done` can be given their ids."""
    rank = {document.page: number for number, document in enumerate(documents)}
    items = [item for document in documents for one in document.unclassified for item in one.items]
    return sorted(dict.fromkeys([*entries, *items]), key=lambda entry: (rank[entry.page], entry.start))
