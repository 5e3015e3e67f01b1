"""The library: every document, with what is known of its use."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.progress import ProgressWatch
from tasuki.library.authors import last_author, later_readers
from tasuki.library.files import History, document_names, history_of, is_under_git
from tasuki.library.references import name_key, references
from tasuki.library.selection import for_rereading
from tasuki.library.uses import uses_of
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.project import project_of
from tasuki.sessions.transcripts.files import user_folders
from tasuki.store.workspace import Workspace

SurveyStage = Literal["files", "links", "sessions", "authors"]
SurveyProgress = Callable[[SurveyStage, int, int], None]
"""Given a stage, and how much of how much is done."""


class LibraryDocument(NamedTuple):
    path: str
    updated_at: datetime | None
    author: TranscriptLocation | None
    """The session that saved it last. None once a person has edited it."""
    linked_from: list[str]
    readers: list[TranscriptLocation]
    """The later sessions that read it."""
    uncommitted: bool = False
    problem: str = ""

    def record(self) -> dict[str, object]:
        author = self.author and self.author.transcript
        return {
            "path": self.path,
            "updated_at": self.updated_at and self.updated_at.isoformat(timespec="seconds"),
            "session": author and author.session_id,
            "client": author and author.client,
            "referenced_by": len(self.linked_from),
            "read_again": bool(self.readers),
            "linked_from": self.linked_from,
            "read_by": [location.transcript.session_id for location in self.readers],
            "uncommitted": self.uncommitted,
            "problem": self.problem or None,
        }


class Library(NamedTuple):
    documents: list[LibraryDocument]
    has_records: bool
    """Whether any transcript names a document. Without one, reading is unknown rather than absent."""

    @property
    def read_again(self) -> int:
        return sum(bool(document.readers) for document in self.documents)

    @property
    def headline(self) -> str:
        total = len(self.documents)
        if not (total and self.has_records):
            return t("library.unknown" if total else "library.none", count=total)
        return t("library.share", read=self.read_again, total=total, share=self.read_again / total)

    def record(self) -> dict[str, object]:
        total = len(self.documents)
        return {
            "total": total,
            "read_again": self.read_again,
            "share": round(self.read_again / total, 4) if total and self.has_records else None,
            "documents": [document.record() for document in self.documents],
        }


def survey(
    workspace: Workspace,
    progress: SurveyProgress = lambda *_: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Library:
    """Slow for a large project: a screen calls it from a thread. Raises `Cancelled` if asked to stop."""

    def watch(stage: SurveyStage) -> ProgressWatch:
        progress(stage, 0, 0)
        return ProgressWatch(partial(progress, stage), cancelled)

    root, project = workspace.project, project_of(workspace)
    watch("files")
    under_git = is_under_git(root)
    with ThreadPoolExecutor(1) as pool:  # git works while the files are looked at.
        asked = pool.submit(history_of, root) if under_git else None
        real_paths = document_names(root, under_git=under_git)
        names = list(real_paths)
        linked_from, unreadable = references(root, names, watch("links"))
    history = asked.result() if asked else History({}, set())
    uses = uses_of(project, root, user_folders(), watch("sessions"))
    documents, authors_watch, has_records = [], watch("authors"), False
    kept, used_files = for_rereading(workspace, names), set(map(_file_key, uses))
    for number, name in enumerate(kept):
        # The file's name is compared first, since `name_of` asks the disk about each part of a path.
        may_be_used = used_files and _file_key(real_paths[name]) in used_files
        own = uses.get(project.name_of(f"{root}/{name}"), []) if may_be_used else []
        versions, uncommitted, author = history.versions.get(name, []), history.is_uncommitted(name), None
        if own:
            has_records = True
            authors_watch.progress(number, len(kept))
            authors_watch.check()
            with suppress(Refusal):
                author = last_author(root, name, own, versions, uncommitted=uncommitted)
        # Nothing records when a person made an edit that is not committed.
        committed = versions[0].time if versions and not uncommitted else None
        updated, readers = author.when if author else committed, later_readers(own) if own else []
        documents.append(
            LibraryDocument(
                name, updated, author, linked_from[name], readers, uncommitted, unreadable.get(name, "")
            )
        )
    return Library(documents, has_records)


def _file_key(path: str) -> str:
    return name_key(path.rpartition("/")[2])
