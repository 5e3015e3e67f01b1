"""The open entries as `list` prints them, kept so that only changed files are parsed.

If no file has changed, the Markdown reader is not even imported.
"""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.cli.output import say_rows, tell
from tasuki.flags.context import FlagContext
from tasuki.store.document_cache import has_twin_kinds
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.workflows.conflict_problems import entry_copy_problems
from tasuki.workflows.entries.flag_stamps import FlagStamp, FlagStamps


class KeptFile(NamedTuple):
    plain_ids: list[str]
    rows: list[tuple[str, str, str, Any]]
    """An entry's plain id, its id, its id if another file shares the plain one, and what follows the id."""
    note: str
    """What ends each line if there are several files."""
    stamp: FlagStamp
    relatives: list[str] | None
    """The versions of its archives, if its ids heed them."""


def print_list(
    workspace: Workspace, everything: bool = False, project: str | None = None, as_json: bool = False
) -> int:
    """Returns the exit code."""
    paths = workspace.listed_files(), workspace.other_files()
    is_usual = not everything and project is None
    if is_usual and (code := _print_open_entries(workspace, *paths, as_json)) is not None:
        return code
    from tasuki.cli.full_list import print_full_list
    from tasuki.store.reading import read_memory

    return print_full_list(workspace, read_memory(workspace, *paths), everything, project, as_json)


def _print_open_entries(
    workspace: Workspace, own: list[Path], others: list[Path], as_json: bool
) -> int | None:
    """The exit code. None, with nothing printed, if no open entry could be kept."""
    flag_context, paths = workspace.flag_context(), own + others
    kept = _kept_files(workspace, flag_context, paths, as_json)
    if not any(file.rows for file in kept.values()):
        return None
    own, others = ([path for path in some if str(path) not in kept] for some in (own, others))
    taken = Counter(chain.from_iterable(file.plain_ids for file in kept.values()))
    read: dict[str, list[Any]] = {}
    problems, code = entry_copy_problems(workspace), 0
    several = len(kept) > 1
    if own or others or workspace.worktrees():
        from tasuki.cli.listing import open_rows_by_file
        from tasuki.store.reading import read_memory

        loaded = read_memory(workspace, own, others)
        several |= bool(loaded.documents)
        read = open_rows_by_file(loaded, taken.keys(), flag_context, as_json)
        taken.update(plain for document in loaded.documents for plain in document.by_plain_id)
        problems, code = loaded.listing_problems + problems, 1 if loaded.unreadable else 0
    rows: list[Any] = []
    for name in (*map(str, paths), ""):
        if not (file := kept.get(name)):
            rows += read.get(name, ())
            continue
        note = file.note if several else ""
        for plain, alone, shared, row in file.rows:
            entry_id = shared if taken[plain] > 1 else alone
            rows.append(row | {"id": entry_id} if as_json else entry_id + row + note)
    say_rows(rows, as_json)
    for problem in problems:
        tell(problem)
    return code


def _kept_files(
    workspace: Workspace, flag_context: FlagContext, paths: list[Path], as_json: bool
) -> dict[str, KeptFile]:
    """By path."""
    stamps, is_alone = FlagStamps(flag_context), len(paths) == 1 and not workspace.worktrees()

    def relatives_of(path: Path) -> list[str]:
        return [f"{one} {version_text(one)}" for one in workspace.layout.with_archives(path) if one != path]

    def derive(file: str) -> KeptFile | None:
        from tasuki.cli.listing import file_note, rows_to_keep

        relatives = relatives_of(path := Path(file))
        if not (document := workspace.read_for_table(path)) or not (stamp := stamps.of(document)):
            return None
        rows = rows_to_keep(document, flag_context, as_json, is_alone=is_alone)
        heeded = relatives if has_twin_kinds(document) else None
        return KeptFile([*document.by_plain_id], rows, file_note(document.page), stamp, heeded)

    def holds(file: str, row: Any) -> bool:
        ids, _, _, stamp, relatives = row
        return stamps.holds(stamp, ids) and (relatives is None or relatives == relatives_of(Path(file)))

    table = workspace.table("list-json" if as_json else "list", (stamps.basis, is_alone))
    rows = table.rows(map(str, paths), derive, holds)
    return {file: KeptFile._make(row) for file, row in rows.items() if row}
