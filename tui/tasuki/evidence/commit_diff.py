"""A commit as it is shown to the person."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.base.secrets import safe
from tasuki.markdown.source import Source
from tasuki.system.git import run_git

_LONGEST = 200_000
_OPTIONS = ("--no-color", "--encoding=UTF-8", "--format=%B%x00", "-M", "-m", "--first-parent", "-p")
_PREFIXES = ("--src-prefix=a/", "--dst-prefix=b/")
_OCTAL_BYTES = lazy(r"(?:\\[0-3][0-7]{2})+")
DiffNote = Literal["added", "deleted", "binary"]
_CHANGES: dict[str, DiffNote] = {"new file": "added", "deleted file": "deleted", "Binary files": "binary"}


class FileDiff(NamedTuple):
    path: str
    old_path: str
    """Empty unless it was renamed."""
    change: DiffNote | None
    lines: list[str]
    """Its hunks, with their `@@` lines."""


class CommitDiff(NamedTuple):
    """All its text is masked."""

    message: str
    files: list[FileDiff]
    is_cut: bool


def commit_diff(repository: Path, commit: str, first: str = "") -> CommitDiff:
    """A merge is compared with the branch that took it. Files at or under the path `first` lead."""
    shown = run_git(repository, "show", *_OPTIONS, *_PREFIXES, commit, "--")
    message, _, patch = shown.replace(b"\r\n", b"\n").partition(b"\0")
    parts = [_with_plain_names(_decoded(part[: _LONGEST * 4])) for part in patch.split(b"\ndiff --git ")[1:]]
    parts.sort(key=lambda part: not first or f"/{first}" not in part.partition("\n")[0])
    # Masked well past the cut, since half a key is no longer recognised.
    masked = safe("\ndiff --git ".join(parts)[: _LONGEST * 2])
    files = [_file_diff(part) for part in masked[:_LONGEST].split("\ndiff --git ") if part]
    return CommitDiff(safe(_decoded(message)).strip(), files, len(masked) > _LONGEST)


def _decoded(part: bytes) -> str:
    """git shows each file in its own encoding."""
    try:
        return Source.decode("", part).text
    except Refusal:
        return part.decode(errors="replace")


def _with_plain_names(part: str) -> str:
    """git quotes a name that is not ASCII, and writes its bytes in octal."""

    def decoded(found: re.Match[str]) -> str:
        return bytes(int(digits, 8) for digits in found[0].split("\\")[1:]).decode(errors="replace")

    header, hunk_mark, hunks = part.partition("\n@@")
    return _OCTAL_BYTES().sub(decoded, header).replace('"', "") + hunk_mark + hunks


def _file_diff(part: str) -> FileDiff:
    header, hunk_mark, hunks = part.rstrip("\n").partition("\n@@")
    names, *notes = header.split("\n")
    old_path = next((note.removeprefix("rename from ") for note in notes if "rename from " in note), "")
    change = next(
        (word for note in notes for start, word in _CHANGES.items() if note.startswith(start)), None
    )
    lines = [line for line in (hunk_mark + hunks).split("\n")[1:] if not line.startswith("\\")]
    return FileDiff(names.rpartition(" b/")[2] or names, old_path, change, lines)
