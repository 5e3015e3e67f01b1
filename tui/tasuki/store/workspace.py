"""A workspace: which files it has, and their documents."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base import clock
from tasuki.base.errors import Refusal, file_refusal
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.flags.rules import FlagContext
from tasuki.markdown.document import ByPlainId, Document
from tasuki.markdown.entry import Overrides, Page, Role
from tasuki.markdown.headline import identity
from tasuki.markdown.source import Source
from tasuki.store.atomic.stable_read import STILL_FOR, Busy, looks_cut_short, open_regular, read_stable
from tasuki.store.discovery.places import scans_of
from tasuki.store.edit_days import read_edit_days
from tasuki.store.file_origins import FileOrigin
from tasuki.store.layout import Layout, archives_beside, is_ledger_name, is_memory_name
from tasuki.store.note_folders import NoteFolder, note_folders
from tasuki.store.paths import HANDOFF_FOLDER
from tasuki.store.settings import (
    Settings,
    UserConfig,
    load_settings,
)
from tasuki.store.sharing import layouts_of, memory_root
from tasuki.store.spare_copies import copies_of_removed
from tasuki.system.conflict_copies import ConflictCopy
from tasuki.system.file_version import FileVersion, settled_version, version_of
from tasuki.system.spelling import identity_of, real_path, spelt_under
from tasuki.system.user_files import key_of_path
from tasuki.system.worktrees import in_main_worktree, top_of, worktree_folders

if TYPE_CHECKING:
    from tasuki.store.other_worktrees import Worktree
    from tasuki.system.file_table import FileTable

STATE_FOLDER = ".tasuki"
MANY_FILES = 24
_MANY_BYTES = 100_000


def absolute(path: str | Path) -> Path:
    """Without `..`, but with links kept, so that a file is shown under the name it was given."""
    return Path(os.path.abspath(path))


class Workspace:
    def __init__(self, root: Path, config: UserConfig, named: Iterable[Path] = ()) -> None:
        self.project = root
        """The folder that the person works in, and that agents are started in."""
        self.root = memory_root(root, config)
        """The folder that holds the memory: the project, its vault, or the main worktree."""
        self.config = config
        self.named = list(dict.fromkeys(map(self.own_spelling, named)))
        """Files and folders given on the command line. They are shown instead of the usual ones."""
        self._documents: dict[Path, Document] = {}
        self._read_at: dict[Path, tuple[FileVersion, Document]] = {}
        self.settings: Settings
        self._use(load_settings(self.root))

    def reload_settings(self) -> None:
        settings = load_settings(self.root)
        if settings._replace(open_work=self.settings.open_work) != self.settings:
            self._use(settings)
        elif settings != self.settings:
            # One key's answer about one file must not cost a reading of all the others.
            self.settings = settings
            for path, document in list(self._documents.items()):
                if document.page.overrides != self.overrides_of(path):
                    del self._documents[path]
                    self._read_at.pop(path, None)

    def _use(self, settings: Settings) -> None:
        self.settings = settings
        self._documents, self._read_at = {}, {}  # A file's role may have changed.
        self._roles: dict[Path, Role] = {}
        self._layouts = layouts_of(self.project, self.root, settings)
        self.layout = self._layouts[0]
        self.auto_memory = auto_memory_folder(self.project)
        is_exact = settings.memory is not None or settings.ledger is not None
        self.note_folders = note_folders(self.auto_memory, self.project, self.root, shared=not is_exact)
        self._note_prefixes = tuple(str(home.path) for home in self.note_folders)
        self.layout.is_note_put_away = self._is_note_put_away
        self._scans = scans_of(self.project, self._layouts, self.named)
        self._origins: dict[Path, FileOrigin] = {}
        self._worktrees: dict[Path, Worktree] | None = None

    def flag_context(self) -> FlagContext:
        settings = self.settings
        holidays = frozenset(date.fromisoformat(day) for day in settings.holidays)
        now = clock.now()
        days = settings.stale_days, settings.due_days, settings.reply_days
        return FlagContext(now.date(), *days, holidays, self.root, now, edit_days=read_edit_days(self.root))

    def name_of(self, path: Path) -> str:
        return self.layout.name_of(path)

    def layout_of(self, path: Path) -> Layout:
        """That of the worktree which holds the file."""
        known = self.worktrees() if self._worktrees is None else self._worktrees.values()
        if not known:
            return self.layout
        layouts = (self.layout, *(worktree.layout for worktree in known))
        holding = (one for one in layouts if str(path).startswith(f"{one.root}{os.sep}"))
        return max(holding, key=lambda layout: len(layout.root.parts), default=self.layout)

    def worktrees(self) -> "list[Worktree]":
        """The repository's, this one too if it has linked ones, and what was kept of removed ones."""
        known, found = self._worktrees or {}, {}
        folders = {} if self.named else worktree_folders(self.project)
        removed = (
            [] if self.named or not top_of(self.project) else copies_of_removed(self.project, [*folders])
        )
        if folders or removed:
            from tasuki.store.other_worktrees import RemovedWorktree, Worktree

            how = Settings() if self.has_vault else self.settings, self.config
            found = {top: known.get(top) or Worktree(top, folders[top], *how) for top in folders}
            found |= {one.folder: known.get(one.folder) or RemovedWorktree(one, *how) for one in removed}
        self._worktrees = found
        return list(found.values())

    @property
    def ledger_layout(self) -> Layout:
        """Where a new case goes. Git may track the ledger and not the working memory, or the reverse."""
        others = () if self.has_vault or len(self._layouts) == 1 else self._layouts
        return next((layout for layout in others if layout.ledger_files()), self.layout)

    @cached_property
    def has_vault(self) -> bool:
        return self.root != self.project and self.root != in_main_worktree(self.project)

    def own_spelling(self, path: str | Path) -> Path:
        """A path from a person or an agent, who may spell the workspace's folder another way."""
        return spelt_under(path, self.root, self.project)

    def memory_files(self) -> list[Path]:
        if self.named:
            return [path for path in self._named_files() if self.role_of(path) != "ledger"]
        return _distinct([path for layout in self._layouts for path in layout.memory_files()])

    def ledger_files(self) -> list[Path]:
        if self.named:
            return [path for path in self._named_files() if self.role_of(path) == "ledger"]
        files = (path for layout in self._layouts for path in layout.ledger_files())
        return _distinct([path for path in files if self.role_of(path) == "ledger"])

    def _named_files(self) -> list[Path]:
        """A named folder gives its memory files and ledgers. The rest of it counts as discovered."""
        in_folders = (path for path in self._scanned() if self.role_of(path) in ("memory", "ledger"))
        return list(dict.fromkeys([*(path for path in self.named if not path.is_dir()), *in_folders]))

    def _scanned(self) -> list[Path]:
        return [path for scan in self._scans for path in scan.files()]

    def live_files(self) -> list[Path]:
        """The workspace's own: all that `add`, `compact` and the patrol may touch."""
        return self.memory_files() + self.ledger_files()

    def other_files(self) -> list[Path]:
        """Those that are shown beside the live files, and written only where a person names an entry."""
        origins = dict.fromkeys(self._discovered_files(), FileOrigin.DISCOVERED)
        origins |= dict.fromkeys(self.note_files(), FileOrigin.AUTO_MEMORY)
        if own := self.live_files() if origins else []:
            origins = {path: origins[path] for path in _distinct([*own, *origins])[len(_distinct(own)) :]}
        self._origins = origins
        return list(origins)

    def note_files(self) -> list[Path]:
        """Claude Code's notes on this project, with their indexes."""
        files = () if self.named else (path for home in self.note_folders for path in home.live_files())
        return [path for path in files if self.role_of(path) == "note"]

    def note_folder_of(self, path: Path) -> NoteFolder | None:
        if not str(path).startswith(self._note_prefixes):
            return None
        return next((home for home in self.note_folders if home.holds(path)), None)

    def is_private(self, path: Path) -> bool:
        """Whether it is a note whose text and name must stay out of the workspace."""
        return bool((home := self.note_folder_of(path)) and home.is_private)

    def _is_note_put_away(self, path: Path) -> bool | None:
        home = self.note_folder_of(path)
        return home.is_put_away(path) if home and self.role_of(path) == "note" else None

    def _discovered_files(self) -> list[Path]:
        """With those that the person has said hold work, whatever they are called."""
        settings = self.settings
        is_exact = self.named or settings.memory is not None or settings.ledger is not None
        said = (self.root / name for name, verdicts in settings.open_work.items() if any(verdicts.values()))
        return self._scanned() + ([] if is_exact else [path for path in said if self._lies_inside(path)])

    def _lies_inside(self, path: Path) -> bool:
        is_markdown = path.suffix.lower() == ".md" and path.is_file() and not path.is_symlink()
        return is_markdown and real_path(path).is_relative_to(real_path(self.root))

    def file_origin(self, path: Path) -> FileOrigin:
        """As of the last call of `other_files`."""
        return self._origins.get(path, FileOrigin.OWN)

    def watched_folders(self) -> list[Path]:
        """Where a file to show may appear."""
        return [*self.layout.watched_folders(), *(f for scan in self._scans for f in scan.notes_folders())]

    def usual_files(self) -> list[Path]:
        """The live files that there would be if none had been named."""
        files = (path for layout in self._layouts for path in layout.memory_files() + layout.ledger_files())
        return _distinct(list(files))

    def conflict_copies(self) -> list[ConflictCopy]:
        return [copy for layout in self._layouts for copy in layout.conflict_copies()]

    def archive_files(self) -> list[Path]:
        live = self.live_files() if self.named else [*self.live_files(), self.layout.new_memory_file]
        cases = not self.named or bool(self.ledger_files())
        archives = self.layout.archives_of(live, cases=cases)
        archives += archives_beside(self._discovered_files())
        notes = () if self.named else (path for home in self.note_folders for path in home.put_away_files())
        return [path for path in dict.fromkeys([*archives, *notes]) if path not in self.named]

    def role_of(self, path: Path) -> Role:
        return self._roles.get(path) or self._roles.setdefault(path, self._role_of(path))

    def _role_of(self, path: Path) -> Role:
        if self.is_private(path):
            return "note"
        if (layout := self.layout_of(path)) is not self.layout and not self.note_folder_of(path):
            twin = (self.project if self.has_vault else self.root) / layout.name_of(path)
            if twin != path:
                return self.role_of(twin)
        name = self.name_of(path)
        configured = [self.root / place for place in self.settings.memory or ()]
        if is_memory_name(path) or (
            configured and (path in configured or self.layout.origin_of(path, configured))
        ):
            return "memory"
        in_ledger = any(
            f"{name}/".startswith(f"{place}/") for place in self.settings.ledger or ["tasks/todo.md"]
        )
        in_ledger |= self.project != self.root and path == self.project / "tasks/todo.md"
        # Claude Code may have been told to keep its notes in `memory/`, among tasuki's own folders.
        own_folders = (HANDOFF_FOLDER, self.settings.concepts)
        if self.note_folder_of(path) and not (
            in_ledger or name.startswith(tuple(f"{f}/" for f in own_folders))
        ):
            return "note"
        return "ledger" if in_ledger or is_ledger_name(name) else "other"

    def overrides_of(self, path: Path) -> Overrides:
        """What `tasuki.toml` says about which of this file's sections are open work."""
        said = {identity(name): sections for name, sections in self.settings.open_work.items()}
        for place in (path, path.parent) if said else ():
            names = (self.name_of(place), self.layout_of(place).name_of(place))
            if sections := said.get(identity(names[0])) or said.get(identity(names[1])):
                return {identity(heading): is_open for heading, is_open in sections.items()}
        return {}

    def read(self, path: Path) -> Document:
        """For looking at. A writer that keeps the file open for long does not hold this up."""
        version, known = settled_version(path), self._read_at.get(path)
        if known and known[0] == version:
            return known[1]
        try:
            data = self.read_bytes(path, STILL_FOR)
        except Busy:
            data, version = self._read_regardless(path), None
        if data is None:
            raise Refusal("file.missing", file=self.name_of(path))
        document = self.parse(path, data)
        if version:
            self._read_at[path] = version, document
        else:
            self._read_at.pop(path, None)
        return document

    def _read_regardless(self, path: Path) -> bytes:
        try:
            with open_regular(path, self.name_of(path)) as file:
                data = file.readall()
        except OSError as error:
            raise file_refusal(self.name_of(path), error) from None
        known = self._documents.get(path)
        return known.source.data if known and looks_cut_short(data, known.source.data) else data

    def read_bytes(self, path: Path, timeout: float) -> bytes | None:
        """A whole version of the file, or None if there is no such file."""
        known = self._documents.get(path)
        try:
            return read_stable(path, self.name_of(path), known.source.data if known else None, timeout)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise file_refusal(self.name_of(path), error) from None

    def parse(self, path: Path, data: bytes) -> Document:
        """The document for these bytes. What the last version shares with them is not read again."""
        known = self._documents.get(path)
        document = self._parse_alone(path, data)
        if document is not known and has_twin_kinds(document):
            self._tell_twins_apart(document)
        return document

    def _parse_alone(self, path: Path, data: bytes) -> Document:
        known = self._documents.get(path)
        if known and known.source.data == data:
            return known
        source = Source.decode(self.name_of(path), data)
        document = Document(path, source, self.role_of(path), known, self.overrides_of(path))
        self._documents[path] = document
        return document

    def _tell_twins_apart(self, document: Document) -> None:
        """Across a live file and its archives, so that an archived entry's id is not handed on."""
        paths, documents = self.layout.with_archives(document.path), [document]
        kept = self._archived_ids(paths[1:]) if paths[0] == document.path else {}
        documents += filter(
            None, (self._read_alone(p) for p in paths if p != document.path and p not in kept)
        )
        for one in filter(has_twin_kinds, documents):
            relatives = [other.by_plain_id for other in documents if other is not one]
            one.tell_twins_apart(self.name_of(paths[0]), [*relatives, *kept.values()])

    def _read_alone(self, path: Path) -> Document | None:
        with suppress(Refusal):
            if (data := self.read_bytes(path, STILL_FOR)) is not None:
                return self._parse_alone(path, data)
        return None

    def _archived_ids(self, archives: list[Path]) -> dict[Path, ByPlainId]:
        """Of those archives that have not been parsed, and need not be."""
        if not self.is_worth_a_table(archives):
            return {}
        from tasuki.store.archived_ids import ArchivedIds

        def ids_in(file: str) -> list[str] | None:
            document = self._read_alone(Path(file))
            return list(document.by_plain_id) if document else None

        def entries_in(path: Path) -> ByPlainId:
            """Apart from `_documents`, where each has been told from its twins."""
            with suppress(Refusal):
                source = Source.decode(self.name_of(path), self.read_bytes(path, STILL_FOR) or b"")
                return Document(path, source, self.role_of(path), None, self.overrides_of(path)).by_plain_id
            return {}

        rows = self.table("archived-ids").rows(map(str, archives), ids_in)
        unparsed = (path for path in archives if path not in self._documents and rows[str(path)] is not None)
        return {path: ArchivedIds(rows[str(path)], partial(entries_in, path)) for path in unparsed}

    def is_worth_a_table(self, paths: list[Path]) -> bool:
        """A few files are parsed sooner than a table is kept, unless several are large."""
        if len(paths) >= MANY_FILES:
            return True
        sizes = (version.size for path in paths if (version := version_of(path)))
        return sum(sorted(sizes)[:-1]) >= _MANY_BYTES

    def read_for_table(self, path: Path) -> Document | None:
        """None for a file that has a problem to report or a secret, or that is being written."""
        with suppress(Refusal):
            page = (document := self.read(path)).page
            if path in self._read_at and not (page.secrets or page.outline.damage):
                return document
        return None

    def table(self, name: str, basis: object = None) -> "FileTable":
        """For what is worked out from documents, which depend on the settings and on where notes lie."""
        from tasuki.system.file_table import FileTable, tables_folder

        places = self.project, self.root, self._note_prefixes, [one.folder for one in self.worktrees()]
        path = tables_folder(self.root) / f"{key_of_path(self.project)}-{name}.json"
        return FileTable(path, (places, self.settings, basis))

    def document_of(self, page: Page) -> Document:
        """The document that an entry came from. Any thread may ask, since nothing is kept."""
        known = self._documents.get(page.path)
        if known and known.page is page:
            return known
        return Document(page.path, page.source, page.role, known, page.overrides)


def has_twin_kinds(document: Document) -> bool:
    """Whether the ids of its entries heed those in its archives."""
    return document.page.role != "note" and any(e.shape != "file" and not e.is_case for e in document.entries)


def _distinct(paths: list[Path]) -> list[Path]:
    """One name for each file, however many links lead to it."""
    first: dict[object, Path] = {}
    for path in paths:
        first.setdefault(identity_of(path), path)
    return list(first.values())
