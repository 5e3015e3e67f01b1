"""A workspace: which files it has, and what each of them is."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base import clock
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.flags.context import FlagContext
from tasuki.store.discovery.places import scans_of
from tasuki.store.document_cache import DocumentCache
from tasuki.store.edit_days import read_edit_days
from tasuki.store.file_origins import FileOrigin
from tasuki.store.layout import Layout, archives_beside, is_ledger_name, is_memory_name
from tasuki.store.note_folders import NoteFolder, note_folders
from tasuki.store.paths import HANDOFF_FOLDER
from tasuki.store.settings import Settings, UserConfig, load_settings
from tasuki.store.sharing import layouts_of, memory_root
from tasuki.store.spare_copies import copies_of_removed
from tasuki.system.conflict_copies import ConflictCopy
from tasuki.system.spelling import distinct_files, existing_spelling, real_path, spelt_under
from tasuki.system.user_files import key_of_path
from tasuki.system.worktrees import in_main_worktree, top_of, worktree_folders

if TYPE_CHECKING:
    from tasuki.markdown.entry import Overrides, Role
    from tasuki.store.other_worktrees import Worktree
    from tasuki.system.file_table import FileTable

STATE_FOLDER = ".tasuki"


def absolute(path: str | Path) -> Path:
    """Without `..`, but with links kept, so that a file is shown under the name it was given."""
    return Path(os.path.abspath(path))


class Workspace(DocumentCache):
    def __init__(self, root: Path, config: UserConfig, named: Iterable[Path] = ()) -> None:
        super().__init__()
        self.project = root
        """The folder that the person works in, and that agents are started in."""
        self.root = memory_root(root, config)
        """The folder that holds the memory: the project, its vault, or the main worktree."""
        self.config = config
        self.named = list(dict.fromkeys(self.own_spelling(existing_spelling(path)) for path in named))
        """Files and folders given on the command line. They are shown instead of the usual ones."""
        self.settings: Settings
        self._use(load_settings(self.root))

    def reload_settings(self) -> None:
        settings = load_settings(self.root)
        if settings._replace(open_work=self.settings.open_work) != self.settings:
            self._use(settings)
        elif settings != self.settings:
            # One key's answer about one file must not cost a reading of all the others.
            self.settings = settings
            self._forget_overridden()

    def _use(self, settings: Settings) -> None:
        self.settings = settings
        self._forget_all()  # A file's role may have changed.
        self._roles: dict[Path, Role] = {}
        self._layouts = layouts_of(self.project, self.root, settings)
        self.layout = self._layouts[0]
        self.auto_memory = auto_memory_folder(self.project)
        shared = not settings.names_its_files
        self.note_folders = note_folders(self.auto_memory, self.project, self.root, shared=shared)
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

    def layout_of(self, path: Path) -> Layout:
        """That of the worktree which holds the file."""
        known = self.worktrees() if self._worktrees is None else self._worktrees.values()
        if not known:
            return self.layout
        layouts = (self.layout, *(worktree.layout for worktree in known))
        holding = (one for one in layouts if str(path).startswith(f"{one.root}{os.sep}"))
        return max(holding, key=lambda layout: len(layout.root.parts), default=self.layout)

    def worktrees(self) -> list[Worktree]:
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
        return distinct_files([path for layout in self._layouts for path in layout.memory_files()])

    def ledger_files(self) -> list[Path]:
        if self.named:
            return [path for path in self._named_files() if self.role_of(path) == "ledger"]
        files = (path for layout in self._layouts for path in layout.ledger_files())
        return distinct_files([path for path in files if self.role_of(path) == "ledger"])

    def _named_files(self) -> list[Path]:
        """A named folder gives its memory files and ledgers. The rest of it counts as discovered."""
        in_folders = (path for path in self._scanned() if self.role_of(path) in ("memory", "ledger"))
        return list(dict.fromkeys([*(path for path in self.named if not path.is_dir()), *in_folders]))

    def _scanned(self) -> list[Path]:
        return [path for scan in self._scans for path in scan.files()]

    def live_files(self) -> list[Path]:
        """The workspace's own: all that `add`, `compact` and the patrol may touch."""
        return self.memory_files() + self.ledger_files()

    def listed_files(self) -> list[Path]:
        """Those of them that `list` shows: no ledger, unless it was named."""
        return self.live_files() if self.named else self.memory_files()

    def other_files(self) -> list[Path]:
        """Those that are shown beside the live files, and written only where a person names an entry."""
        origins = dict.fromkeys(self._discovered_files(), FileOrigin.DISCOVERED)
        origins |= dict.fromkeys(self.note_files(), FileOrigin.AUTO_MEMORY)
        if origins and (own := set(self.live_files())):
            origins = {path: origins[path] for path in distinct_files([*own, *origins]) if path not in own}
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
        is_exact = self.named or settings.names_its_files
        said = (self.root / name for name, verdicts in settings.open_work.items() if any(verdicts.values()))
        found = self._scanned() + ([] if is_exact else [path for path in said if self._lies_inside(path)])
        return [path for path in found if path not in strays] if (strays := self._strays_here()) else found

    def _strays_here(self) -> set[Path]:
        """This worktree's own copies of shared memory, which are shown only where they differ from it."""
        if in_main_worktree(self.project) == self.project:
            return set()
        here = (one for one in self.worktrees() if one.folder == self.project)
        return {path for one in here for path in one.strays(one.live_files())}

    def _lies_inside(self, path: Path) -> bool:
        is_markdown = path.suffix.lower() == ".md" and path.is_file() and not path.is_symlink()
        return is_markdown and real_path(path).is_relative_to(real_path(self.root))

    def file_origin(self, path: Path) -> FileOrigin:
        """As of the last call of `other_files`."""
        return self._origins.get(path, FileOrigin.OWN)

    def files_from(self, origin: FileOrigin) -> list[Path]:
        """As of the last call of `other_files`."""
        return [path for path, its in self._origins.items() if its is origin]

    def watched_folders(self) -> list[Path]:
        """Where a file to show may appear."""
        return [*self.layout.watched_folders(), *(f for scan in self._scans for f in scan.notes_folders())]

    def usual_files(self) -> list[Path]:
        """The live files that there would be if none had been named."""
        files = (path for layout in self._layouts for path in layout.memory_files() + layout.ledger_files())
        return distinct_files(list(files))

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
        if not self.settings.open_work:
            return {}
        from tasuki.markdown.headline import identity

        said = {identity(name): sections for name, sections in self.settings.open_work.items()}
        for place in (path, path.parent):
            names = (self.name_of(place), self.layout_of(place).name_of(place))
            if sections := said.get(identity(names[0])) or said.get(identity(names[1])):
                return {identity(heading): is_open for heading, is_open in sections.items()}
        return {}

    def table(self, name: str, basis: object = None, *, holds_text: bool = True) -> FileTable:
        """For what is worked out from documents, which depend on the settings and on where notes lie."""
        from tasuki.system.file_table import FileTable, tables_folder

        places = self.project, self.root, self._note_prefixes, [one.folder for one in self.worktrees()]
        path = tables_folder(self.root) / f"{key_of_path(self.project)}-{name}.json"
        return FileTable(path, (places, self.settings, basis), holds_text=holds_text)
