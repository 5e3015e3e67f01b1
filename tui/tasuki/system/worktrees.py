"""Where a repository's worktrees lie, found without running git."""

import os
from contextlib import suppress
from pathlib import Path

from tasuki.base.short_command import once_per_command
from tasuki.system.spelling import real_path


@once_per_command
def top_of(path: Path) -> Path | None:
    """The top of the worktree that holds `path`, whether or not the path exists or git is installed."""
    real = real_path(path)
    return next((top for top in (real, *real.parents) if is_top(top)), None)


def is_top(folder: Path) -> bool:
    """Codex's Linux sandbox shows an empty `.git` in a folder that has none."""
    try:
        with os.scandir(folder / ".git") as names:
            return any(names)
    except OSError:
        return os.path.lexists(folder / ".git")


def git_folder(top: Path) -> Path:
    """A linked worktree's `.git` is a file that names its folder."""
    own = top / ".git"
    return top / os.fsdecode(own.read_bytes()).removeprefix("gitdir:").strip() if own.is_file() else own


def common_folder(top: Path) -> Path:
    """The git folder that all of the repository's worktrees share."""
    try:
        own = git_folder(top)
        if not os.path.lexists(own / "commondir"):
            return own
        # A worktree's record points back at it, so a folder cannot pass itself off as another project's.
        is_linked = os.path.samefile(_linked_top(own) / ".git", top / ".git")
    except (OSError, ValueError):
        is_linked = False
    return real_path(own).parent.parent if is_linked else top / ".git"


def _linked_top(record: Path) -> Path:
    return (record / os.fsdecode((record / "gitdir").read_bytes()).strip()).parent


@once_per_command
def repository_tops(folder: Path) -> tuple[Path, Path]:
    """The top of the worktree that holds `folder`, and of the main one. Outside git, `folder` twice."""
    top = top_of(folder) or real_path(folder)
    if (common := common_folder(top)) == top / ".git" or common == git_folder(top):
        return top, top
    return top, common.parent if common.name == ".git" else top


def in_main_worktree(folder: Path) -> Path:
    """The same folder in the main worktree. `folder` itself if it lies there, or if there is none."""
    top, main = repository_tops(folder)
    if top == main or not _is_checked_out(main):
        main = _default_worktree(top) or top
    return folder if top == main else main / real_path(folder).relative_to(top)


def _default_worktree(top: Path) -> Path | None:
    """A bare repository has no main worktree, so the one for its default branch stands in."""
    if not os.path.isfile(top / ".git") or os.path.exists((common := common_folder(top)) / "index"):
        return None
    with suppress(OSError):
        tops, head = _tops(top), (common / "HEAD").read_bytes()
        branch = os.fsdecode(head).strip().removeprefix("ref: refs/heads/")
        # By its name first, which stays while another branch is checked out there.
        named = (one for one in tops if one.name == branch)
        holding = (one for one in tops if (git_folder(one) / "HEAD").read_bytes() == head)
        return next(named, None) or next(holding, None)
    return None


def _is_checked_out(main: Path) -> bool:
    """A bare repository may be called `.git` too."""
    return os.path.exists(main / ".git/index")


def _tops(top: Path) -> list[Path]:
    """All that are there, the main one first. Empty for a repository without linked worktrees."""
    common = common_folder(top)
    try:
        records = sorted(os.listdir(common / "worktrees"))
    except OSError:
        return []
    if common != top / ".git" and common == git_folder(top):  # Anyone can write such a `.git` file.
        return []
    tops = [common.parent] if common.name == ".git" and _is_checked_out(common.parent) else []
    for name in records:
        try:
            linked = real_path(_linked_top(record := common / "worktrees" / name))
            tops += [linked] if os.path.samefile(git_folder(linked), record) else []
        except (OSError, ValueError):  # Deleted, or on a disk that is not mounted.
            continue
    return tops


def worktree_folders(project: Path) -> dict[Path, Path]:
    """For the top of each worktree, the project's folder in it. Empty without linked worktrees."""
    if (own := top_of(project)) is None or not (tops := _tops(own)):
        return {}
    inner = real_path(project).relative_to(own)
    return {top: project if top == own else top / inner for top in tops}
