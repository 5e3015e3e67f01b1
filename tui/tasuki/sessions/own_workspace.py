"""A session keeps its workspace when it changes directory."""

from pathlib import Path

from tasuki.clients.actor import shell_actor
from tasuki.store.layout import find_root
from tasuki.store.paths import WorkspacePaths, paths_at
from tasuki.store.settings import UserConfig
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import in_main_worktree


def kept_site(site: WorkspacePaths, started: Path) -> WorkspacePaths:
    """It moves only to another worktree, or to a project with work of its own."""
    if site.project == started or site.has_memory or not started.is_dir():
        return site
    home = real_path(in_main_worktree(started))
    # A repository nested in the project belongs to the worktree that holds it.
    for folder in (site.project, *site.project.parents):
        if real_path(in_main_worktree(folder)) == home:
            return paths_at(folder, site.config) if find_root(folder) == folder else site
    from tasuki.store.discovery.places import has_work_files

    return site if has_work_files(site) else paths_at(started, site.config)


def shell_project(folder: Path, config: UserConfig) -> Path:
    """The project of a command that is run in `folder`, perhaps by an agent."""
    client, session = shell_actor()
    if not (client and session) or (site := paths_at(folder, config)).has_memory:
        return find_root(folder)
    from tasuki.sessions.live.liveness import Liveness
    from tasuki.sessions.live.tracked import session_record

    if record := session_record(session):
        return kept_site(site, Path(record.project)).project
    live = Liveness(client).reported.get(session)
    started = paths_at(Path(live.cwd), config) if live and live.cwd else None
    return kept_site(site, started.project).project if started and started.has_memory else site.project
