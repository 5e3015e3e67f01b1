"""Reading the files that a new one is modelled on."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Page
from tasuki.markdown.source import Source
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable
from tasuki.system.folder_contents import names_in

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


def blank_beside(workspace: Workspace, path: Path) -> Source:
    """An empty UTF-8 file with the line ends of its folder or, in an empty folder, of the live files."""
    names = sorted((name for name in names_in(path.parent) if name.lower().endswith(".md")), reverse=True)
    pages = read_neighbours(workspace, map(path.with_name, names))
    if not pages and path.is_relative_to(workspace.root):
        pages = read_neighbours(workspace, workspace.live_files())
    is_crlf = 2 * sum(page.source.newline == "\r\n" for page in pages) > len(pages)
    return Source(workspace.name_of(path), b"", "", "utf_8", b"", "\r\n" if is_crlf else "\n")
