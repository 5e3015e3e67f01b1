"""What `tasuki check` finds in a workspace's files."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tasuki.base.problems import Problem
from tasuki.flags.rules import secret_flag
from tasuki.store.duplicate_cases import case_identity
from tasuki.store.journal.recovery import split_problems
from tasuki.store.reading import LoadedFiles, read_files, read_with_others
from tasuki.store.workspace import Workspace
from tasuki.workflows.conflict_problems import copy_problems
from tasuki.workflows.rescue import stray_files


class CheckResult(NamedTuple):
    files: list[str]
    problems: list[Problem]
    secrets: list[Problem]


def check(workspace: Workspace) -> CheckResult:
    files, others = workspace.live_files() + workspace.archive_files(), workspace.other_files()
    sound = _known_to_be_sound(workspace, files + others)
    loaded = read_with_others(workspace, *([p for p in paths if p not in sound] for paths in (files, others)))
    return CheckResult(
        [workspace.name_of(path) for path in files + others],
        loaded.problems + copy_problems(workspace) + split_problems(workspace) + _stray_problems(workspace),
        secrets_on(loaded),
    )


def _known_to_be_sound(workspace: Workspace, paths: list[Path]) -> set[Path]:
    """The files with no problem of their own, no secret, and no case whose id stands twice."""
    if not workspace.is_worth_a_table(paths):
        return set()

    def cases_if_sound(file: str) -> list[str] | None:
        if not (document := workspace.read_for_table(Path(file))) or document.problems:
            return None
        return [case_identity(entry) for entry in document.entries if entry.is_case]

    rows = workspace.table("sound").rows(map(str, paths), cases_if_sound)
    unsound = read_files(workspace, [path for path in paths if rows[str(path)] is None]).all_entries
    cases = Counter(case_identity(entry) for entry in unsound if entry.is_case)
    cases.update(case for row in rows.values() for case in row or ())
    return {
        path
        for path in paths
        if (row := rows[str(path)]) is not None and all(cases[case] == 1 for case in row)
    }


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
