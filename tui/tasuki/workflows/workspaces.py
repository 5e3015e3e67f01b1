"""Several workspaces on one desk: the one that tasuki was started in, and those in the user's config."""

import os
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.problems import Problem
from tasuki.flags.badges import Badge
from tasuki.ledger.heartbeats import SilentJob, silent_jobs
from tasuki.store.reading import LoadedFiles, read_files, read_others, tell_namesakes_apart
from tasuki.store.settings import folder_to_open, load_user_config, real_place, user_config_path
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import identity_of
from tasuki.workflows.entries.flags import badge_counts, badge_of
from tasuki.workflows.file_groups import weighty_badge


class Attention(NamedTuple):
    workspace: Workspace
    badges: dict[Badge, int]
    silent: list[SilentJob]
    problems: int

    @property
    def total(self) -> int:
        return sum(self.badges.values()) + len(self.silent) + self.problems


class Workspaces:
    """Keep one of these for as long as the desk is open: each workspace remembers what it has read."""

    def __init__(self, first: Workspace, *, listed: bool = True) -> None:
        self.all = [first]
        self.unavailable: list[Problem] = []
        """Listed workspaces that could not be opened."""
        self._is_listed = listed and not first.named
        self._open(first.config.workspaces)

    @cached_property
    def with_vault_users(self) -> "Workspaces":
        """Also the repositories under `[vaults]`: each has work of its own to save, though no memory."""
        wider = copy(self)
        wider.all, wider.unavailable = list(self.all), list(self.unavailable)
        config = self.all[0].config
        # A vault comes before its repositories, so that its rows bear its own name.
        roots = {real_place(workspace.root) for workspace in self.all}
        vaults = dict.fromkeys(config.vaults.values())
        wider._open(
            v for v in vaults if os.path.isdir(at := folder_to_open(v)) and real_place(at) not in roots
        )
        wider._open(place for place in config.vaults if place not in config.workspaces)
        return wider

    def reload_config(self) -> None:
        config = load_user_config()
        for workspace in self.all:
            workspace.config = config
        vars(self).pop("with_vault_users", None)

    def _open(self, places: Iterable[str]) -> None:
        config = self.all[0].config
        for place in places if self._is_listed else ():
            folder = folder_to_open(place)
            try:
                if not os.path.isdir(folder):
                    raise Refusal("settings.no_folder", folder=place, config=user_config_path())
                if real_place(folder) not in (real_place(workspace.project) for workspace in self.all):
                    self.all.append(Workspace(folder, config))
            except Refusal as refusal:
                self.unavailable.append(Problem(place, None, "unavailable", str(refusal)))

    def after(self, current: Workspace) -> Workspace:
        """The workspace that the switch key leads to."""
        return self.all[(self.all.index(current) + 1) % len(self.all) if current in self.all else 0]

    def name(self, workspace: Workspace) -> str:
        """Its folder's name, with the parent's where two are alike."""
        project = workspace.project
        alike = sum(other.project.name == project.name for other in self.all) > 1
        return f"{project.parent.name}/{project.name}" if alike else project.name or str(project)

    def live_files(self, first: Workspace | None = None) -> Iterator[tuple[Workspace, LoadedFiles]]:
        """Each workspace's live files. One that several share comes only once."""
        seen: set[object] = set()
        for workspace in sorted(self.all, key=lambda workspace: workspace is not first):
            files = {identity_of(path): path for path in workspace.live_files()}
            yield workspace, read_files(workspace, [path for same, path in files.items() if same not in seen])
            seen.update(files)

    def other_files(
        self, read: Callable[[Workspace], LoadedFiles] = read_others
    ) -> dict[Workspace, LoadedFiles]:
        """Those that are no workspace's own. One that several show comes only once."""
        others = {workspace: read(workspace) for workspace in self.all}
        for workspace, loaded in others.items():
            if loaded.documents:
                tell_namesakes_apart(
                    read_files(workspace, workspace.live_files()).documents + loaded.documents
                )
        if len(self.all) > 1:
            seen = {identity_of(path) for workspace in self.all for path in workspace.live_files()}
            for loaded in others.values():
                loaded.documents[:] = [one for one in loaded.documents if identity_of(one.path) not in seen]
                seen.update(identity_of(document.path) for document in loaded.documents)
        return others

    def attention(self, current: Workspace) -> list[Attention]:
        """What needs attention in each of the others, beyond what `current` already shows."""
        summaries = []
        roots, others = set(), self.other_files() if len(self.all) > 1 else {}
        for workspace, loaded in self.live_files(current):
            if workspace is not current:
                flag_context = workspace.flag_context()
                badges = [badge_of(entry, flag_context) for entry in loaded.entries]
                badges += (weighty_badge(entry, flag_context) for entry in others[workspace].entries)
                counts = badge_counts(badges)
                silent = [] if real_place(workspace.root) in roots else silent_jobs(workspace)
                summaries.append(Attention(workspace, counts, silent, len(loaded.problems)))
            roots.add(real_place(workspace.root))
        return summaries
