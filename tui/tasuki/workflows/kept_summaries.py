"""What a command makes of a whole workspace, kept until a file, a branch or other evidence changes."""

import os
import time
from collections.abc import Callable
from typing import Any

from tasuki.base.messages import language
from tasuki.base.text import short_hash
from tasuki.evidence.basis import Basis, git_files
from tasuki.evidence.notes import note_files
from tasuki.store.settings import users_of_vault
from tasuki.store.workspace import Workspace
from tasuki.system.file_table import code_version, summary_path
from tasuki.system.file_version import settled_text
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible

_PACKAGES = ("evidence", "ledger", "workflows", "workflows/brief")


def kept_summary(
    workspace: Workspace,
    name: str,
    make: Callable[[], tuple[Any, Basis | None]],
    *,
    also: object = None,
    holds: Callable[[Any], bool] = bool,
    seconds: float | None = None,
) -> Any:
    """`make` gives plain JSON values, and no basis if they must not be kept. They depend on `also` too."""
    path = summary_path(workspace.root, f"{key_of_path(workspace.project)}-{name}")
    version = _version_of(workspace, also)
    if kept := read_if_possible(path).get(version):
        basis, summary = kept
        if holds(summary) and Basis(*basis).holds(workspace, seconds):
            return summary
    summary, basis = make()
    if version and basis:
        write_if_possible(path, {version: [basis, summary]})
    return summary


def _version_of(workspace: Workspace, also: object) -> str:
    """Empty while a file is too fresh to be told from its next version."""
    found = workspace.live_files(), workspace.other_files(), workspace.archive_files(), note_files(workspace)
    groups = [list(map(str, paths)) for paths in found]
    folders = dict.fromkeys(os.path.dirname(file) for files in groups for file in files)
    versions = [
        {file: settled_text(file) for file in files} for files in (*groups, git_files(workspace, folders))
    ]
    copies = []
    if workspace.worktrees():
        from tasuki.store.reading import read_worktrees

        if (elsewhere := read_worktrees(workspace)).unreadable:
            return ""
        copies = [(one.name, one.source.data, [e.id for e in one.entries]) for one in elsewhere.documents]
    if any(None in group.values() for group in versions):
        return ""
    users = {user: user.is_dir() for user in users_of_vault(workspace.root, workspace.config)}
    setting = code_version(*_PACKAGES), language(), time.tzname, time.timezone, workspace.settings, users
    return short_hash(setting, versions, copies, also)
