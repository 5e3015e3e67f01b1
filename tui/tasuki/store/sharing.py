"""Which copy of the memory a linked worktree uses: its own where git tracks it, and else the main one's."""

import os
from collections.abc import Callable
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.store.layout import Layout
from tasuki.store.settings import Settings, UserConfig, load_settings, vault_of
from tasuki.system.folder_contents import names_in
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import in_main_worktree, top_of


def memory_root(project: Path, config: UserConfig) -> Path:
    """The folder that holds a project's memory."""
    main = in_main_worktree(project)
    if vault := vault_of(project, config) or (vault_of(main, config) if main != project else None):
        return vault
    if main == project or not main.is_dir():
        return project
    own, shared = (Layout(folder, load_settings(folder)) for folder in (project, main))
    files = own.memory_files()
    if not (files or shared.memory_files()):
        lessons = project / own.settings.lessons
        files = [*own.ledger_files(), *(lessons / name for name in names_in(lessons) if name.endswith(".md"))]
    return project if any(map(tracked_in(project), files)) else main


def layouts_of(project: Path, root: Path, settings: Settings) -> list[Layout]:
    """The root's first. Git may track the ledger and not the working memory, or the other way round."""
    main = in_main_worktree(project)
    if root not in (project, main):
        # What a repository kept before it used a vault must not vanish from the desk.
        return [
            Layout(root, settings),
            Layout(project, Settings(), tracked_in(project) if main != project else bool),
        ]
    if main == project:
        return [Layout(root, settings)]
    is_own, is_mains = tracked_in(project), tracked_in(main)

    def is_shared(path: Path) -> bool:
        """Of a file in the main worktree."""
        if not path.is_relative_to(main):
            return root == main
        return not is_own(project / path.relative_to(main)) and (root == main or not is_mains(path))

    def is_kept_here(path: Path) -> bool:
        """A new file in tracked memory is on its way into a commit, unless it repeats a shared one."""
        twin = main / os.path.relpath(path, project)
        return not (path.is_relative_to(project) and twin.exists() and is_shared(twin))

    if root == main:
        return [Layout(main, settings, is_shared), Layout(project, settings, is_own)]
    return [Layout(project, settings, is_kept_here), Layout(main, settings, is_shared)]


def stray_in(folder: Path, config: UserConfig) -> Callable[[Path], bool]:
    """Whether a memory file below `folder` stands in for shared memory, and goes when its worktree goes."""
    main = in_main_worktree(folder)
    if main == folder:
        return lambda path: False
    is_own, is_mains = tracked_in(folder), tracked_in(main)
    if memory_root(folder, config) != folder:
        return lambda path: not is_own(path)
    return lambda path: (
        not is_own(path) and (twin := main / path.relative_to(folder)).exists() and not is_mains(twin)
    )


def tracked_in(folder: Path) -> Callable[[Path], bool]:
    """Whether a file below `folder` is there, and is in the last commit of its worktree."""
    from tasuki.system.checkouts import commit_at_head
    from tasuki.system.commits import has_file

    top = top_of(folder) or folder
    head, prefix = commit_at_head(top), real_path(folder).relative_to(real_path(top))

    def is_tracked(path: Path) -> bool:
        if not (head and path.is_relative_to(folder) and os.path.lexists(path)):
            return False
        try:
            return has_file(top, head, (prefix / path.relative_to(folder)).as_posix())
        except Refusal:
            return True  # Then the worktree keeps to the files that it has.

    return is_tracked
