"""A case that has a file to itself is archived as that file, front matter and all."""

import glob
import re
from datetime import date
from pathlib import Path

from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import value_span
from tasuki.store.layout import LEDGER_FOLDER, is_ledger_name
from tasuki.store.plan import Draft

_ARCHIVE = "archive"


def has_own_file(draft: Draft, case: Entry) -> bool:
    path, workspace = case.page.path, draft.workspace
    root, folders = workspace.layout_of(path).root, workspace.settings.ledger or [LEDGER_FOLDER]
    if not case.is_case or not any(root / folder in path.parents for folder in folders):
        return False
    if is_ledger_name(path.name) or path.is_symlink():
        return False
    document = draft.read(path)
    if len(document.entries) > 1:
        return False
    # Under a title of its own, a file is a ledger that happens to hold one case.
    return path.stem in case.head.key or not document.text[case.page.outline.body : case.start].strip()


def archived_path(path: Path, day: date) -> Path:
    return path.parent / _ARCHIVE / f"{day:%Y-%m}" / path.name


def live_path(archived: Path) -> Path | None:
    month = archived.parent
    is_ours = month.parent.name == _ARCHIVE and re.fullmatch(r"\d{4}-\d\d", month.name)
    return month.parent.parent / archived.name if is_ours else None


def undated(case: Entry, *, whole_file: bool = False) -> str:
    """A case's words without the time of its update, which finishing it a second time would change."""
    start, end = (0, len(case.page.text)) if whole_file else (case.start, case.end)
    first, last = value_span(case, "updated") or (end, end)
    return (case.page.text[start:first] + case.page.text[last:end]).rstrip()


def move_file(draft: Draft, case: Entry, path: Path) -> None:
    """Move a case's file, as `case` reads, to `path` or a free name like it, unless it is there already."""
    source, original = case.page.source, draft.read(case.page.path)
    other_months = sorted(path.parent.parent.glob(f"*/{glob.escape(path.name)}")) if live_path(path) else []
    there = [entry for one in (path, *other_months) for entry in draft.read(one, like=original).entries[:1]]
    if undated(case, whole_file=True) not in [undated(entry, whole_file=True) for entry in there]:
        copy = draft.read(draft.unused(path), like=original)
        draft.edit(copy, [source.as_copy()])
    draft.remove(original)
