"""The memory files in a repository's other worktrees, and in this one where it does not use them."""

from functools import cached_property
from pathlib import Path

from tasuki.store.discovery.places import scans_of
from tasuki.store.layout import Layout
from tasuki.store.settings import Settings, UserConfig
from tasuki.store.sharing import stray_in
from tasuki.system.checkouts import checkout_of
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
        head = checkout.head if (checkout := checkout_of(self.top)) else ""
        return head.removeprefix("refs/heads/") if head.startswith("refs/heads/") else self.top.name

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
        """A link leads to a file that all share, or to one that is not the repository's."""
        return path.resolve().is_relative_to(self._real)

    @cached_property
    def _real(self) -> Path:
        return self.folder.resolve()

    def strays(self, paths: list[Path]) -> list[Path]:
        """Those that stand in for shared memory, and would be deleted with the worktree."""
        return list(filter(stray_in(self.folder, self._config), paths)) if paths else []
