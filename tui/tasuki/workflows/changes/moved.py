"""Telling a removal from a move to a place that is not followed: an archive, another file or workspace."""

from functools import cached_property
from glob import escape

from tasuki.base.secrets import mask
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.status import DONE
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_of
from tasuki.workflows.changes.log import Change
from tasuki.workflows.workspaces import Workspaces


class Moves:
    """Only a file that was written after the entry last stood at home can have taken it in."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def judged(self, change: Change) -> Change | None:
        """None for a mere move. What was finished on its way to the archive is `done`."""
        if change.kind != "removed":
            return change
        if change.shape == "whole":
            if self._is_retired(change):  # No session reads it any more, so the person must hear of it.
                return change._replace(kind="done", after=change.before or "", is_open=False)
            return None if self._has_file_moved(change) else change
        for copy in self._copies(change):
            if not (change.is_open and copy.status == DONE):
                return None
            text = mask(copy.page.text[copy.start : content_end(copy)])
            return change._replace(kind="done", id=copy.id, after=text, is_open=False)
        return change

    def _copies(self, change: Change) -> list[Entry]:
        return [
            entry
            for document, written in self._elsewhere
            if written >= change.stood_at and document.name != change.file
            for entry in document.by_key.get(change.key, ())
        ]

    @cached_property
    def _elsewhere(self) -> list[tuple[Document, int]]:
        own, *others = Workspaces(self._workspace).all
        documents = read_files(own, [*own.archive_files(), *own.other_files()]).documents
        for other in others:
            files = [path for path in other.live_files() if path not in own.live_files()]
            documents += read_files(own, files).documents
        versions = ((document, version_of(document.path)) for document in documents)
        return [(document, version.changed) for document, version in versions if version]

    def _is_retired(self, change: Change) -> bool:
        path = self._workspace.root / change.file
        for folder in (one for one in self._workspace.note_folders if one.holds(path)):
            versions = (version_of(one) for one in folder.put_away_files() if one.name == path.name)
            return any(version and version.changed >= change.stood_at for version in versions)
        return False

    def _has_file_moved(self, change: Change) -> bool:
        workspace = self._workspace
        path = workspace.root / change.file
        name = escape(path.name)
        nearby = [*path.parent.parent.glob(f"*/{name}"), *path.parent.glob(f"*/{name}")]
        found = (*nearby, *workspace.root.glob(f"*/{name}"), *workspace.root.glob(f"*/*/{name}"))
        return any(one != path and (v := version_of(one)) and v.changed >= change.stood_at for one in found)
