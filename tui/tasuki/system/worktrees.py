"""Where a repository's worktrees lie, found without running git."""

import os
from pathlib import Path

from tasuki.system.spelling import real_path


def top_of(path: Path) -> Path | None:
    """The top of the worktree that holds `path`, whether or not the path exists or git is installed."""
    real = real_path(path)
    return next((top for top in (real, *real.parents) if os.path.lexists(top / ".git")), None)


def repository_tops(folder: Path) -> tuple[Path, Path]:
    """The top of the worktree that holds `folder`, and of the main one. Outside git, `folder` twice."""
    top = top_of(folder) or real_path(folder)
    if not (top / ".git").is_file():
        return top, top
    try:
        own = top / os.fsdecode((top / ".git").read_bytes()).removeprefix("gitdir:").strip()
        # A worktree's record points back at it, so a folder cannot pass itself off as another project's.
        back = own / os.fsdecode((own / "gitdir").read_bytes()).strip()
        common = real_path(own).parent.parent
        is_linked = os.path.samefile(back, top / ".git") and common.name == ".git"
    except (OSError, ValueError):
        return top, top
    return top, common.parent if is_linked else top
