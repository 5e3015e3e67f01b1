"""The memory files in a repository's other worktrees, and in this one where it does not use them."""

from functools import cached_property
from pathlib import Path

from tasuki.store.discovery.places import scans_of
from tasuki.store.layout import Layout
from tasuki.store.settings import Settings, UserConfig
from tasuki.store.sharing import stray_in
from tasuki.store.spare_copies import SpareCopy, spare_copy_of
from tasuki.system.checkouts import branch_at, commit_at_head
from tasuki.system.worktrees import git_folder


class Worktree:
    """Keep one for as long as it is needed: it remembers the folders that it has listed."""

    def __init__(self, top: Path, folder: Path, settings: Settings, config: UserConfig) -> None:
        self.top = top
        self.folder = folder
        """The workspace's folder in it."""
        self.layout = Layout(folder, settings)
        self._config = config
        self._scans = scans_of(folder, [self.layout])

    @property
    def label(self) -> str:
        """Its branch or, without one, its folder."""
        return branch_at(self.top) or self.top.name

    @property
    def head(self) -> str | None:
        return commit_at_head(self.top)

    def head_files(self) -> list[Path]:
        try:
            return [git_folder(self.top) / name for name in ("HEAD", "logs/HEAD")]
        except OSError:  # It is being removed.
            return []

    def live_files(self) -> list[Path]:
        return self.layout.memory_files() + self.layout.ledger_files()

    def archive_files(self) -> list[Path]:
        return self.layout.archives_of(self.layout.memory_files(), cases=True)

    def files(self) -> list[Path]:
        found = (path for scan in self._scans for path in scan.files())
        paths = dict.fromkeys([*self.live_files(), *found, *self.archive_files()])
        return list(filter(self.really_holds, paths))

    def really_holds(self, path: Path) -> bool:
        """False for a link that leads out of the worktree, as to a file that all worktrees share."""
        return path.resolve().is_relative_to(self._real)

    @cached_property
    def _real(self) -> Path:
        return self.folder.resolve()

    def strays(self, paths: list[Path]) -> list[Path]:
        """The paths that stand in for shared memory, and would be deleted with the worktree."""
        return list(filter(stray_in(self.folder, self._config), paths)) if paths else []

    @property
    def _spare(self) -> SpareCopy | None:
        return spare_copy_of(self.top, self.folder)

    @property
    def has_spare_copy(self) -> bool:
        return (spare := self._spare) is not None and spare.folder.exists()

    def keep(self, path: Path, text: str) -> None:
        """Save a spare copy of a stray file's text, which outlives the worktree."""
        if spare := self._spare:
            spare.keep(self.layout.name_of(path), text, self.label)

    def forget_all_but(self, kept: set[Path]) -> None:
        """Drop the spare copies that are no longer needed, since their files were rescued or deleted."""
        if not ((spare := self._spare) and (copies := spare.files())):
            return
        with_entries = {*self.live_files(), *self.archive_files()}
        for name in (copy.relative_to(spare.folder) for copy in copies):
            path = self.folder / name
            # Where its folder is missing too, the worktree may be in the midst of its removal.
            if path not in kept and (path in with_entries or (path.parent.exists() and not path.exists())):
                spare.forget(str(name))


class RemovedWorktree(Worktree):
    """The spare copy of its stray files, which is read and rescued as the worktree would have been."""

    def __init__(self, spare: SpareCopy, settings: Settings, config: UserConfig) -> None:
        super().__init__(spare.folder, spare.folder, settings, config)
        self._scans, self._label = [], spare.label

    @property
    def label(self) -> str:
        return self._label

    @property
    def head(self) -> None:
        return None

    def strays(self, paths: list[Path]) -> list[Path]:
        return paths
