"""The open entries as `list` prints them, kept so that only changed files are parsed."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.cli.listing import file_note, print_rows, row_maker
from tasuki.flags.rules import FlagContext
from tasuki.markdown.document import Document
from tasuki.markdown.status import OPEN
from tasuki.markdown.twins import id_among_files
from tasuki.store.document_cache import has_twin_kinds
from tasuki.store.naming import ids_across_files
from tasuki.store.reading import read_memory
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.workflows.entries.flag_stamps import FlagStamp, FlagStamps
from tasuki.workflows.entries.json_rows import entry_record

_MOST_ENTRIES = 2000
"""Keeping more would slow the `list` after each edit too much."""


class KeptFile(NamedTuple):
    plain_ids: list[str]
    rows: list[tuple[str, str, str, Any]]
    """An entry's plain id, its id, its id if another file shares the plain one, and what follows the id."""
    note: str
    """What ends each line if there are several files."""
    stamp: FlagStamp
    relatives: list[str] | None
    """The versions of its archives, if its ids heed them."""


def print_open_entries(
    workspace: Workspace, own: list[Path], others: list[Path], as_json: bool
) -> int | None:
    """The exit code. None, with nothing printed, if no open entry could be kept."""
    flag_context, paths = workspace.flag_context(), own + others
    kept = _kept_files(workspace, flag_context, paths, as_json)
    if not any(file.rows for file in kept.values()):
        return None
    own, others = ([path for path in some if str(path) not in kept] for some in (own, others))
    loaded = read_memory(workspace, own, others)._replace(passed_over=len(kept))
    taken = Counter(chain.from_iterable(file.plain_ids for file in kept.values()))
    ids, several = ids_across_files(loaded.documents, taken), loaded.are_several
    taken.update(plain for document in loaded.documents for plain in document.by_plain_id)
    show, read = row_maker(flag_context, entry_record, as_json, several=several), dict[str, list[Any]]()
    for entry in loaded.entries:
        if entry.status == OPEN:
            place = "" if entry.page.worktree else str(entry.page.path)
            read.setdefault(place, []).append(show(entry, ids.get(entry, entry.id)))
    rows: list[Any] = []
    for name in (*map(str, paths), ""):
        if not (file := kept.get(name)):
            rows += read.get(name, ())
            continue
        note = file.note if several else ""
        for plain, alone, shared, row in file.rows:
            entry_id = shared if taken[plain] > 1 else alone
            rows.append(row | {"id": entry_id} if as_json else entry_id + row + note)
    return print_rows(workspace, loaded, rows, as_json)


def _kept_files(
    workspace: Workspace, flag_context: FlagContext, paths: list[Path], as_json: bool
) -> dict[str, KeptFile]:
    """By path."""
    stamps = FlagStamps(flag_context)
    show = row_maker(flag_context, entry_record, as_json, several=False)

    def relatives_of(path: Path) -> list[str]:
        return [f"{one} {version_text(one)}" for one in workspace.layout.with_archives(path) if one != path]

    def rows_of(document: Document) -> list[tuple[str, str, str, Any]]:
        plain_of = {entry: plain for plain, entries in document.by_plain_id.items() for entry in entries}
        listed = ((entry, plain_of[entry]) for entry in document.entries if entry.status == OPEN)
        return [
            (
                plain,
                entry.id if entry.twin else plain,
                id_among_files(plain, entry, document.home),
                show(entry, ""),
            )
            for entry, plain in listed
        ]

    def derive(file: str) -> KeptFile | None:
        relatives = relatives_of(path := Path(file))
        document = workspace.read_for_table(path)
        if not document or len(document.entries) > _MOST_ENTRIES or not (stamp := stamps.of(document)):
            return None
        heeded = relatives if has_twin_kinds(document) else None
        return KeptFile([*document.by_plain_id], rows_of(document), file_note(document.page), stamp, heeded)

    def holds(file: str, row: Any) -> bool:
        ids, _, _, stamp, relatives = row
        return stamps.holds(stamp, ids) and (relatives is None or relatives == relatives_of(Path(file)))

    table = workspace.table("list-json" if as_json else "list", stamps.basis)
    rows = table.rows(map(str, paths), derive, holds)
    return {file: KeptFile._make(row) for file, row in rows.items() if row}
