"""Printing a list of entries."""

import os
from collections.abc import Callable, Sequence, Set
from datetime import date
from functools import cache, partial
from typing import Any

from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.cli.output import say_rows, tell
from tasuki.flags.context import FlagContext
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.status import OPEN
from tasuki.markdown.twins import id_among_files
from tasuki.store.naming import listed_id, twin_note
from tasuki.store.reading import LoadedFiles, tell_namesakes_apart
from tasuki.store.workspace import Workspace
from tasuki.workflows.conflict_problems import entry_copy_problems
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.entries.json_rows import JsonRow, entry_record

Describe = Callable[[Entry, FlagContext], JsonRow]
RowMaker = Callable[[Entry, str], Any]
"""Given an entry and the id to print, a line that begins with that id, or a JSON row."""


def print_entries(
    workspace: Workspace, loaded: LoadedFiles, entries: Sequence[Entry], describe: Describe, as_json: bool
) -> int:
    """Returns the exit code: a file that could not be read makes the list incomplete."""
    show = _row_maker(workspace.flag_context(), describe, as_json, several=loaded.are_several)
    say_rows([show(entry, listed_id(entry)) for entry in entries], as_json)
    for problem in loaded.listing_problems + entry_copy_problems(workspace):
        tell(problem)
    if not (loaded.documents or loaded.unreadable or loaded.passed_over or as_json):
        tell(t("cli.no_files", root=workspace.root))
    return 1 if loaded.unreadable else 0


def open_rows_by_file(
    loaded: LoadedFiles, taken: Set[str], flag_context: FlagContext, as_json: bool
) -> dict[str, list[Any]]:
    """For a list with further files, which have the ids `taken`. Other worktrees' rows are under ""."""
    show = _row_maker(flag_context, entry_record, as_json, several=True)
    tell_namesakes_apart(loaded.documents, taken)
    rows: dict[str, list[Any]] = {}
    for entry in loaded.entries:
        if entry.status == OPEN:
            place = "" if entry.page.worktree else str(entry.page.path)
            rows.setdefault(place, []).append(show(entry, listed_id(entry)))
    return rows


def rows_to_keep(
    document: Document, flag_context: FlagContext, as_json: bool, *, is_alone: bool
) -> list[tuple[str, str, str, Any]]:
    """As in `KeptFile`. A file that `is_alone` in its list needs no id to tell it from others."""
    show = _row_maker(flag_context, entry_record, as_json, several=False)
    plain_of = {entry: plain for plain, entries in document.by_plain_id.items() for entry in entries}
    listed = ((entry, plain_of[entry]) for entry in document.entries if entry.status == OPEN)
    return [
        (
            plain,
            entry.id if entry.twin else plain,
            "" if is_alone else id_among_files(plain, entry, document.home),
            show(entry, ""),
        )
        for entry, plain in listed
    ]


def _row_maker(flag_context: FlagContext, describe: Describe, as_json: bool, *, several: bool) -> RowMaker:
    if as_json:
        return lambda entry, entry_id: describe(entry, flag_context) | {"id": entry_id}
    return partial(_line, flag_context, several)


@cache
def _day_column(day: date | None) -> str:
    return str(day or " " * 10)


def _line(flag_context: FlagContext, several: bool, entry: Entry, entry_id: str) -> str:
    marks = [flag.name for flag in flags_of(entry, flag_context)]
    if entry.status != OPEN:
        marks.insert(0, entry.status)
    parts = [entry_id] if entry.is_case else [entry_id, _day_column(entry.day), one_line(entry.title)]
    parts[-1] += "" if entry.is_case and "@" in entry_id else twin_note(entry)
    if marks:
        parts.append(f"[{' '.join(marks)}]")
    if entry.is_case and entry.fields.get("next"):
        parts.append(f"› {one_line(entry.fields['next'])}")
    return "  ".join(parts) + (file_note(entry.page) if several else "")


def file_note(page: Page) -> str:
    # The folder of Claude Code's notes has a name that would fill the line.
    file = f"auto-memory: {page.path.name}" if page.role == "note" and os.path.isabs(page.name) else page.name
    return f"  ({page.worktree.name if page.worktree else file})"
