"""The line by which a promoted text names its entry, kept right as the entry moves to an archive and back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import language_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import fields_of
from tasuki.markdown.front_matter import written_keys
from tasuki.markdown.links import linked_paths, markdown_link, wikilink
from tasuki.markdown.source import Splice
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import refuse_read_only

BACK_LINK = lazy(
    r"(?m)^(?P<label>出典|From): (?P<file>.+?\.md|\[.+?[\])])(?: (?P<day>\d{4}-\d\d-\d\d))?"
    r"(?: \(tasuki show (?P<id>\S+)\))?$"
)


def link_to(workspace: Workspace, origin: Path, target: Path, heading: str = "") -> str:
    """A wikilink to a file of an Obsidian vault, and a Markdown link to any other."""
    origin, target = _once_merged(workspace, origin), _once_merged(workspace, target)
    if not target.is_relative_to(workspace.root):  # Its whole name would show others the person's folders.
        return markdown_link(heading or target.name, origin, target)
    if workspace.layout.is_vault:
        return wikilink(workspace.root, target, heading)
    return markdown_link(heading or workspace.name_of(target), origin, target)


def _once_merged(workspace: Workspace, path: Path) -> Path:
    """A link gets committed, so it must not depend on where this person's worktrees lie."""
    return path if workspace.has_vault else workspace.root / workspace.layout_of(path).name_of(path)


def back_link(workspace: Workspace, entry: Entry, home: Path, written_in: Path, language: str) -> str:
    """The line for an entry that lives in `home`. The id finds it even where the link is not kept up."""
    # A path outside the workspace would mean nothing to others, and show them the person's folders.
    file = link_to(workspace, written_in, home) if home.is_relative_to(workspace.root) else home.name
    origin = " ".join(str(part) for part in (file, entry.day, f"(tasuki show {entry.id})") if part)
    return t_in(language, "written.origin", origin=origin)


def promoted_to(workspace: Workspace, entry: Entry) -> list[Path]:
    """The files that its 昇格済み links name."""
    if "promoted" not in entry.fields:
        return []
    links = "\n".join(entry.page.text[f.start : f.end] for f in fields_of(entry) if f.key == "promoted")
    return list(
        dict.fromkeys(linked_paths(links or entry.fields["promoted"], entry.page.path, workspace.root))
    )


def follow_moves(draft: Draft, moves: Sequence[tuple[Entry, Path]]) -> None:
    """Point the back-links of these entries at their new files. One that cannot be written is left."""
    workspace = draft.workspace
    moving = {path for entry, home in moves for path in (entry.page.path, home)}
    edits: dict[Document, dict[int, Splice]] = {}
    links_of = cache(lambda document: list(BACK_LINK().finditer(document.page.prose)))
    for entry, home in moves:
        for path in set(promoted_to(workspace, entry)) - moving:
            with suppress(Refusal):
                refuse_read_only(workspace, path, exists=path.exists())
                document = draft.read(path)
                for line in _lines_of(workspace, document, entry, links_of(document)):
                    new = back_link(workspace, entry, home, path, language_of(line["label"]))
                    edits.setdefault(document, {})[line.start()] = Splice(*line.span(), new)
    for document, splices in edits.items():
        if "seal" not in written_keys(document.page):  # An edit would void a concept's approval.
            draft.edit(document, list(splices.values()))


def _lines_of(
    workspace: Workspace, document: Document, entry: Entry, links: list[re.Match[str]]
) -> list[re.Match[str]]:
    """The back-links that name the entry: by its id or, failing that, by its date and then its title."""
    own = [line for line in links if line["id"] == entry.id]
    day = entry.day and str(entry.day)
    lines = [
        line
        for line in own or (line for line in links if line["day"] == day)
        if line["file"] == entry.page.name
        or entry.page.path in linked_paths(line["file"], document.path, workspace.root)
    ]
    if own or not lines:
        return lines
    others = {other.id for other in workspace.document_of(entry.page).entries}
    lines = [line for line in lines if line["id"] not in others]
    if len(lines) < 2:
        return lines
    starts = [0, *(line.end() for line in lines)]
    return [
        line
        for start, line in zip(starts, lines, strict=False)
        if f"# {entry.title}\n" in document.text[start : line.start()]
    ]
