"""Which workspace a call works in, given the folders that its client says it is in."""

from pathlib import Path

from tasuki.sessions.own_workspace import paths_after_cd
from tasuki.store.discovery.places import has_work_files
from tasuki.store.journal.recovery import recover_if_needed
from tasuki.store.paths import paths_at
from tasuki.store.settings import UserConfig, load_user_config
from tasuki.store.sharing import memory_root
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.spelling import existing_spelling, real_path


class CallWorkspaces:
    def __init__(self, start: Path, *, pinned: bool) -> None:
        self._start = start
        self._pinned = pinned
        """Whether `-C` named the workspace."""
        self._by_project: dict[Path, Workspace] = {}

    def elsewhere(self, folders: list[Path]) -> list[Path]:
        """The client's folders, or none if one of them merely holds the folder that the server started in."""
        return [] if any(real_path(self._start).is_relative_to(real_path(f)) for f in folders) else folders

    def at(self, folders: list[Path]) -> Workspace:
        """Where the client is, unless it has only stepped into some other repository that keeps no memory."""
        config = load_user_config()
        home = self._start if self._pinned else paths_at(self._start, config).project
        folders = list(map(existing_spelling, folders))
        candidates = (
            [] if self._pinned else [paths_at(folder, config) for folder in folders if folder.is_dir()]
        )
        if candidates and real_path(home) not in (real_path(paths.project) for paths in candidates):
            # A client that starts its servers in the home folder means the folder that it has open.
            if home in (Path.home(), Path(home.anchor)):
                home = next(
                    (paths for paths in candidates if paths.has_memory or has_work_files(paths)),
                    candidates[0],
                ).project
            else:
                moved = (paths_after_cd(paths, home).project for paths in candidates)
                home = next((project for project in moved if project != home), home)
        return self._kept(home, config)

    def _kept(self, home: Path, config: UserConfig) -> Workspace:
        """One for each project, so that a call parses only the files that changed since the last."""
        workspace = self._by_project.get(home)
        if workspace and (workspace.config, workspace.root) == (config, memory_root(home, config)):
            workspace.reload_settings()
        else:
            workspace = self._by_project[home] = Workspace(home, config)
        if (workspace.root / STATE_FOLDER).exists():
            recover_if_needed(workspace)
        return workspace
