"""Reading team concepts. An approval holds only for the words that the person saw."""

import os
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize
from zlib import crc32

from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal
from tasuki.base.text import fold
from tasuki.markdown.document import Document
from tasuki.markdown.front_matter import read_front_matter, value_of
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import walk

ConceptStatus = Literal["proposed", "approved", "rejected"]


class Concept(NamedTuple):
    id: str
    path: Path
    title: str
    body: str
    status: ConceptStatus
    proposed: str
    session: str
    """The client and session that it says it came from."""
    is_unsealed: bool = False
    """Its file says approved, but no person approved these words. It waits like a proposal."""


def id_of(name: str) -> str:
    """From the file's name in the workspace."""
    return f"{crc32(os.fsencode(name)) & 0xFFFFFF:06x}"


def seal_of(concept: Concept) -> str:
    """Blind to what an editor or a formatter changes: line ends and spacing."""
    words = ["".join(normalize("NFC", text).split()) for text in (concept.title, concept.body)]
    return "s" + sha256_hex("\n".join(words).encode(errors="replace"))[:16]


def concept_in(document: Document) -> Concept:
    page, path = document.page, document.path
    keys = read_front_matter(page)
    heading = next((text for *_, text in page.outline.headings[:1]), "")
    title = value_of(keys, "name", "title") or heading or path.stem
    body = page.text[page.outline.body :].strip()
    session = value_of(keys, "session", "originsessionid")
    concept = Concept(
        id_of(document.name), path, title, body, "proposed", value_of(keys, "proposed"), session
    )
    status = fold(value_of(keys, "status"))
    if status == "approved" and value_of(keys, "seal") == seal_of(concept):
        return concept._replace(status="approved")
    if status == "rejected":
        return concept._replace(status="rejected")
    return concept._replace(is_unsealed=status == "approved")


def uses_concepts(workspace: Workspace) -> bool:
    """Someone who works alone is not offered them. The first proposal makes their folder."""
    return os.path.isdir(workspace.root / workspace.settings.concepts)


def read_concepts(workspace: Workspace) -> tuple[list[Concept], list[Refusal]]:
    """The concepts, and why any file could not be read."""
    concepts, unreadable = [], []
    for folder, names in walk(workspace.root / workspace.settings.concepts):
        for name in names:
            try:
                if name.lower() not in ("readme.md", "index.md") or _is_concept(workspace, folder / name):
                    concepts.append(concept_in(workspace.read(folder / name)))
            except Refusal as refusal:
                unreadable.append(refusal)
    return concepts, unreadable


def _is_concept(workspace: Workspace, path: Path) -> bool:
    return value_of(read_front_matter(workspace.read(path).page), "type") == "concept"
