"""`list` with every file read."""

from tasuki.base.messages import t
from tasuki.cli.listing import print_entries
from tasuki.cli.output import tell
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project, project_of
from tasuki.markdown.status import OPEN
from tasuki.store.reading import LoadedFiles
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.json_rows import entry_record
from tasuki.workflows.file_groups import lists_in_doubt


def print_full_list(
    workspace: Workspace, loaded: LoadedFiles, everything: bool, project: str | None, as_json: bool
) -> int:
    entries = [entry for entry in loaded.entries if everything or entry.status == OPEN]
    if everything:
        entries = _with_unclassified(loaded.documents, entries)
    elif not entries and (lists := lists_in_doubt(loaded.documents)):
        tell(t("discovery.in_doubt", count=len(lists)) + t("discovery.see_list"))
    if project is not None:
        known = sorted({name for entry in entries if (name := project_of(entry))})
        entries = [entry for entry in entries if is_in_project(entry, project)]
        if known and not entries:
            tell(t("projects.unknown", name=project, known=", ".join(known)))
    return print_entries(workspace, loaded, entries, entry_record, as_json)


def _with_unclassified(documents: list[Document], entries: list[Entry]) -> list[Entry]:
    """Items that may be work stand among the entries, so that `done` can be given their ids."""
    rank = {document.page: number for number, document in enumerate(documents)}
    items = [item for document in documents for one in document.unclassified for item in one.items]
    return sorted(dict.fromkeys([*entries, *items]), key=lambda entry: (rank[entry.page], entry.start))
