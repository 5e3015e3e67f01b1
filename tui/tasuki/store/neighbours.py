"""Reading the files that a new one is modelled on."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Page
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable

_ENOUGH = 5


def read_neighbours(workspace: Workspace, paths: Iterable[Path]) -> list[Page]:
    """The first few that can be read."""
    pages = []
    for path in paths:
        with suppress(Refusal):
            writable(workspace, path)  # A link out of the workspace must not bring its text in.
            pages.append(workspace.read(path).page)
        if len(pages) == _ENOUGH:
            break
    return pages
