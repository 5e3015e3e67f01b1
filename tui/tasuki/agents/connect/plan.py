"""Every file that connecting a client changes. All are worked out before any is written."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tasuki.agents.connect import rules, settings
from tasuki.agents.connect.git_excludes import plan_excludes, tracked_among
from tasuki.agents.events import keeps_memory
from tasuki.base.errors import Refusal
from tasuki.base.messages import LANGUAGES, MessageKey, language, t, t_in
from tasuki.clients import CLIENTS
from tasuki.clients.client import Client, ClientFiles, ConnectScope
from tasuki.clients.skills import SKILLS
from tasuki.markdown.marked_blocks import UnpairedMarks
from tasuki.markdown.source import unix_lines
from tasuki.store.paths import paths_at
from tasuki.store.settings import real_place, user_config_path
from tasuki.store.workspace import Workspace
from tasuki.system.config_rewrite import Rewrite, read_settings

_CLIENT_FOLDERS = {
    Path(name).parts[0] for client in CLIENTS.values() for name in (*client.hooks.files, client.skills_folder)
}


class ClientFile(Rewrite):
    """Goes away, with the folders that only it needed, once nothing is left in it."""

    def write(self) -> None:
        super().write()
        if not self.old and self.path in (one.user_files(one.home).server for one in CLIENTS.values()):
            self.path.chmod(0o600)  # The client will keep its account and keys in it.
        if not self.new and not self.path.is_symlink():
            self.path.unlink()
            with suppress(OSError):
                for folder in self.path.parents:
                    if not _CLIENT_FOLDERS & set(folder.parts[-3:]):
                        break
                    folder.rmdir()


class Connection(NamedTuple):
    rewrites: list[Rewrite]
    notes: list[str]


def plan_connect(workspace: Workspace, client: Client, scope: ConnectScope, *, remove: bool) -> Connection:
    project, words = workspace.project, None if remove else settings.program()
    files, notes = client.files(scope, project), list[str]()
    rewrites = [*_settings(client, scope, files, words), *_skills(files, notes, remove=remove)]
    if scope == "project":
        rewrites += _rules(project, client, remove=remove)
    elif scope == "local":
        rewrites = _unshared(project, client, rewrites, remove=remove)
    rewrites = list({real_place(one.path): one for one in rewrites if one.new != one.old}.values())
    for rewrite in rewrites:
        if scope == "project" or rewrite.path not in _paths_of(client.files("user", project)):
            _check_inside(workspace, rewrite.path)
        _check_writable(rewrite.path)
    if scope != "user":
        rewrites += _excludes(project, client, scope, remove=remove)
    if words:
        if words != ["tasuki"] and scope == "project":
            notes.append(t("client.full_path", path=words[0]))
        if scope != "user" and not keeps_memory(paths_at(project, workspace.config)):
            notes.append(t("client.no_memory"))
        notes.append(client.hooks.after_connect.text())
    return Connection(rewrites, notes)


def _settings(
    client: Client, scope: ConnectScope, files: ClientFiles, words: list[str] | None
) -> list[Rewrite]:
    def edit_hooks(text: str) -> str:
        text = settings.with_hooks(
            text, client, settings.hook_command(words, client, scope) if words else None
        )
        return settings.with_allowed_tools(text, client.mcp.allow_keys, present=bool(words))

    if client.mcp.format == "codex-toml":
        return [
            _edited(files.server, partial(settings.with_toml_server, words=words)),
            _json(files.hooks, edit_hooks),
        ]
    edit_server = partial(settings.with_json_server, words=words, under=files.server_keys)
    if files.server == files.hooks:
        return [_json(files.hooks, lambda text: edit_server(edit_hooks(text)))]
    # A running client rewrites the server's file often. If that stops us, nothing has been written yet.
    return [_json(files.server, edit_server), _json(files.hooks, edit_hooks)]


def _paths_of(files: ClientFiles) -> list[Path]:
    return [files.hooks, files.server, *(files.skills / skill / "SKILL.md" for skill in SKILLS)]


def _is_shared(project: Path, client: Client) -> bool:
    return settings.has_hooks(client.files("project", project).hooks, "project")


def _local_paths(project: Path, client: Client, *, is_shared: bool) -> list[Path]:
    """The files in the project that only the local connection uses."""
    others = _paths_of(client.files("user", project))
    others += _paths_of(client.files("project", project)) if is_shared else []
    return [path for path in _paths_of(client.files("local", project)) if path not in others]


def _unshared(project: Path, client: Client, rewrites: list[Rewrite], *, remove: bool) -> list[Rewrite]:
    """A local connection changes nothing that a teammate would get."""
    if _is_shared(project, client):
        shared = _paths_of(client.files("project", project))
        rewrites = [one for one in rewrites if one.path not in shared]
    tracked = tracked_among(project, _local_paths(project, client, is_shared=False))
    for one in rewrites:
        if one.path in tracked and one.new != one.old and not remove:
            raise Refusal("client.tracked", file=one.path.relative_to(project))
    return [one for one in rewrites if one.path not in tracked]


def _excludes(project: Path, client: Client, scope: ConnectScope, *, remove: bool) -> list[Rewrite]:
    """What the project's connection takes over from a local one must be seen by git again."""
    is_shared = scope == "project" or _is_shared(project, client)
    paths = [] if remove and scope == "local" else _local_paths(project, client, is_shared=is_shared)
    return plan_excludes(project, client.name, paths, only_if_there=scope == "project")


