"""Claude Code names its folder of notes after the project's path, and so loses it when the project moves."""

from pathlib import Path

from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.clients.claude.note_files import note_names
from tasuki.store.workspace import Workspace
from tasuki.system.moved_folders import follow_move
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import in_main_worktree


def notes_left_behind(workspace: Workspace) -> list[Problem]:
    """Notes under a former path of the project, unless another folder has taken that path since."""
    paths = (Path(old) for old in follow_move(in_main_worktree(workspace.project)))
    folders = dict.fromkeys(auto_memory_folder(path) for path in paths if not path.exists())
    return [
        Problem(
            str(old), None, "auto_memory_left", t("notes.left_behind", old=old, new=workspace.auto_memory)
        )
        for old in folders
        if real_path(old) != real_path(workspace.auto_memory) and any(note_names(str(old)))
    ]
