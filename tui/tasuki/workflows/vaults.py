"""Linking repositories to the vault that holds their memory, under `[vaults]` in the user's config."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project
from tasuki.store.settings import (
    load_user_config,
    places_linked_to,
    real_place,
    save_user_setting,
    user_config_path,
)
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import names_in
from tasuki.system.worktrees import in_main_worktree, top_of


def likely_repositories(workspace: Workspace, entries: Sequence[Entry], folders: Iterable[str]) -> list[Path]:
    """Those of the `folders` in which the entries were written, and their neighbours that a project names."""
    linked = {real_place(place) for place in workspace.config.vaults}
    found = {top for folder in set(folders) if (top := _repository_at(workspace, folder))}
    for parent in {real_place(workspace.root).parent, *(top.parent for top in found | linked)}:
        named = (parent / name for name in names_in(parent) if any(is_in_project(e, name) for e in entries))
        found |= {path for path in named if _repository_at(workspace, str(path)) == path}
    return sorted(found - linked)


def link_repositories(workspace: Workspace, places: Iterable[str]) -> list[str]:
    """All or none. Returns them as the config spells them."""
    if workspace.named or not workspace.live_files():
        raise Refusal("vaults.no_memory")
    vaults = {real_place(place): vault for place, vault in load_user_config().vaults.items()}
    links = {}
    for place in places:
        if not (top := _repository_at(workspace, place)):
            raise Refusal("vaults.no_repository", place=place)
        if top in vaults:
            raise Refusal("vaults.taken", place=place, vault=vaults[top], config=user_config_path())
        links[from_home(top)] = from_home(workspace.root)
    save_user_setting("vaults", links)
    return list(links)


def linked_repositories(workspace: Workspace) -> list[str]:
    """As the config spells them."""
    return places_linked_to(workspace.root, workspace.config)


def unlink_repository(place: str) -> None:
    save_user_setting("vaults", {place: None})


def from_home(path: Path) -> str:
    home = real_place("~")
    return f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else str(path)


def _repository_at(workspace: Workspace, place: str) -> Path | None:
    """The main checkout, unless it is the one that holds the memory."""
    folder = real_place(place)
    top = top_of(folder) if place and os.path.isdir(folder) else None
    main = top and real_place(in_main_worktree(top))
    return None if main is None or real_place(workspace.root).is_relative_to(main) else main
