"""All of a workspace's evidence as a command shows it. While nothing changes, no file is parsed again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tasuki.base.messages import language
from tasuki.base.secrets import has_secret_value
from tasuki.base.text import short_hash
from tasuki.evidence.answers import rules_version
from tasuki.evidence.collect import Basis
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.notes import note_files
from tasuki.store.reading import read_worktrees
from tasuki.store.workspace import Workspace
from tasuki.system.file_table import code_version, summary_path
from tasuki.system.file_version import settled_text
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible
from tasuki.workflows.evidence import EvidenceRow, evidence_rows, read_work


class Overview(NamedTuple):
    shown: list[Any]
    problems: list[str]
    has_unreadable_files: bool = False


def records_of(rows: list[EvidenceRow]) -> list[Any]:
    return [row.record() for row in rows]


def overview_of(
    workspace: Workspace, form: Callable[[list[EvidenceRow]], list[Any]], *, seconds: float | None = None
) -> Overview:
    """`form` turns the rows into plain JSON values."""
    path = summary_path(workspace.root, f"{key_of_path(workspace.project)}-evidence-{form.__name__}")
    version = _version_of_files(workspace)
    with suppress(KeyError, OutOfTime):
        basis, shown, problems = read_if_possible(path)[version]
        if Basis(*basis).holds(workspace, Deadline(seconds)):
            return Overview(shown, problems)
    loaded = read_work(workspace)
    rows, basis = evidence_rows(workspace, loaded, seconds=seconds)
    shown, problems = form(rows), list(map(str, loaded.listing_problems))
    unmasked = [(row.title, row.file) for row in rows], problems
    if version and basis and not loaded.unreadable and not has_secret_value(unmasked):
        write_if_possible(path, {version: [basis, shown, problems]})
    return Overview(shown, problems, bool(loaded.unreadable))


def _version_of_files(workspace: Workspace) -> str:
    """Empty while one is too fresh to be told from its next version."""
    groups = workspace.live_files(), workspace.other_files(), workspace.archive_files(), note_files(workspace)
    versions = [{file: settled_text(file) for file in map(str, paths)} for paths in groups]
    elsewhere = read_worktrees(workspace)
    if elsewhere.unreadable or any(None in group.values() for group in versions):
        return ""
    copies = [(one.name, one.source.data, [e.id for e in one.entries]) for one in elsewhere.documents]
    return short_hash(code_version(), rules_version(), language(), workspace.settings, versions, copies)
