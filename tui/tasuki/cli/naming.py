"""The entries that a command line names."""

from collections.abc import Iterable

from tasuki.markdown.entry import Ref
from tasuki.markdown.status import Status
from tasuki.store.naming import EntryNames
from tasuki.store.workspace import Workspace


def refs_of(workspace: Workspace, queries: Iterable[str], status: Status) -> list[Ref]:
    names = EntryNames(workspace)
    return [names.find(query, lambda entry: entry.status == status).ref for query in queries]
