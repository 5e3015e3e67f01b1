"""Telling, by its name, the copy that a sync tool leaves when two devices have changed one file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy

_CONFLICT = (
    r"conflicted copy|(?:case|selective sync|unicode encoding|white ?space|ignored item) conflict"
    r"|競合(?:する|している|した)?コピー|(?:大文字.?小文字|選択型同期|エンコード)の競合"
)
# Nobody names a file like this, so it is a copy even after its original has gone.
_CERTAIN = lazy(
    rf"(?i) ?[(（][^()（）]*?(?:\([^()]*\)[^()（）]*?)?(?:{_CONFLICT}).*[)）]"  # Dropbox, Nextcloud, Obsidian
    r"|\.sync-conflict-\d{8}-\d{6}.*"  # Syncthing
    r"|_conflict-\d{8}-\d{6}.*"  # ownCloud
    r"|\.recovered-[0-9a-f]{6}.*"  # tasuki
)
# People also name files like this, so it is a copy only beside its original.
_LIKELY = lazy(
    r" [1-9]\d?$"  # iCloud, Obsidian
    r"| ?[(（][1-9]\d?[)）]$|_conf\(\d+\)$| ?\[(?i:conflict|競合)(?: \d+)?\]$"  # Google Drive
    r"|\.conflict\d*$"  # rclone, Remotely Save
    r"|(?: -)? [Cc]opy$|(?: - | ?の)コピー\d*$|^Copy of |^コピー ?[～〜~-] ?"  # Finder, Explorer, Drive
)
# OneDrive adds a hyphen and the computer's name, which can be told from a word only while it is a usual one.
_COMPUTER = lazy(
    r"(?:(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{6,11}|[A-Z0-9]+-PC|safeBackup-\d{4}"
    r"|(?:[^-]+-?)?(?:MacBook(?:[ -]?(?:Air|Pro))?|iMac|Mac[ -](?:mini|Studio|Pro)))(?:-\d+| \(\d+\))?"
)
# In lower case, every mark above holds one of these. It spares most names the three patterns.
_MAY_BE_COPY = lazy(r"conf|copy|競|コ|recovered|\)|）|top-|win-|-pc|mac|backup| \d\d?(?:\.md|)$")


class ConflictCopy(NamedTuple):
    path: Path
    original: Path


def without_copies(names: Sequence[str]) -> list[str]:
    """`names` are those of one folder."""
    copies = _originals(tuple(names))
    return [name for name in names if name not in copies]


def copies_in(folder: Path, names: Sequence[str]) -> list[ConflictCopy]:
    return [ConflictCopy(folder / copy, folder / name) for copy, name in _originals(tuple(names)).items()]


@lru_cache(maxsize=64)
def _originals(names: tuple[str, ...]) -> Mapping[str, str]:
    """For each copy among the names, the name of its original."""
    may_be_copy = _MAY_BE_COPY().search
    suspects = [name for name in names if may_be_copy(name.lower())]
    # macOS may list コピー with its handakuten as a character of its own.
    spelled = {normalize("NFC", name): name for name in names} if suspects else {}
    found = ((name, _original_of(normalize("NFC", name), spelled)) for name in suspects)
    return {name: original for name, original in found if original}


def _original_of(name: str, spelled: Mapping[str, str]) -> str | None:
    stem, suffix = (name[:-3], name[-3:]) if name.lower().endswith(".md") else (name, "")
    if (mark := _CERTAIN().search(stem)) and mark.start():
        original = stem[: mark.start()] + suffix
        return spelled.get(original, original)
    for shorter in _without_marks(stem):
        if shorter + suffix in spelled:
            return spelled[shorter + suffix]
    # Looking for the original first spares most names the slower pattern.
    start = stem
    while start := start.rpartition("-")[0]:
        if start + suffix in spelled and _COMPUTER().fullmatch(stem[len(start) + 1 :]):
            return spelled[start + suffix]
    return None


def _without_marks(stem: str) -> Iterator[str]:
    """`ledger copy 2` gives `ledger copy`, then `ledger`."""
    while (shorter := _LIKELY().sub("", stem, count=1)) != stem:
        yield (stem := shorter)
