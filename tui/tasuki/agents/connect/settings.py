"""The clients' settings: hooks in JSON, and the MCP server in JSON or TOML."""

import os
import re
import shlex
import shutil
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tasuki.agents.connect import json_edits
from tasuki.agents.tickets import OWN_TOOLS
from tasuki.clients import CLIENTS
from tasuki.clients.client import Client, ConnectScope, HookEvent
from tasuki.clients.payloads import scope_of
from tasuki.clients.settings import client_settings
from tasuki.markdown.marked_blocks import with_block
from tasuki.sessions.live.hooks import handlers_in

READING_TOOLS = ("brief", "memory_read", "handoff_read", "wrapup")
"""Named here, since loading the tools themselves takes a second."""

_SECONDS = {"SessionStart": 30, "SessionEnd": 3}
# Codex gives a server little but HOME, LANG and PATH, and the hooks' records must be found in one place.
_FORWARDED = (
    *(client.variables.home for client in CLIENTS.values()),
    "TASUKI_LANG", "TASUKI_NOW", "TZ", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME",
)  # fmt: skip
# Codex starts a turn without the tools of a server that needs over a second, as importing the SDK can.
# `required` would wait too, but would stop Codex for a teammate who has no tasuki.
_WAIT = "mcp_optional_startup_grace_ms"
_WAIT_MARKS = ("# tasuki:begin wait", "# tasuki:end wait")
_SERVER_MARKS = ("# tasuki:begin", "# tasuki:end")
# Codex adds its own settings before a closing comment, and so between our marks.
_LINE = r"(?:\r?\n(?!# tasuki:end)[^\r\n]*)"
_OVERRUN_BLOCKS = (
    rf"(# tasuki:begin wait\r?\n{_WAIT} = \d+)({_LINE}+)(\r?\n# tasuki:end wait)",
    rf"(# tasuki:begin\r?\n\[mcp_servers\.tasuki\]{_LINE}*?)"
    rf"((?:\r?\n)+\[(?!mcp_servers\.tasuki[].])[^\r\n]*{_LINE}*)(\r?\n# tasuki:end)",
)
"""Each has three groups: our lines, Codex's, and the closing mark."""


def program() -> list[str]:
    """The bare name, which a team can share, unless the client would not find it under that name."""
    found, environment = shutil.which("tasuki"), os.environ.get("VIRTUAL_ENV")
    if found and os.path.isabs(found) and not (environment and Path(found).is_relative_to(environment)):
        return ["tasuki"]
    script = Path(sys.executable).with_name("tasuki")
    # Without -P, Python would import from the folder that it is run in.
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "tasuki"]


def hook_command(words: list[str], client: Client, scope: ConnectScope) -> str:
    """It is silent for a teammate who has no tasuki. sh, zsh and fish all read it."""
    call = shlex.join([*words, "hook", client.name, *([] if scope == "project" else [f"--scope={scope}"])])
    return f"{_guard(words[0])}{call}" if os.name == "posix" else call


def _guard(program: str) -> str:
    return f"command -v {shlex.quote(program)} >/dev/null || exit 0; exec "


def _scope_of(hook: object) -> ConnectScope | None:
    """None unless this handler is tasuki's alone: a script of the user's that calls it is theirs."""
    command = str(hook.get("command", "")) if isinstance(hook, dict) else ""
    call = command.rpartition("; exec ")[2]
    try:
        words = shlex.split(call)
    except ValueError:
        return None
    if not words or command.removeprefix(_guard(words[0])) != shlex.join(words):
        return None
    scope = scope_of(words)
    rest = [word for word in words[1:] if word not in (*CLIENTS, f"--scope={scope}")]
    return scope if _is_own_program([words[0], *rest], "hook") else None


def has_hooks(path: Path, scope: ConnectScope) -> bool:
    return any(_scope_of(hook) == scope for *_, hook in handlers_in(client_settings(path)))


def _is_own_program(words: list[str], command: str) -> bool:
    """Either of the two ways in which `connect` names tasuki."""
    by_name = words[1:] == [command] and Path(words[0]).name in ("tasuki", "tasuki.exe")
    return by_name or words[1:] == ["-P", "-m", "tasuki", command]


