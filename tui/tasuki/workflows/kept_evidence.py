"""All of a workspace's evidence as a command shows it. While nothing changes, no file is parsed again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from tasuki.base.secrets import has_secret_value
from tasuki.evidence.basis import Basis
from tasuki.store.workspace import Workspace
from tasuki.workflows.evidence import EvidenceRow, evidence_rows, read_work
from tasuki.workflows.kept_summaries import kept_summary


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

    def make() -> tuple[Overview, Basis | None]:
        loaded = read_work(workspace)
        rows, basis = evidence_rows(workspace, loaded, seconds=seconds)
        overview = Overview(form(rows), list(map(str, loaded.listing_problems)), bool(loaded.unreadable))
        unmasked = [(row.title, row.file) for row in rows], overview.problems
        return overview, None if loaded.unreadable or has_secret_value(unmasked) else basis

    return Overview(*kept_summary(workspace, f"evidence-{form.__name__}", make, seconds=seconds))
