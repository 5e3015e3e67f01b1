"""The relations in a workspace's files, kept for as long as none of the files changes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal
from tasuki.base.text import short_hash
from tasuki.evidence.answers import rules_version
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.model import Related, Relative
from tasuki.evidence.work_files import files_with_work
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.reading import read_files, tell_namesakes_apart
from tasuki.store.workspace import Workspace
from tasuki.system.file_table import summary_path
from tasuki.system.file_version import version_text
from tasuki.system.user_files import key_of_path, read_if_possible, write_if_possible

Relations = dict[Relative, tuple[Related, ...]]


def relations_in(workspace: Workspace, notes: Sequence[Path], deadline: Deadline) -> Relations:
    """Among the workspace's files, the archives and the notes. After OutOfTime, the next call goes on."""
    own, others, archives = workspace.live_files(), workspace.other_files(), workspace.archive_files()
    versions = [(str(path), version_text(path)) for path in (*archives, *notes)]
    version = short_hash(rules_version(), workspace.settings, _digests(workspace, own + others), versions)
    cache = summary_path(workspace.root, f"{key_of_path(workspace.project)}-related")
    record = read_if_possible(cache)
    with suppress(LookupError, TypeError, ValueError):  # None is kept, or it is damaged.
        return {
            Relative(*one): tuple(Related(relation, Relative(*other)) for relation, other in related)
            for one, related in record[version]
        }
    from tasuki.evidence.related.finding import (  # Late: a cached answer needs none of it.
        Progress,
        find_related,
    )
    from tasuki.evidence.related.reading import subjects_in

    # Not another worktree's files: its version of an entry is the same entry.
    documents = read_files(workspace, own).documents
    documents += read_files(workspace, files_with_work(workspace, others, documents)).documents
    tell_namesakes_apart(documents)  # What is kept must not depend on which files the caller had read.
    subjects = subjects_in(workspace, documents, archives, notes, deadline)
    begun = f"begun {version} {len(subjects)}"
    progress = Progress(*record.get(begun, ()))
    try:
        found = find_related(subjects, deadline, progress)
    except OutOfTime:
        write_if_possible(cache, {begun: [progress.steps, progress.pairs]})
        raise
    relations = {subject.relative: tuple(related) for subject, related in found.items()}
    write_if_possible(cache, {version: list(relations.items())})
    return relations


def _digests(workspace: Workspace, paths: list[Path]) -> dict[str, str | None]:
    def digest_of(file: str) -> str | None:
        with suppress(Refusal):
            return sha256_hex(workspace.read_bytes(Path(file), STILL_FOR) or b"")[:16]
        return None

    if workspace.is_worth_a_table(paths):
        return workspace.table("digests").rows(map(str, paths), digest_of)
    return {file: digest_of(file) for file in map(str, paths)}
