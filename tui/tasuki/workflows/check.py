"""What `tasuki check` finds in a workspace's files."""

from typing import NamedTuple

from tasuki.base.problems import Problem
from tasuki.flags.rules import secret_flag
from tasuki.store.journal.recovery import split_problems
from tasuki.store.reading import LoadedFiles, read_with_others
from tasuki.store.workspace import Workspace
from tasuki.workflows.conflict_problems import copy_problems
from tasuki.workflows.rescue import stray_files


class CheckResult(NamedTuple):
    files: list[str]
    problems: list[Problem]
    secrets: list[Problem]


def check(workspace: Workspace) -> CheckResult:
    files = workspace.live_files() + workspace.archive_files()
    loaded = read_with_others(workspace, files)
    return CheckResult(
        [workspace.name_of(path) for path in files + workspace.other_files()],
        loaded.problems + copy_problems(workspace) + split_problems(workspace) + _stray_problems(workspace),
        secrets_on(loaded),
    )


def _stray_problems(workspace: Workspace) -> list[Problem]:
    return [
        Problem(workspace.name_of(one.path), None, "stray_copy", str(one)) for one in stray_files(workspace)
    ]


def secrets_on(loaded: LoadedFiles) -> list[Problem]:
    found = {}
    for document in loaded.documents:
        for secret in document.page.secrets[:100]:
            message = secret_flag(secret).reason
            line = document.source.line_of(secret.start)
            found[document.name, line] = Problem(document.name, line, "secret", message)
    return list(found.values())
