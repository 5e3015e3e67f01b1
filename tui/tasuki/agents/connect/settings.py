"""The clients' settings: hooks in JSON, and the MCP server in JSON or TOML."""

import os
import re
import shlex
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Any

from tasuki.agents.connect import json_edits
from tasuki.agents.tickets import OWN_TOOLS
from tasuki.clients import CLIENTS
from tasuki.clients.client import Client, HookEvent
from tasuki.markdown.marked_blocks import with_block
from tasuki.sessions.live.hooks import handlers_in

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


def program() -> list[str]:
    """The bare name, which a team can share, unless the client would not find it under that name."""
    found, environment = shutil.which("tasuki"), os.environ.get("VIRTUAL_ENV")
    if found and os.path.isabs(found) and not (environment and Path(found).is_relative_to(environment)):
        return ["tasuki"]
    script = Path(sys.executable).with_name("tasuki")
    # Without -P, Python would import from the folder that it is run in.
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "tasuki"]


def _is_own_hook(hook: object) -> bool:
    """Whether this handler is tasuki's and nothing else: a script of the user's that calls it is theirs."""
    command = str(hook.get("command", "")) if isinstance(hook, dict) else ""
    try:
        words = shlex.split(command)
    except ValueError:
        return False
    arguments = words[1:-1] if words and words[-1] in CLIENTS else words[1:]
    return shlex.join(words) == command and _is_own_program([*words[:1], *arguments], "hook")


def _is_own_program(words: list[str], command: str) -> bool:
    """Either of the two ways in which `connect` names tasuki."""
    by_name = words[1:] == [command] and Path(words[0]).name in ("tasuki", "tasuki.exe")
    return by_name or words[1:] == ["-P", "-m", "tasuki", command]


def with_hooks(text: str, client: Client, words: list[str] | None) -> str:
    """With our hooks or, without `words`, with none of them. Those that are right stay where they are."""
    wanted = (
        {name: _group(event, client, words) for event, name in client.hooks.events.items()} if words else {}
    )
    settings = json_edits.parsed(text)
    for event, outer, inner, hook in reversed(list(handlers_in(settings))):
        if _is_own_hook(hook):
            group = settings["hooks"][event][outer]
            if group == wanted.get(event):
                del wanted[event]
            else:
                alone = len(group["hooks"]) == 1
                text = json_edits.removed(text, ["hooks", event, outer, *([] if alone else ["hooks", inner])])
                del group["hooks"][inner]
    for event, group in wanted.items():
        text = json_edits.added(text, ["hooks", event], group, append=True)
    return text


def _group(event: HookEvent, client: Client, words: list[str]) -> dict[str, Any]:
    hook = {
        "type": "command",
        "command": shlex.join([*words, "hook", client.name]),
        "timeout": _SECONDS.get(event, 10),
    }
    tools = client.hooks.tools
    watched = [*tools.shell, *tools.edit, *tools.patch]
    if event == "PreToolUse":
        watched += [*tools.skill, f"{OWN_TOOLS}.*"]
    elif event != "PostToolUse":
        return {"hooks": [hook]}
    return {"matcher": f"^({'|'.join(watched)})$", "hooks": [hook]}


def with_json_server(text: str, words: list[str] | None) -> str:
    """A server of our name that its owner has changed in any other way is theirs, and stays."""
    settings = json_edits.parsed(text)
    servers = settings.get("mcpServers") if isinstance(settings, dict) else None
    wanted = words and {"command": words[0], "args": [*words[1:], "mcp"]}
    if isinstance(servers, dict) and "tasuki" in servers:
        if servers["tasuki"] == wanted or not _is_own_server(servers["tasuki"]):
            return text
        text = json_edits.removed(text, ["mcpServers", "tasuki"])
    return json_edits.added(text, ["mcpServers", "tasuki"], wanted) if wanted else text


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
    theirs = tomllib.loads(with_block(with_block(text, *_WAIT_MARKS, ""), *_SERVER_MARKS, ""))
    server = wait = ""
    if words and "tasuki" not in theirs.get("mcp_servers", {}):
        values = {"command": words[0], "args": [*words[1:], "mcp"], "env_vars": list(_FORWARDED)}
        server = f"[mcp_servers.tasuki]\n{tomlkit.dumps(values)}"
    if words and _WAIT not in theirs:
        wait = f"{_WAIT} = 10000"
    result = with_block(with_block(text, *_WAIT_MARKS, wait, on_top=True), *_SERVER_MARKS, server)
    # A program that rewrites the file may have put its own settings between the comments.
    if _without_tasuki_keys(tomllib.loads(result)) != _without_tasuki_keys(tomllib.loads(text)):
        raise TypeError(_SERVER_MARKS[0])
    return head + result


def _without_tasuki_keys(config: dict[str, Any]) -> dict[str, Any]:
    servers = config.get("mcp_servers", {})
    return config | {
        _WAIT: None,
        "mcp_servers": {name: servers[name] for name in servers if name != "tasuki"},
    }
