"""One spelling for a path that can be written in several ways.

A Mac takes the NFC and NFD forms of a name for the same, and by default ignores letter case. Finder
writes NFD, a keyboard and Claude Code write NFC. Compare paths through `real_path`.
"""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from tasuki.base.short_command import once_per_command


@once_per_command
def real_path(path: str | Path) -> Path:
    """With links resolved, and spelt as the disk spells it."""
    real = os.path.realpath(path)
    spelt = disk_spelling(real)
    # Only under its own spelling may a name turn out to be a link.
    return spelt if str(spelt) == real else disk_spelling(os.path.realpath(spelt))


@once_per_command
def disk_spelling(path: str | Path) -> Path:
    """An absolute path with each name as its folder lists it. Links are kept, and so are unknown names."""
    given = Path(os.path.abspath(path))
    spelt, *names = given.parts
    for name in names:
        spelt += _listed_name(spelt, name) + os.sep
    return given if spelt[:-1] == str(given) else Path(spelt)


def spelt_under(path: str | Path, *folders: Path) -> Path:
    """`path`, beginning with the first of `folders` that holds it under any spelling."""
    given, spelt = Path(os.path.abspath(path)), disk_spelling(path)
    for folder in folders:
        if spelt.is_relative_to(home := disk_spelling(folder)):
            return folder.joinpath(*given.parts[len(home.parts) :])
    return given


def existing_spelling(path: Path) -> Path:
    """`path` itself if the disk knows it. Linux keeps NFC and NFD apart, which look the same."""
    return path if os.path.lexists(path) else disk_spelling(path)


def spelt_inside(folder: Path, name: str) -> str:
    """The same for a path that is relative to `folder`, and stays so."""
    if name.isascii() or (spelt := existing_spelling(folder / name)) == folder / name:
        return name
    return "/".join(spelt.parts[len(folder.absolute().parts) :])


def identity_of(path: str | Path) -> object:
    """The same for every name of one file."""
    try:
        status = os.stat(path)
    except OSError:
        return path
    return status.st_dev, status.st_ino


def unicode_forms(text: str) -> list[str]:
    """As it is, then in NFC and NFD where those differ."""
    return list(dict.fromkeys((text, normalize("NFC", text), normalize("NFD", text))))


def _listed_name(folder: str, name: str) -> str:
    """`folder` ends in a separator."""
    # Most names on Linux have no other spelling, which spares listing the folder.
    swapped = _identity(folder, name.swapcase()) if name.isascii() else None
    if name.isascii() and not swapped:
        return name
    identity = _identity(folder, name)
    if swapped and swapped != identity:
        return name
    try:
        status = os.stat(folder)
        alike = _listing(folder, status.st_ino, status.st_nlink, status.st_mtime_ns).get(_folded(name), [])
    except (OSError, ValueError):
        return name
    if identity:
        # Where the disk keeps two spellings apart, they are two folders.
        same = (other for other in alike if _identity(folder, other) == identity)
    else:
        same = (other for other in alike if normalize("NFC", other) == normalize("NFC", name))
    return min(same, default=name)


@lru_cache(maxsize=64)
def _listing(folder: str, *_version: int) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in os.listdir(folder):
        names.setdefault(_folded(name), []).append(name)
    return names


def _folded(name: str) -> str:
    return normalize("NFD", name).casefold()


def _identity(folder: str, name: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(folder + name)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def distinct_files(paths: Iterable[Path]) -> list[Path]:
    """The first name of each file, however many links lead to it."""
    first: dict[object, Path] = {}
    for path in paths:
        first.setdefault(identity_of(path), path)
    return list(first.values())
