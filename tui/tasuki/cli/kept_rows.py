"""The open entries of the other files as `list` prints them, kept so that only changed files are parsed."""

import os
import time
from collections import Counter
from datetime import timedelta, timezone
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base import clock
from tasuki.cli.listing import RowMaker, print_rows, row_maker
from tasuki.flags.rules import FlagContext
from tasuki.markdown.status import OPEN
from tasuki.markdown.twins import id_among_files
from tasuki.store.naming import ids_across_files
from tasuki.store.reading import read_memory
from tasuki.store.workspace import Workspace, has_twin_kinds
from tasuki.workflows.entries.json_rows import entry_record


class KeptFile(NamedTuple):
    plain_ids: list[str]
    rows: list[tuple[str, str, str, Any]]
    """An entry's plain id, its id, its id if another file shares the plain one, and what is printed."""
    zone: float | None
    day: str
    """In that zone, when the flags were worked out."""
    edits: list[str]
    """What was known then of when its entries were edited."""
    heeds_archives: bool


def print_open_entries(workspace: Workspace, others: list[Path], as_json: bool) -> int | None:
    """The exit code. None, with nothing printed, where no rows are kept."""
    flag_context = workspace.flag_context()
    show = row_maker(flag_context, entry_record, as_json, several=True)
    kept = _kept_files(workspace, flag_context, others, "json" if as_json else "lines", show)
    if len(kept) < 2 or not any(file.rows for file in kept.values()):
        return None
    unkept = [path for path in others if str(path) not in kept]
    loaded = read_memory(workspace, unkept)._replace(passed_over=len(kept))
    taken = Counter(chain.from_iterable(file.plain_ids for file in kept.values()))
    ids = ids_across_files(loaded.documents, taken)
    taken.update(plain for document in loaded.documents for plain in document.by_plain_id)
    own, elsewhere, read = list[Any](), list[Any](), {str(path): list[Any]() for path in unkept}
    for entry in loaded.entries:
        if entry.status == OPEN:
            place = elsewhere if entry.page.worktree else read.get(str(entry.page.path), own)
            place.append(show(entry, ids.get(entry, entry.id)))
    for name in map(str, others):
        if name not in kept:
            own += read[name]
            continue
        for plain, alone, shared, row in kept[name].rows:
            entry_id = shared if taken[plain] > 1 else alone
            own.append(row | {"id": entry_id} if as_json else entry_id + row)
    return print_rows(workspace, loaded, own + elsewhere, as_json)


def _kept_files(
    workspace: Workspace, flag_context: FlagContext, paths: list[Path], name: str, show: RowMaker
) -> dict[str, KeptFile]:
    """By path. A file is missing if its rows depend on more than itself, or if it has a problem to report."""
    now, edit_days = flag_context.now or clock.now(), flag_context.edit_days

    @cache
    def day_in(zone: float | None) -> str:
        return str(now.astimezone(None if zone is None else timezone(timedelta(seconds=zone))).date())

    def has_archives(path: Path) -> bool:
        return len(workspace.layout.with_archives(path)) > 1

    def derive(file: str) -> KeptFile | None:
        document = workspace.read_for_table(Path(file))
        if not document or any(entry.is_case for entry in document.entries):
            return None
        page, heeds_archives = document.page, has_twin_kinds(document)
        if heeds_archives and has_archives(page.path):
            return None
        plain_of = {entry: plain for plain, entries in document.by_plain_id.items() for entry in entries}
        rows = [
            (
                plain,
                entry.id if entry.twin else plain,
                id_among_files(plain, entry, document.home),
                show(entry, ""),
            )
            for entry in document.entries
            if entry.status == OPEN and (plain := plain_of[entry])
        ]
        zone, ids = (
            page.zone.utcoffset(None).total_seconds() if page.zone else None,
            list(document.by_plain_id),
        )
        return KeptFile(ids, rows, zone, day_in(zone), edit_days.known_of(ids), heeds_archives)

    def holds(file: str, row: Any) -> bool:
        ids, _, zone, day, edits, heeds_archives = row
        is_same = day == day_in(zone) and edits == edit_days.known_of(ids)
        return bool(is_same) and not (heeds_archives and has_archives(Path(file)))

    table = workspace.table(
        f"list-{name}", (flag_context.today, time.tzname, time.timezone, os.environ.get("TZ"))
    )
    return {
        file: KeptFile._make(row) for file, row in table.rows(map(str, paths), derive, holds).items() if row
    }
