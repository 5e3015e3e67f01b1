"""An index of Claude Code's notes that is longer than it loads."""

from collections.abc import Iterator

from tasuki.clients.claude.note_files import INDEX
from tasuki.store.reading import read_files
from tasuki.workflows.notes.loaded import cut_off_indexes
from tasuki.workflows.review.rows import ReviewRow, RowKind, WorkspaceDay

CUT_OFF = RowKind("index_too_long", "notes.cut_off", "notes.badge_cut_off", 47)


def index_cut_off(day: WorkspaceDay) -> Iterator[ReviewRow]:
    workspace = day.workspace
    paths = [path for path in workspace.note_files() if path.name == INDEX and day.is_first_at("index", path)]
    for problem in cut_off_indexes(workspace, read_files(workspace, paths).documents):
        path = workspace.root / problem.file
        yield ReviewRow(CUT_OFF, workspace, INDEX, problem.message, None, path, problem.line, ("edit",))
