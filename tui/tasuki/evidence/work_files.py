"""Which of many files hold work."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tasuki.evidence.answers import tasks_in
from tasuki.markdown.document import Document
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.workspace import Workspace


def files_with_work(workspace: Workspace, paths: list[Path], read: Sequence[Document]) -> list[Path]:
    """The paths that may hold a task, or an id that another file has. Most notes then go unparsed."""
    if not workspace.is_worth_a_table(paths):
        return paths

    def derive(file: str) -> tuple[bool, list[str]] | None:
        if not (document := workspace.read_for_table(Path(file))):
            return None
        return bool(tasks_in(document, OPEN) or tasks_in(document, DONE)), list(document.by_plain_id)

    rows = workspace.table("work").rows(map(str, paths), derive)
    ids = Counter(id for row in rows.values() if row for id in row[1])
    ids.update(id for document in read for id in document.by_plain_id)
    return [
        path for path in paths if not (row := rows[str(path)]) or row[0] or any(ids[id] > 1 for id in row[1])
    ]
