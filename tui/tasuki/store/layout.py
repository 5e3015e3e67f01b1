"""Where a workspace keeps its files."""

import os
import re
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from tasuki.base.patterns import lazy
from tasuki.store.project_root import MEMORY_FOLDERS, MEMORY_NAME, usual_memory_files
from tasuki.store.settings import Settings
from tasuki.system.conflict_copies import ConflictCopy
from tasuki.system.folder_contents import copies_beside, copies_under, has_links, names_in, walk
from tasuki.system.spelling import real_path

DEFAULT_MEMORY = "memory/working-memory.md"
DEFAULT_LEDGER = "06-todo/ledger.md"
LEDGER_FOLDER = "06-todo"

_IN_MEMORY_NAME = lazy(r"working[-_ ]memory", re.IGNORECASE)
_OTHER_LEDGERS = ("ledger.md", "task-ledger.md", "docs/ledger.md", "docs/task-ledger.md", "tasks/todo.md")
_ARCHIVE_WORD = lazy("archive|アーカイブ")
_ARCHIVE_FOLDER = lazy(r"[\W\d_]*(?:archived?|archives|(?:完了)?アーカイブ)", re.IGNORECASE)
_ARCHIVE_NAME = lazy(
    r"(?:(?P<of>.+)[-_ ])?(?:archive|(?:完了)?アーカイブ)(?P<month>[-_]\d{4}(?:-?\d\d)?)?\.md", re.IGNORECASE
)
_CUT_NAME = lazy(r"(.+)-archive-\d{4}-\d\d\.md")
_DECISION_FOLDERS = (
    "02_Knowledge/decisions", "docs/adr", "docs/decisions", "doc/adr", "docs/adrs", "docs/ADR",
    "docs/architecture/decisions", "docs/architecture/adr", "adr", "decisions",
)  # fmt: skip


def is_memory_name(path: Path) -> bool:
    return bool(_IN_MEMORY_NAME().search(path.name))


def is_ledger_name(name: str) -> bool:
    *folders, file = name.split("/")
    return LEDGER_FOLDER in folders or "ledger" in file.lower() or "台帳" in file


def archives_beside(files: list[Path]) -> list[Path]:
    """Those that `compact` has cut from the files. No archive folder is looked through."""
    stems = {os.path.splitext(path)[0] for path in files}
    return [
        Path(folder, name)
        for folder in sorted(set(map(os.path.dirname, stems)))
        for name in names_in(Path(folder))
        if (cut := _CUT_NAME().fullmatch(name)) and os.path.join(folder, cut[1]) in stems
    ]


def _in_archive_folders(folder: Path) -> list[Path]:
    archives = (folder / name for name in names_in(folder) if _ARCHIVE_FOLDER().fullmatch(name))
    return [inner / name for archive in archives for inner, names in walk(archive) for name in names]


def _folders_left(archive: Path) -> list[Path]:
    """Its own folder and, if that lies in an archive folder, the one that holds the archive folder."""
    holders = [folder.parent for folder in archive.parents if _ARCHIVE_FOLDER().fullmatch(folder.name)]
    return [archive.parent, *holders[:1]]


