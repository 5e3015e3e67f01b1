"""Serving the tools over stdio, each call in the workspace that its client is in at that moment."""

import asyncio
import os
from collections.abc import Mapping, Sequence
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
from tasuki.agents.mcp import reading, writing
from tasuki.agents.mcp.tool import Tool, ToolCall
from tasuki.agents.mcp.workspaces import CallWorkspaces
from tasuki.base.errors import Refusal, explained
from tasuki.base.json_values import JsonObject
from tasuki.base.secrets import mask
from tasuki.base.text import UNSAFE
from tasuki.clients import CLIENTS
from tasuki.clients.actor import SAFE_ID, Actor, Caller, acting_as
from tasuki.clients.client import McpCall
from tasuki.concepts.records import uses_concepts
from tasuki.sessions.live.liveness import Liveness
from tasuki.system.ancestors import starter_pid
from tasuki.system.gc_tuning import collect_fully
from tasuki.workflows.changes.baseline import catch_up

_TOOLS: tuple[type[Tool], ...] = (
    reading.BriefTool,
    reading.MemoryRead,
    writing.MemoryAdd,
    writing.MemoryUpdate,
    writing.CaseUpdate,
    writing.LessonAdd,
    writing.ConceptPropose,
    reading.HandoffRead,
    writing.BatonSave,
    writing.StashPut,
    reading.WrapUpTool,
)
TOOLS = {tool.tool_name: tool for tool in _TOOLS}
_ROOTS_SECONDS = 2
_PAUSE_SECONDS = 1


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


class _Handlers:
    def __init__(self, workspaces: CallWorkspaces) -> None:
        self._workspaces = workspaces
        self._one_at_a_time = anyio.CapacityLimiter(1)

    async def list_tools(self, _context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        tools = await anyio.to_thread.run_sync(self._offered, limiter=self._one_at_a_time)
        return types.ListToolsResult(tools=list(map(_described, tools)))

    def _offered(self) -> Sequence[type[Tool]]:
        with suppress(Refusal):  # Each call says what is wrong with the settings.
            if uses_concepts(self._workspaces.at([])):
                return _TOOLS
        return [tool for tool in _TOOLS if tool is not writing.ConceptPropose]

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        failed = True
        client, call = _call_in(dict(context.meta or {}))
        try:
            tool = _parsed(params.name, params.arguments or {})
            ticket = tickets.redeem(call.call_id)
            if ticket:
                folders = [Path(ticket.cwd)]
            else:
                folders = self._workspaces.elsewhere(await _folders_of(context, call))
            who = ticket.caller if ticket else _caller_of(client, call)
            with acting_as(Actor(*who) if who else Actor("mcp")):
                text = await anyio.to_thread.run_sync(
                    lambda: self._run(tool, folders, who), limiter=self._one_at_a_time
                )
            failed = False
        except Exception as error:
            text = explained(error)
        asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._collect_if_idle)
        content = types.TextContent(type="text", text=UNSAFE().sub("\ufffd", mask(text)))
        return types.CallToolResult(content=[content], is_error=failed)

    def _collect_if_idle(self) -> None:
        if not self._one_at_a_time.borrowed_tokens:
            collect_fully()

    def _run(self, tool: Tool, folders: list[Path], who: Caller | None) -> str:
        catch_up(workspace := self._workspaces.at(folders))
        return tool.run(ToolCall(workspace, who))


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


def _call_in(meta: JsonObject) -> tuple[str, McpCall]:
    """The client whose marks the request bears, and what they say."""
    calls = ((name, client.mcp.read_call(meta)) for name, client in CLIENTS.items())
    return next(((name, call) for name, call in calls if any(call)), ("", McpCall()))


def _caller_of(client: str, call: McpCall) -> Caller | None:
    """Without a ticket. The session id in this process's environment is never used: it may be stale."""
    if SAFE_ID().fullmatch(call.session):
        return Caller(client, call.session)
    return Liveness().in_process(starter_pid())


async def _folders_of(context: ServerRequestContext[Any], call: McpCall) -> list[Path]:
    names, session = list(call.folders), context.session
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
        handlers = _Handlers(CallWorkspaces(start, pinned=pinned))
        server = Server(
            "tasuki", version=__version__, on_list_tools=handlers.list_tools, on_call_tool=handlers.call_tool
        )
        async with stdio_server() as (reads, writes):
            await server.run(reads, writes, server.create_initialization_options())

    anyio.run(run)
