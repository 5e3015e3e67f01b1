"""Serving the tools over stdio, each call in the workspace that its client is in at that moment."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import ValidationError

from tasuki import __version__
from tasuki.agents import tickets
from tasuki.agents.faults import explained
from tasuki.agents.mcp import reading, writing
from tasuki.agents.mcp.tool import Call, Tool
from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.base.text import UNSAFE
from tasuki.sessions.payloads import text_at
from tasuki.sessions.presence import SAFE_ID, Caller, session_in_process
from tasuki.sessions.project import Project
from tasuki.store.recovery import recover_if_needed
from tasuki.store.settings import UserConfig, load_user_config, vault_of
from tasuki.store.site import site_at
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.ancestors import starter_pid

_TOOLS: tuple[type[Tool], ...] = (
    reading.Brief,
    reading.MemoryRead,
    writing.MemoryAdd,
    writing.MemoryUpdate,
    writing.CaseUpdate,
    writing.LessonAdd,
    writing.ConceptPropose,
    reading.HandoffRead,
    writing.BatonSave,
    writing.StashPut,
    reading.WrapUp,
)
TOOLS = {tool.tool_name: tool for tool in _TOOLS}
_ROOTS_SECONDS = 2


def _described(tool: type[Tool]) -> types.Tool:
    # Every write can be undone. Codex asks the user before a tool that does not say it is harmless.
    hints = {"read_only_hint": tool.reads_only} | ({} if tool.reads_only else {"destructive_hint": False})
    annotations = types.ToolAnnotations.model_validate(hints | {"open_world_hint": False})
    return types.Tool(
        name=tool.tool_name,
        description=tool.__doc__,
        input_schema=tool.input_schema(),
        annotations=annotations,
    )


class Desk:
    def __init__(self, start: Path, *, pinned: bool) -> None:
        self._start = start
        self._pinned = pinned
        """Whether `-C` named the workspace."""
        self._workspaces: dict[Path, Workspace] = {}
        self._one_at_a_time = anyio.CapacityLimiter(1)

    async def list_tools(self, _context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(tool) for tool in _TOOLS])

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        failed, meta = True, dict(context.meta or {})
        try:
            tool = _parsed(params.name, params.arguments or {})
            ticket = tickets.redeem(text_at(meta, "claudecode/toolUseId") or text_at(meta, "callId"))
            folders = [Path(ticket.cwd)] if ticket else await self._elsewhere(context, meta)
            who = ticket.caller if ticket else _caller_in(meta)
            text = await anyio.to_thread.run_sync(
                lambda: tool.run(Call(self._workspace(folders), who)), limiter=self._one_at_a_time
            )
            failed = False
        except Exception as error:
            text = explained(error)
        content = types.TextContent(type="text", text=UNSAFE.sub("\ufffd", mask(text)))
        return types.CallToolResult(content=[content], is_error=failed)

    async def _elsewhere(self, context: ServerRequestContext[Any], meta: Mapping[str, Any]) -> list[Path]:
        """A folder that holds the one we were started in is no news, and may be another workspace's root."""
        folders = await _folders_of(context, meta)
        return [] if any(map(self._start.is_relative_to, folders)) else folders

    def _workspace(self, folders: list[Path]) -> Workspace:
        """Where the client is, unless it has only stepped into some other repository that keeps no memory."""
        config = load_user_config()
        home = self._start if self._pinned else site_at(self._start, config).project
        sites = [] if self._pinned else [site_at(folder, config) for folder in folders if folder.is_dir()]
        if sites and home not in (site.project for site in sites):
            project = Project(home)
            fitting = (site.project for site in sites if site.has_memory or project.holds(str(site.project)))
            # A client that starts its servers in the home folder means the folder that it has open.
            home = next(fitting, sites[0].project if home in (Path.home(), Path(home.anchor)) else home)
        return self._kept(home, config)

    def _kept(self, home: Path, config: UserConfig) -> Workspace:
        """One for each project, so that a call parses only the files that changed since the last."""
        workspace = self._workspaces.get(home)
        if workspace and (workspace.config, workspace.root) == (config, vault_of(home, config) or home):
            workspace.reload_settings()
        else:
            workspace = self._workspaces[home] = Workspace(home, config)
        if (workspace.root / STATE_FOLDER).exists():
            recover_if_needed(workspace)
        return workspace


def _parsed(name: str, arguments: Mapping[str, Any]) -> Tool:
    if name not in TOOLS:
        raise Refusal("hook.no_tool", name=name[:80], tools=", ".join(TOOLS))
    try:
        return TOOLS[name].model_validate(
            {key: value for key, value in arguments.items() if value is not None}
        )
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:8])
        raise Refusal("hook.bad_arguments", faults="; ".join(faults)) from None


def _caller_in(meta: Mapping[str, Any]) -> Caller | None:
    """Without a ticket. The session id in this process's environment is never used: it may be stale."""
    thread = text_at(meta, "x-codex-turn-metadata", "session_id") or text_at(meta, "threadId")
    return Caller("codex", thread) if SAFE_ID.fullmatch(thread) else session_in_process(starter_pid())


async def _folders_of(context: ServerRequestContext[Any], meta: Mapping[str, Any]) -> list[Path]:
    turn, session = meta.get("x-codex-turn-metadata"), context.session
    names = (
        list(turn["workspaces"])
        if isinstance(turn, dict) and isinstance(turn.get("workspaces"), dict)
        else []
    )
    if (
        not names
        and session.can_send_request
        and session.client_capabilities
        and session.client_capabilities.roots
    ):
        with anyio.move_on_after(_ROOTS_SECONDS), suppress(MCPError, ValidationError):
            answer = await session.send_request(types.ListRootsRequest(), types.ListRootsResult)
            names = [url2pathname(urlsplit(str(root.uri)).path) for root in answer.roots]
    return [Path(name) for name in names if os.path.isabs(name)]


def serve(start: Path, *, pinned: bool) -> None:
    async def run() -> None:
        desk = Desk(start, pinned=pinned)
        server = Server(
            "tasuki", version=__version__, on_list_tools=desk.list_tools, on_call_tool=desk.call_tool
        )
        async with stdio_server() as (reads, writes):
            await server.run(reads, writes, server.create_initialization_options())

    anyio.run(run)
