"""Which entries the desk's key for compacting means."""

from collections.abc import Collection

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.compact import compactable


def entries_to_compact(
    workspace: Workspace, documents: list[Document], picked: Collection[Entry], current: Entry | None
) -> list[Entry]:
    if picked:
        return [entry for entry in compactable(workspace, documents, named=True) if entry in picked]
    # Once the home formats are clean, the file under the cursor counts as named.
    here = (document for document in documents if current is None or document.path == current.page.path)
    entries = compactable(workspace, documents)
    return entries or compactable(workspace, here, named=True)
