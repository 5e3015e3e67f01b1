"""What a folder holds: its names, its Markdown files at any depth, and a sync tool's conflict copies."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tasuki.system.conflict_copies import ConflictCopy, copies_in, without_copies


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def walk(folder: Path, seen: set[str] | None = None) -> Iterator[tuple[Path, list[str]]]:
    """Each folder with its Markdown files' names. Links are followed, once. Conflict copies are left out."""
    seen = set() if seen is None else seen
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    try:
        is_folder = {item.name: item.is_dir() for item in os.scandir(folder) if not item.name.startswith(".")}
    except OSError:
        return
    names = without_copies(sorted(is_folder))
    yield folder, [name for name in names if not is_folder[name] and name.lower().endswith(".md")]
    for name in names:
        if is_folder[name] and name != "node_modules":
            yield from walk(folder / name, seen)


def has_links(folder: str | Path) -> bool:
    try:
        with os.scandir(folder) as items:
            return any(item.is_symlink() or (item.is_dir() and has_links(item.path)) for item in items)
    except OSError:
        return False


def copies_beside(folders: Iterable[Path]) -> list[ConflictCopy]:
    """The conflict copies of Markdown files and of folders that lie directly in `folders`."""
    found = (
        copy
        for folder in dict.fromkeys(folders)
        for copy in copies_in(folder, [name for name in names_in(folder) if not name.startswith(".")])
    )
    return [copy for copy in found if copy.path.suffix.lower() == ".md" or copy.path.is_dir()]


def copies_of(paths: list[Path]) -> list[ConflictCopy]:
    return [copy for copy in copies_beside(path.parent for path in paths) if copy.original in paths]


def copies_under(folder: Path) -> list[ConflictCopy]:
    return copies_beside(inner for inner, _ in walk(folder))
