"""Every file that connecting a client changes. All are worked out before any is written."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tasuki.agents.connect import settings
from tasuki.agents.events import keeps_memory
from tasuki.base.errors import Refusal
from tasuki.base.messages import LANGUAGES, MessageKey, language, t, t_in
from tasuki.base.text import language_of
from tasuki.clients import CLIENTS
from tasuki.clients.client import Client
from tasuki.markdown.marked_blocks import UnpairedMarks, block_splice
from tasuki.markdown.source import Source, unix_lines
from tasuki.sessions.live.hooks import connected
from tasuki.store.paths import paths_at
from tasuki.store.settings import real_place, user_config_path
from tasuki.store.workspace import Workspace
from tasuki.system.config_rewrite import Rewrite, read_settings

SKILLS = {"compact-memory": MessageKey("client.compact_memory"), "wrap-up": MessageKey("client.wrap_up")}

_BEGIN, _END = "<!-- tasuki:begin -->", "<!-- tasuki:end -->"
_SERVER_EDITS = {"json": settings.with_json_server, "codex-toml": settings.with_toml_server}
_CLIENT_FOLDERS = {
    Path(name).parts[0] for client in CLIENTS.values() for name in (*client.hooks.files, client.skills_folder)
}
_CODEX_READS = 30_000  # Of 32 KiB, less the block itself.


class ClientFile(Rewrite):
    """Goes away, with the folders that only it needed, once nothing is left in it."""

    def write(self) -> None:
        super().write()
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


def plan_connect(workspace: Workspace, client: Client, *, remove: bool) -> Connection:
    project, words = workspace.project, None if remove else settings.program()
    notes: list[str] = []
    hooks = _json(project / client.hooks.files[0], lambda text: settings.with_hooks(text, client, words))
    edit_server = partial(_SERVER_EDITS[client.mcp.format], words=words)
    if client.mcp.file == client.hooks.files[0]:
        rewrites = [_json(hooks.path, lambda text: edit_server(settings.with_hooks(text, client, words)))]
    else:
        edited = _json if client.mcp.format == "json" else _edited
        rewrites = [hooks, edited(project / client.mcp.file, edit_server)]
    rewrites += _rules(project, client, remove=remove)
    rewrites += _skills(project, client, notes, remove=remove)
    rewrites = list({real_place(one.path): one for one in rewrites if one.new != one.old}.values())
    for rewrite in rewrites:
        _check_writable(workspace, rewrite.path)
    if words:
        if words != ["tasuki"]:
            notes.append(t("client.full_path", path=words[0]))
        if not keeps_memory(paths_at(project, workspace.config)):
            notes.append(t("client.no_memory"))
        notes.append(client.hooks.after_connect.text())
    return Connection(rewrites, notes)


def _check_writable(workspace: Workspace, path: Path) -> None:
    """A cloned repository could link one of these names to any file of the user's."""
    real, name = real_place(path), path.relative_to(workspace.project)
    homes = [
        *map(real_place, (workspace.project, workspace.root)),
        *map(real_place, workspace.config.writable),
    ]
    if not any(real.is_relative_to(home) and ".git" not in real.relative_to(home).parts for home in homes):
        raise Refusal("store.link_outside", file=name, target=real, config=user_config_path())
    if real.exists() and not (real.stat().st_mode & 0o222 and os.access(real, os.W_OK)):
        raise Refusal("file.read_only", file=name)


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


def _rules_file(project: Path, client: Client) -> Path:
    existing = (project / name for name in client.rules_files if os.path.lexists(project / name))
    return next(existing, project / client.new_rules_file)


def _rules(project: Path, client: Client, *, remove: bool) -> Iterator[Rewrite]:
    wanted = None if remove else real_place(_rules_file(project, client))
    others = (CLIENTS[name] for name in connected(project) if name != client.name)
    shared = {real_place(_rules_file(project, other)) for other in others}
    for path in (project / name for name in client.rules_files):
        if real_place(path) == wanted:
            yield _edited(path, partial(_with_rules, path.name, present=True))
        elif remove and path.exists() and real_place(path) not in shared:
            yield _edited(path, partial(_with_rules, path.name, present=False))


def _with_rules(name: str, old: str, *, present: bool) -> str:
    source = Source.decode(name, old.encode(errors="surrogateescape"))
    code = language_of(source.text) if source.text.strip() else language()
    on_top = name.startswith("AGENTS") and len(source.data) > _CODEX_READS
    rules = t_in(code, "client.rules") if present else ""
    splice = block_splice(source.text, _BEGIN, _END, rules, on_top=on_top)
    return source.apply([splice]).decode(errors="surrogateescape")


def _skills(project: Path, client: Client, notes: list[str], *, remove: bool) -> Iterator[Rewrite]:
    for skill in SKILLS:
        path = project / client.skills_folder / skill / "SKILL.md"
        old = _edited(path, lambda text: text).old
        ours = unix_lines(old) in (_skill(skill, code) for code in LANGUAGES)
        if old and not ours:
            notes.append(t("client.skill_kept", file=path.relative_to(project)))
        elif remove or not old:
            yield ClientFile(path, old, "" if remove else _skill(skill, language()))


def _skill(name: str, code: str) -> str:
    description, _, body = t_in(code, SKILLS[name]).partition("\n")
    return f"---\nname: {name}\ndescription: {description}\n---\n\n{body}\n"
