"""Which documents link to which."""

import posixpath
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from tasuki import __version__
from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.progress import ProgressWatch
from tasuki.library.page import INDEX_PAGE, table_span
from tasuki.markdown.entry import Page
from tasuki.markdown.links import links_in
from tasuki.markdown.source import Source
from tasuki.store.atomic.stable_read import open_regular
from tasuki.system.file_version import version_text
from tasuki.system.folders import cache_folder
from tasuki.system.user_files import key_of_path, read_record, write_record


def read_source(root: Path, name: str) -> Source:
    """Not through the workspace, which would keep every document in memory."""
    try:
        with open_regular(root / name, name) as file:
            return Source.decode(name, file.readall())
    except OSError as error:
        raise file_refusal(name, error) from None


def references(
    root: Path, names: list[str], watch: ProgressWatch
) -> tuple[dict[str, list[str]], dict[str, str]]:
    """For each document the others that link to it, and why any could not be read."""
    store = cache_folder() / "library" / f"{key_of_path(root)}-links.json"
    known, kept, unreadable = {}, {}, {}
    with suppress(Refusal):
        known = read_record(store)
    finder, linked_from = LinkFinder(names), {name: list[str]() for name in names}
    for number, name in enumerate(names):
        watch.progress(number, len(names))
        watch.check()
        key = f"{__version__} {version_text(f'{root}/{name}')} {name}"
        try:
            links = kept[key] = known[key] if key in known else _links(root, name)
        except Refusal as refusal:
            unreadable[name] = str(refusal)
            continue
        for target in {finder.find(name, *link) for link in links} - {name}:
            if target:
                linked_from[target].append(name)
    if kept.keys() != known.keys():
        with suppress(Refusal):
            write_record(store, kept)
    return linked_from, unreadable


def _links(root: Path, name: str) -> list[tuple[str, bool]]:
    page = Page(root / name, read_source(root, name), "other")
    start, end = (name == INDEX_PAGE and table_span(page)) or (0, 0)
    return sorted({(link.target, link.is_wiki) for link in links_in(page) if not start <= link.start < end})


def name_key(name: str) -> str:
    return normalize("NFC", name).casefold().removesuffix(".md")


class LinkFinder:
    def __init__(self, names: list[str]) -> None:
        self._names = set(names)
        self._by_path = {name_key(name): name for name in names}
        self._by_ending: dict[str, str] = {}
        for name in sorted(names, key=lambda name: name.count("/")):
            parts = name_key(name).split("/")
            for at in range(len(parts)):
                self._by_ending.setdefault("/".join(parts[at:]), name)

    def find(self, origin: str, target: str, is_wiki: bool) -> str | None:
        """A wikilink, as in Obsidian: beside its document first, then the shallowest file of that name."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(origin), target)).lstrip("/")
        if path in self._names:
            return path
        found = self._by_path.get(name_key(path))
        return found or (self._by_ending.get(name_key(target)) if is_wiki else None)
