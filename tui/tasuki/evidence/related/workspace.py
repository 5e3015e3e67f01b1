"""The relations in a workspace's files, kept for as long as none of the files changes."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.evidence.answers import rules_version
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.model import Related, Relative
from tasuki.markdown.document import Document
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.system.folders import cache_folder
from tasuki.system.user_files import key_of_path, read_record, write_if_possible

Relations = dict[Relative, tuple[Related, ...]]


def relations_in(
    workspace: Workspace, documents: Sequence[Document], notes: Sequence[Path], deadline: Deadline
) -> Relations:
    """Among these documents, the archives and the notes. Raises OutOfTime."""
    archives = workspace.archive_files()
    # Another worktree's version of an entry is the same entry.
    documents = [document for document in documents if not document.page.worktree]
    contents = [(document.name, sha256(document.source.data).digest()) for document in documents]
    state = (rules_version(), contents, [(path, version_text(path)) for path in [*archives, *notes]])
    version = sha256(ascii(state).encode()).hexdigest()
    cache = cache_folder() / "evidence" / f"{key_of_path(workspace.project)}-related.json"
    with suppress(Refusal, LookupError, TypeError, ValueError):  # None is kept, or it is damaged.
        return {
            Relative(*one): tuple(Related(relation, Relative(*other)) for relation, other in related)
            for one, related in read_record(cache)[version]
        }
    from tasuki.evidence.related.finding import find_related  # Late: a cached answer needs none of it.
    from tasuki.evidence.related.reading import subjects_in

    found = find_related(subjects_in(workspace, documents, archives, notes, deadline), deadline)
    relations = {subject.relative: tuple(related) for subject, related in found.items()}
    write_if_possible(cache, {version: list(relations.items())})
    return relations