class Layout:
    def __init__(self, root: Path, settings: Settings, keeps: Callable[[Path], bool] = bool) -> None:
        """`keeps` says which live files count, where another worktree has the rest."""
        self.root = root
        self._keeps = keeps
        self.settings = settings
        self._prefix = os.path.join(root, "")
        self._listed: dict[Path, tuple[list[str], list[tuple[Path, bool]]]] = {}
        """For each ledger folder: the names last seen, and for each its path and whether it is an archive."""
        self._near: dict[Path, tuple[int, list[Path]]] = {}
        self.is_note_put_away: Callable[[Path], bool | None] = lambda path: None
        """Set by the workspace, which knows Claude Code's folders. None for a file that is no note."""

    def name_of(self, path: Path) -> str:
        """Relative to the root if it lies there. By strings, since pathlib takes a second for 5,000 files."""
        name = str(path)
        return name[len(self._prefix) :].replace(os.sep, "/") if name.startswith(self._prefix) else name

    def memory_files(self) -> list[Path]:
        if self.settings.memory is None:
            return list(filter(self._keeps, usual_memory_files(self.root)))
        files = []
        for place in (self.root / name for name in self.settings.memory):
            if place.is_dir():
                files += [place / name for name in names_in(place) if MEMORY_NAME().fullmatch(name)]
            elif os.path.lexists(place):
                files.append(place)
        return list(filter(self._keeps, files))

    def memory_folders(self) -> list[Path]:
        return [path for name in self.settings.memory or () if (path := self.root / name).is_dir()]

    def ledger_files(self) -> list[Path]:
        usual = str(self.new_ledger_file)
        return sorted(
            filter(self._keeps, self._ledger_tree(archives=False)), key=lambda path: str(path) != usual
        )

    def has_ledger(self) -> bool:
        return any(map(self._keeps, self._ledger_tree(archives=False)))

    def may_be_ledger(self, path: Path) -> bool:
        """False only for a file that is certainly none. Quick however many ledgers there are."""
        real, places = real_path(path), self._ledger_places()
        return any(
            real.is_relative_to(real_path(place)) or has_links(place) for place in places if place.exists()
        )

    def _ledger_places(self) -> list[Path]:
        names = (LEDGER_FOLDER, *_OTHER_LEDGERS) if self.settings.ledger is None else self.settings.ledger
        return [self.root / name for name in names]

    def _ledger_tree(self, *, archives: bool) -> Iterator[Path]:
        for place in self._ledger_places():
            if not place.is_dir():
                yield from [place] if os.path.lexists(place) and self.is_archive(place) == archives else []
                continue
            for folder, names in walk(place):
                if folder not in self._listed or self._listed[folder][0] != names:
                    paths = (folder / name for name in names)
                    self._listed[folder] = names, [(path, self.is_archive(path)) for path in paths]
                yield from (path for path, is_archive in self._listed[folder][1] if is_archive == archives)

    def conflict_copies(self) -> list[ConflictCopy]:
        """Of the memory files, the ledgers and their archives. A file that the settings name is no copy."""
        places = self._ledger_places()
        named = [self.new_memory_file, *self.memory_files(), *places]
        found = [
            copy
            for copy in copies_beside(path.parent for path in named)
            if copy.original in named or self.origin_of(copy.original, named)
        ]
        found += [copy for place in (*places, self._case_archives) for copy in copies_under(place)]
        return [copy for copy in dict.fromkeys(found) if copy.path not in named]

    def watched_folders(self) -> list[Path]:
        """Where a file of ours may appear, whether or not the folder exists yet."""
        memory = [self.root / name for name in self.settings.memory or ()]
        places = self._ledger_places()
        nested = [folder for place in places for folder, _ in walk(place)]
        return [
            *(self.root / name for name in MEMORY_FOLDERS),
            *(p.parent for p in memory + places),
            *nested,
        ]

    @property
    def new_memory_file(self) -> Path:
        place = self.root / (self.settings.memory or [DEFAULT_MEMORY])[0]
        return place / os.path.basename(DEFAULT_MEMORY) if place.is_dir() else place

    @property
    def new_ledger_file(self) -> Path:
        place = self.root / (self.settings.ledger or [DEFAULT_LEDGER])[0]
        return place if place.suffix.lower() == ".md" else place / "ledger.md"

    def is_archive(self, path: Path) -> bool:
        if (is_put_away := self.is_note_put_away(path)) is not None:
            return is_put_away
        if not _ARCHIVE_WORD().search(str(path).lower()):
            return False
        folders = self.name_of(path).split("/")[:-1] if str(path).startswith(self._prefix) else ()
        if any(_ARCHIVE_FOLDER().fullmatch(name) for name in folders):
            return True
        # `20261109_logs-archive.md` is a case about archiving.
        name = _ARCHIVE_NAME().fullmatch(path.name)
        return bool(name and (name["month"] or not re.match(r"\d{8}_", path.name)))

    def archive_beside(self, path: Path, day: date) -> Path:
        stem = "working-memory" if MEMORY_NAME().fullmatch(path.name) else path.stem
        return path.with_name(f"{stem}-archive-{day:%Y-%m}.md")

    def case_archive(self, day: date) -> Path:
        return self._case_archives / f"{day:%Y-%m}.md"

    @property
    def _case_archives(self) -> Path:
        folder = self.new_ledger_file.parent
        return (self.root / LEDGER_FOLDER if folder == self.root else folder) / "archive"

    def archives_of(self, live: list[Path], *, cases: bool) -> list[Path]:
        """The archives of the given files and, with `cases`, the ledger's."""
        folders = [Path(name) for name in dict.fromkeys(map(os.path.dirname, live))]
        found = [
            path for folder in folders for path in self._archives_near(folder) if self.origin_of(path, live)
        ]
        # Whatever their names, the files in `memory/archive/` are about nothing but memory.
        found += [
            path for folder in folders if folder.name == "memory" for path in _in_archive_folders(folder)
        ]
        if cases:
            found += self._ledger_tree(archives=True)
            found += [folder / name for folder, names in walk(self._case_archives) for name in names]
        return list(dict.fromkeys(found))

    def _archives_near(self, folder: Path) -> list[Path]:
        """Files named like archives: in `folder`, or moved to an archive folder in it or above it."""
        above = (parent for parent in folder.parents if parent.is_relative_to(self.root))
        shelved = [path for place in (folder, *above) for path in _in_archive_folders(place)]
        beside = [folder / name for name in names_in(folder) if _ARCHIVE_NAME().fullmatch(name)]
        return beside + [path for path in shelved if _ARCHIVE_NAME().fullmatch(path.name)]

    def origin_of(self, archive: Path, live: list[Path]) -> Path | None:
        """Which of the live files an archive was cut from."""
        name = _ARCHIVE_NAME().fullmatch(archive.name)
        if not name or not name["of"]:
            return None
        wanted = name["of"].lower().replace("_", "-")
        namesakes = [path for path in live if path.stem.lower().replace("_", "-") == wanted]
        *_, outermost = folders = _folders_left(archive)
        beside = (path for folder in folders for path in namesakes if path.parent == folder)
        below = (path for path in namesakes if len(folders) > 1 and path.is_relative_to(outermost))
        return next(beside, None) or next(below, None)

    def live_file_of(self, archive: Path) -> Path | None:
        if not _ARCHIVE_NAME().fullmatch(archive.name):
            return None
        beside = [folder / name for folder in _folders_left(archive) for name in names_in(folder)]
        known = [*beside, *self.memory_files(), self.new_memory_file, *self._ledger_places()]
        return self.origin_of(archive, [path for path in known if path.suffix.lower() == ".md"])

    def with_archives(self, path: Path) -> list[Path]:
        """A live file and then its archives, given any one of them."""
        live = self.live_file_of(path) or path
        # A folder may hold thousands of live files, and is listed once for them all.
        try:
            listed_at = os.stat(live.parent).st_mtime_ns
        except OSError:
            return [path]
        if live.parent not in self._near or self._near[live.parent][0] != listed_at:
            self._near[live.parent] = listed_at, self._archives_near(live.parent)
        return [live, *(one for one in self._near[live.parent][1] if self.origin_of(one, [live]))]

    @property
    def decisions_folder(self) -> Path:
        if self.settings.decisions:
            return self.root / self.settings.decisions
        folders = [self.root / name for name in _DECISION_FOLDERS]
        return next((folder for folder in folders if folder.is_dir()), self.root / "docs/decisions")

    @property
    def is_vault(self) -> bool:
        return (self.root / ".obsidian").is_dir()
