"""A session keeps its workspace when it changes directory."""

from pathlib import Path

from tasuki.clients.actor import shell_actor
from tasuki.store.paths import WorkspacePaths, paths_at
from tasuki.store.project_root import find_root
from tasuki.store.settings import UserConfig
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import in_main_worktree


def paths_after_cd(here: WorkspacePaths, started: Path) -> WorkspacePaths:
    """The session's workspace: `here` if that is another worktree or has work, else where it started."""
    if here.project == started or here.has_memory or not started.is_dir():
        return here
    home = real_path(in_main_worktree(started))
    # A repository nested in the project belongs to the worktree that holds it.
    for folder in (here.project, *here.project.parents):
        if real_path(in_main_worktree(folder)) == home:
            return paths_at(folder, here.config) if find_root(folder) == folder else here
    from tasuki.store.discovery.places import has_work_files

    return here if has_work_files(here) else paths_at(started, here.config)


def shell_project(folder: Path, config: UserConfig) -> Path:
    """The project of a command that is run in `folder`, perhaps by an agent."""
    client, session = shell_actor()
    if not (client and session) or (here := paths_at(folder, config)).has_memory:
        return find_root(folder)
    from tasuki.sessions.live.liveness import Liveness
    from tasuki.sessions.live.tracked import session_record

    if record := session_record(session):
        return paths_after_cd(here, Path(record.project)).project
    live = Liveness(client).reported.get(session)
    started = paths_at(Path(live.cwd), config) if live and live.cwd else None
    return paths_after_cd(here, started.project).project if started and started.has_memory else here.project