def with_hooks(text: str, client: Client, command: str | None) -> str:
    """With our hooks or, without `command`, with none of them."""
    events = client.hooks.events.items()
    wanted = {name: _group(event, client, command) for event, name in events} if command else {}
    settings = json_edits.parsed(text)
    for event, outer, inner, hook in reversed(list(handlers_in(settings))):
        if not _scope_of(hook):
            continue
        group, keys = settings["hooks"][event][outer], ["hooks", event, outer]
        alone, new = len(group["hooks"]) == 1, wanted.get(event, {})
        # Where it stands, since Codex knows each hook that it trusts by its place.
        if command and group.keys() == new.keys() and (alone or group.get("matcher") == new.get("matcher")):
            if hook["command"] != command:
                text = json_edits.replaced(text, [*keys, "hooks", inner, "command"], command)
            if group.get("matcher") != new.get("matcher"):
                text = json_edits.replaced(text, [*keys, "matcher"], new["matcher"])
            del wanted[event]
        else:
            text = json_edits.removed(text, keys if alone else [*keys, "hooks", inner])
            del group["hooks"][inner]
    for event, group in wanted.items():
        text = json_edits.added(text, ["hooks", event], group, append=True)
    return text


def with_allowed_tools(text: str, keys: Sequence[str], *, present: bool) -> str:
    """The tools that only read, in the list at `keys`."""
    for rule in (OWN_TOOLS + name for name in READING_TOOLS if keys):
        listed = json_edits.value_at(text, keys)
        is_listed = isinstance(listed, list) and rule in listed
        if present and not is_listed:
            text = json_edits.added(text, keys, rule, append=True)
        elif is_listed and not present:
            text = json_edits.removed(text, [*keys, listed.index(rule)])
    return text


def _group(event: HookEvent, client: Client, command: str) -> dict[str, Any]:
    hook = {"type": "command", "command": command, "timeout": _SECONDS.get(event, 10)}
    tools = client.hooks.tools
    watched = [*tools.shell, *tools.edit, *tools.patch]
    if event == "PreToolUse":
        watched += [*tools.skill, f"{OWN_TOOLS}.*"]
    elif event != "PostToolUse":
        return {"hooks": [hook]}
    return {"matcher": f"^({'|'.join(watched)})$", "hooks": [hook]}


def with_json_server(text: str, words: list[str] | None, under: Sequence[str]) -> str:
    """A server of our name that its owner has changed in any other way is theirs, and stays."""
    keys = [*under, "mcpServers", "tasuki"]
    wanted = words and {"command": words[0], "args": [*words[1:], "mcp"]}
    if (server := json_edits.value_at(text, keys)) is not None:
        if server == wanted or not _is_own_server(server):
            return text
        text = json_edits.removed(text, keys)
    return json_edits.added(text, keys, wanted) if wanted else text


def _is_own_server(server: object) -> bool:
    if not (isinstance(server, dict) and server.keys() == {"command", "args"}):
        return False
    return isinstance(server["args"], list) and _is_own_program(
        [str(server["command"]), *server["args"]], "mcp"
    )


def with_toml_server(text: str, words: list[str] | None) -> str:
    """Between comments, so that taking it out needs no guess about which lines are ours."""
    import tomlkit

    head = found[0] if (found := re.match(r"\ufeff?(?:#:schema.*\n)?", text)) else ""
    text = text[len(head) :]
    for overrun in _OVERRUN_BLOCKS:
        text = re.sub(overrun, r"\1\3\2", text)
    theirs = tomllib.loads(with_block(with_block(text, *_WAIT_MARKS, ""), *_SERVER_MARKS, ""))
    server = wait = ""
    if words and "tasuki" not in theirs.get("mcp_servers", {}):
        values = {"command": words[0], "args": [*words[1:], "mcp"], "env_vars": list(_FORWARDED)}
        server = f"[mcp_servers.tasuki]\n{tomlkit.dumps(values)}"
    if words and _WAIT not in theirs:
        wait = f"{_WAIT} = 10000"
    result = with_block(with_block(text, *_WAIT_MARKS, wait, on_top=True), *_SERVER_MARKS, server)
    # Whatever else stands between the comments is not ours to drop.
    if _without_tasuki_keys(tomllib.loads(result)) != _without_tasuki_keys(tomllib.loads(text)):
        raise TypeError(_SERVER_MARKS[0])
    return head + result


def _without_tasuki_keys(config: dict[str, Any]) -> dict[str, Any]:
    servers = config.get("mcp_servers", {})
    return config | {
        _WAIT: None,
        "mcp_servers": {name: servers[name] for name in servers if name != "tasuki"},
    }
