"""Which paths tasuki may write."""

import os
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey
from tasuki.store.note_folders import NoteFolder
from tasuki.store.settings import SETTINGS_FILE, real_place, save_user_setting, user_config_path
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.spelling import disk_spelling, real_path, spelt_under


class LeadsOutside(Refusal):
    """A link in the workspace leads to a file that the user has not allowed tasuki to write."""

    def __init__(self, name: str, target: Path) -> None:
        super().__init__(
            MessageKey("store.link_outside"), file=name, target=target, config=user_config_path()
        )
        self.target = target


def writable(workspace: Workspace, path: Path) -> Path:
    """The real file behind `path`, if tasuki may write it."""
    name = workspace.name_of(path)
    if "\0" in name:
        raise Refusal("store.not_markdown", file=name)
    real, root = Path(os.path.realpath(path)), real_path(workspace.root)
    if real.suffix.lower() != ".md" and not is_settings_file(workspace, real):
        raise Refusal("store.not_markdown", file=name)
    spelt = disk_spelling(real)
    listed = (*workspace.config.workspaces, *workspace.config.vaults, *workspace.config.vaults.values())
    own = (root, real_path(workspace.layout_of(path).root))
    if home := next((p for p in (*own, *map(real_place, listed)) if spelt.is_relative_to(p)), None):
        if {".git", STATE_FOLDER} & {part.lower() for part in spelt.relative_to(home).parts}:
            raise Refusal("store.outside", file=name)
    elif not _is_allowed(workspace, path, spelt):
        if workspace.own_spelling(path).is_relative_to(workspace.root):
            raise LeadsOutside(name, real)
        raise Refusal("store.outside", file=name)
    return real


def is_settings_file(workspace: Workspace, path: Path) -> bool:
    """The one file that a plan may write although it is no Markdown."""
    return real_path(path) == real_path(workspace.root) / SETTINGS_FILE


def _is_allowed(workspace: Workspace, path: Path, real: Path) -> bool:
    if path in workspace.named or any(real.is_relative_to(real_path(named)) for named in workspace.named):
        return True
    origin = workspace.layout.origin_of(path, workspace.named)
    if origin and not path.is_symlink() and real.is_relative_to(real_path(origin.parent)):
        return True
    if any(real.is_relative_to(real_place(place)) for place in workspace.config.writable):
        return True
    # Only under its own name: a link that a repository brings along must not lead into it unasked.
    homes = (NoteFolder(workspace.auto_memory, True), *workspace.note_folders)
    return any(
        spelt_under(path, folder).is_relative_to(folder) and real.is_relative_to(real_place(folder))
        for home in homes
        if home.is_private
        for folder in (home.path, home.retired)
    )


def allow_writing(workspace: Workspace, target: Path) -> None:
    """Remember that the user lets tasuki write this file outside the workspace."""
    allowed = [*workspace.config.writable, str(target)]
    save_user_setting("writable", allowed)
    workspace.config = workspace.config._replace(writable=tuple(allowed))


def refuse_read_only(workspace: Workspace, path: Path, *, exists: bool) -> None:
    real = writable(workspace, path)
    folder = next(parent for parent in real.parents if parent.exists())
    for place in (folder, real) if exists else (folder,):
        # Swapping names would get past a read-only file, and root gets past anything.
        if not (place.stat().st_mode & 0o222 and os.access(place, os.W_OK)):
            key = MessageKey("file.read_only" if place == real else "file.read_only_folder")
            raise Refusal(key, file=workspace.name_of(path))
