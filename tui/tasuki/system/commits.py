"""What git says about commits. They never change, so answers are kept, and `list` and the hooks ask once."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

from tasuki import __version__
from tasuki.base.errors import Refusal
from tasuki.system.file_version import version_of
from tasuki.system.folders import cache_folder
from tasuki.system.spelling import unicode_forms
from tasuki.system.user_files import key_of_spelling, read_record, write_record
from tasuki.system.worktrees import common_folder

MOST_ANSWERS = 1000
_FILES_AT_ONCE = 50


def remembered(question: Sequence[object], ask: Callable[[], Any]) -> Any:
    """The answer must follow from the question alone, and quote no file: an old version may hold a secret."""
    path = cache_folder() / "commits" / key_of_spelling(ascii((__version__, *question)))
    with suppress(Refusal, KeyError):
        return read_record(path)["answer"]
    answer = ask()
    with suppress(Refusal, OSError):  # A sandbox may not write there.
        write_record(path, {"answer": answer})
        if len(kept := list(path.parent.iterdir())) > MOST_ANSWERS:
            for old in sorted(kept, key=os.path.getmtime)[: MOST_ANSWERS // 2]:
                old.unlink()
    return answer


def _git(top: Path, *arguments: str, given: bytes = b"") -> bytes:
    from tasuki.system.git import run_git

    return run_git(top, *arguments, given=given)


def _paths(name: str) -> list[str]:
    """git may have it in another Unicode form than the disk."""
    return ["--", *(f":(literal){form}" for form in unicode_forms(name))]


def has_file(top: Path, commit: str, name: str) -> bool:
    """Like the rest, it refuses if git fails."""
    folder = f"{PurePosixPath(name).parent}/"

    def ask() -> list[str]:
        listing = os.fsdecode(_git(top, "ls-tree", "-z", "--name-only", commit, *_paths(folder)))
        return normalize("NFC", listing).split("\0")

    return normalize("NFC", name) in remembered(("files", commit, folder), ask)


def merge_bases(top: Path, one: str, other: str) -> list[str]:
    def ask() -> list[str]:
        # Unlike `merge-base`, this does not fail for unrelated histories.
        words = _git(top, "rev-parse", f"{one}...{other}").decode().split()
        return [word[1:] for word in words if word.startswith("^")]

    if one == other:
        return [one]
    return list(remembered(("bases", one, other, version_of(common_folder(top) / "shallow")), ask))


def commits_changing(top: Path, name: str, *, since: str, until: str) -> list[str]:
    """Oldest first."""

    def ask() -> list[str]:
        return (
            _git(top, "log", "--reverse", "--format=%H", f"{since}..{until}", *_paths(name)).decode().split()
        )

    return list(remembered(("changing", since, until, name), ask))


def versions_of(top: Path, name: str, commits: Sequence[str]) -> Iterator[bytes]:
    """The file in each of the commits that has it."""
    for start in range(0, len(commits), _FILES_AT_ONCE):
        some = commits[start : start + _FILES_AT_ONCE]
        wanted = "".join(f"{commit}:{form}\n" for commit in some for form in unicode_forms(name))
        output, at = _git(top, "cat-file", "--batch=%(objectsize)", given=os.fsencode(wanted)), 0
        while (end := output.find(b"\n", at)) >= 0:
            size, at = output[at:end], end + 1
            if size.isdigit():
                yield output[at : at + int(size)]
                at += int(size) + 1
