"""Which documents link to which."""

import posixpath
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.progress import ProgressWatch
from tasuki.library.page import INDEX_PAGE, table_span
from tasuki.markdown.entry import Page
from tasuki.markdown.links import links_in
from tasuki.markdown.source import Source
from tasuki.store.atomic.stable_read import open_regular
from tasuki.system.file_table import FileTable, tables_folder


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
    unreadable, numbers = {}, {f"{root}/{name}": number for number, name in enumerate(names)}

    def links_of(file: str) -> list[tuple[str, bool]] | None:
        watch.progress(number := numbers[file], len(names))
        watch.check()
        try:
            return _links(root, names[number])
        except Refusal as refusal:
            unreadable[names[number]] = str(refusal)
            return None

    rows = FileTable(tables_folder(root) / "links.json").rows(numbers, links_of)
    find, linked_from = LinkFinder(names).find_from, {name: list[str]() for name in names}
    for name, links in zip(names, rows.values(), strict=True):
        folder = name.rpartition("/")[0]
        for written, is_wiki in links or ():
            target = find(folder, written, is_wiki)
            if target and target != name and name not in linked_from[target][-1:]:
                linked_from[target].append(name)
    return linked_from, unreadable


def _links(root: Path, name: str) -> list[tuple[str, bool]]:
    page = Page(root / name, read_source(root, name), "other")
    start, end = (name == INDEX_PAGE and table_span(page)) or (0, 0)
    return sorted({(link.target, link.is_wiki) for link in links_in(page) if not start <= link.start < end})


def name_key(name: str) -> str:
    return normalize("NFC", name).casefold().removesuffix(".md")


class LinkFinder:
    def __init__(self, names: list[str]) -> None:
        self._names = dict.fromkeys(names)

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {name_key(name): name for name in self._names}

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        by_ending: dict[str, str] = {}
        for name in sorted(self._names, key=lambda name: name.count("/")):
            ending = name_key(name)
            while ending:
                by_ending.setdefault(ending, name)
                ending = ending.partition("/")[2]
        return by_ending

    def find(self, origin: str, target: str, is_wiki: bool) -> str | None:
        return self.find_from(posixpath.dirname(origin), target, is_wiki)

    def find_from(self, folder: str, target: str, is_wiki: bool) -> str | None:
        """A wikilink, as in Obsidian: beside its document first, then the shallowest file of that name."""
        path = target if target.startswith("/") or not folder else f"{folder}/{target}"
        path = posixpath.normpath(path).lstrip("/")
        if path in self._names:
            return path
        found = self._by_path.get(name_key(path))
        return found or (self._by_ending.get(name_key(target)) if is_wiki else None)