def _check_inside(workspace: Workspace, path: Path) -> None:
    """A cloned repository could link one of these names to any file of the user's."""
    real, name = real_place(path), path.relative_to(workspace.project)
    homes = [
        *map(real_place, (workspace.project, workspace.root)),
        *map(real_place, workspace.config.writable),
    ]
    if not any(real.is_relative_to(home) and ".git" not in real.relative_to(home).parts for home in homes):
        raise Refusal("store.link_outside", file=name, target=real, config=user_config_path())


def _check_writable(path: Path) -> None:
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise Refusal("file.read_only", file=path)


def _edited(path: Path, edit: Callable[[str], str]) -> Rewrite:
    if path.exists() and not path.is_file():
        raise Refusal("file.not_regular", file=path)
    old = read_settings(path)
    try:
        return ClientFile(path, old, edit(old))
    except (ValueError, TypeError, RecursionError) as error:
        key = MessageKey(
            "client.wrong_shape" if isinstance(error, TypeError | UnpairedMarks) else "client.unparsed"
        )
        raise Refusal(key, file=path, cause=str(error) or "{}") from None


def _json(path: Path, edit: Callable[[str], str]) -> Rewrite:
    def apply(old: str) -> str:
        text = old if old.strip() else "{}\n"
        new = edit(text)
        return old if new == text else "" if new.strip() == "{}" else new

    return _edited(path, apply)


def _rules(project: Path, client: Client, *, remove: bool) -> Iterator[Rewrite]:
    staying = (other for other in CLIENTS.values() if other is not client and _is_shared(project, other))
    files = (
        rules.files_to_disconnect(project, client, staying)
        if remove
        else rules.files_to_connect(project, client)
    )
    for path, present in files.items():
        yield _edited(path, partial(rules.with_rules, path.name, present=present))


def _skills(files: ClientFiles, notes: list[str], *, remove: bool) -> Iterator[Rewrite]:
    for skill in SKILLS:
        path = files.skills / skill / "SKILL.md"
        old = _edited(path, lambda text: text).old
        ours = unix_lines(old) in (_skill(skill, code) for code in LANGUAGES)
        if old and not ours:
            notes.append(t("client.skill_kept", file=path))
        elif remove or not old:
            yield ClientFile(path, old, "" if remove else _skill(skill, language()))


def _skill(name: str, code: str) -> str:
    description, _, body = t_in(code, SKILLS[name]).partition("\n")
    return f"---\nname: {name}\ndescription: {description}\n---\n\n{body}\n"
