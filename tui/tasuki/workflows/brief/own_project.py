"""A session in a repository hears of that project's entries before those of the others in its vault."""

from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project, project_of
from tasuki.store.workspace import Workspace
from tasuki.system.worktrees import in_main_worktree

_GROUPS = ("due", "doubtful", "open")


def put_own_project_first(workspace: Workspace, groups: dict[str, list[Entry]]) -> list[Entry]:
    """Takes other projects' entries out of `groups` and returns them, if any entry names this project."""
    name = in_main_worktree(workspace.project).name
    own = {entry for group in _GROUPS for entry in groups[group] if is_in_project(entry, name)}
    others: list[Entry] = []
    for group in _GROUPS if own else ():
        kept = {entry for entry in groups[group] if entry in own or not project_of(entry)}
        others += (entry for entry in groups[group] if entry not in kept)
        groups[group] = sorted((e for e in groups[group] if e in kept), key=lambda entry: entry not in own)
    return others
