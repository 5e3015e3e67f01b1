"""A commit as it is shown to the person."""

from pathlib import Path

from tasuki.base.secrets import safe
from tasuki.system.git import run_git

_LONGEST = 200_000
_OPTIONS = ("--no-color", "--encoding=UTF-8", "--format=%B", "-M", "-m", "--first-parent", "-p")


def commit_diff(repository: Path, commit: str) -> tuple[list[str], bool]:
    """Its masked lines, and whether there are more. A merge is compared with the branch that took it."""
    text = run_git(repository, "show", *_OPTIONS, commit, "--").decode(errors="replace")
    # Masked well past the cut, since half a key is no longer recognised.
    masked = safe(text[: _LONGEST * 2].replace("\r\n", "\n"))
    return masked[:_LONGEST].rstrip().split("\n"), len(masked) > _LONGEST
