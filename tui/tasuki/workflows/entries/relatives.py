"""From a related entry, as the evidence names it, to that entry as it is now."""

from tasuki.base.errors import Refusal
from tasuki.evidence.flags import closable_by
from tasuki.evidence.model import Evidence, Related, Relative
from tasuki.markdown.document import Document
from tasuki.markdown.done_notes import IN_FAVOUR_OF_ANOTHER, reason_of
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import DONE
from tasuki.markdown.twins import id_among_files
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.endings import PLAINLY_DONE, Ending, Survivor


def entry_of(workspace: Workspace, relative: Relative) -> Entry | None:
    """None for a note, and for an entry that has left its file."""
    for files in (workspace.live_files, workspace.other_files, workspace.archive_files):
        if paths := [path for path in files() if workspace.name_of(path) == relative.file]:
            documents = read_files(workspace, paths).documents
            return next((one for document in documents for one in _named(document, relative.id)), None)
    return None


def _named(document: Document, id: str) -> list[Entry]:
    """The id may be one that tells the entry from a namesake in another file."""
    plain = id.rpartition("-")[0]
    namesakes = document.by_plain_id.get(plain, ())
    found = [entry for entry in namesakes if id_among_files(plain, entry, document.home) == id]
    return found or [entry for entry in document.entries if entry.id == id]


def up_to_date(workspace: Workspace, evidence: Evidence) -> Evidence:
    """The evidence with its open relatives read again, since some may have been closed meanwhile."""

    def now(related: Related) -> Related | None:
        if related.other.state == "note" and not (workspace.root / related.other.file).exists():
            return None  # It has been retired.
        if related.other.state != "open":
            return related
        other = entry_of(workspace, related.other)
        if other is None or (reason := reason_of(other)) in IN_FAVOUR_OF_ANOTHER:
            return None
        if other.status != DONE:
            return related
        ended = related.other._replace(state="dropped" if reason == "dropped" else "done", day="")
        return related._replace(other=ended)

    return evidence._replace(related=tuple(filter(None, map(now, evidence.related))))


def survivor_of(workspace: Workspace, relative: Relative) -> Survivor:
    if relative.state == "note":
        return Survivor(relative.title, relative.id, workspace.root / relative.file)
    if other := entry_of(workspace, relative):
        return Survivor.of(other)
    raise Refusal("findings.relative_gone", title=relative.title)


def ending_as_twin(workspace: Workspace, entry: Entry, evidence: Evidence | None) -> Ending:
    if not (related := closable_by(entry, evidence)):
        raise Refusal("findings.no_twin")
    by = survivor_of(workspace, related.other)
    return Ending(reason="duplicate" if related.relation == "duplicate" else "superseded", by=by)


def ending_on(evidence: Evidence | None) -> Ending:
    """Done, with the commit that the person was shown as having done it."""
    commit = evidence.finishing_commit if evidence else None
    return Ending(commit=(commit.id, commit.subject)) if commit else PLAINLY_DONE
