"""Telling an agent that what it has just written will be deleted with its worktree."""

from tasuki.base.messages import t
from tasuki.store.paths import WorkspacePaths
from tasuki.store.sharing import stray_in
from tasuki.system.spelling import identity_of, spelt_under


def stray_warning(here: WorkspacePaths, written: list[str]) -> str:
    paths = [spelt_under(path, here.project) for path in written if path.lower().endswith(".md")]
    paths = [path for path in paths if path.is_relative_to(here.project)]
    if not (paths and any(map(stray_in(here.project, here.config), paths))):
        return ""
    from tasuki.agents.tracking import workspace_of
    from tasuki.base.secrets import safe
    from tasuki.workflows.rescue import stray_files

    files = set(map(identity_of, paths))
    strays = [stray for stray in stray_files(workspace_of(here)) if identity_of(stray.path) in files]
    return safe(t("worktrees.just_written", file=strays[0].name, home=strays[0].home)) if strays else ""
