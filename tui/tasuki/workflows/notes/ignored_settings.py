"""Where Claude Code may keep its notes in a folder that tasuki does not read."""

from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.clients.claude import CLAUDE
from tasuki.clients.claude.auto_memory import IgnoredFolder, ignored_folders
from tasuki.store.workspace import Workspace


def ignored_settings(workspace: Workspace) -> list[Problem]:
    return [_problem(workspace, ignored) for ignored in ignored_folders(workspace.project)]


def _problem(workspace: Workspace, ignored: IgnoredFolder) -> Problem:
    file = workspace.name_of(ignored.settings)
    message = t(
        "notes.ignored_relative" if ignored.is_users else "notes.ignored_in_project",
        file=file,
        value=ignored.value,
        folder=workspace.auto_memory,
        users=CLAUDE.home / "settings.json",
    )
    return Problem(file, None, "auto_memory_ignored", message)
