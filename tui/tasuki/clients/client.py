"""All that tasuki needs to know of an agent client. A hook loads this, so it imports nothing slow."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from tasuki.base.json_values import JsonObject
from tasuki.base.messages import Wording

if TYPE_CHECKING:
    from tasuki.clients.running import SessionReader
    from tasuki.clients.transcript import TranscriptReader

HookEvent = Literal["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd"]
HOOK_EVENTS: tuple[HookEvent, ...] = get_args(HookEvent)
ConnectScope = Literal["project", "local", "user"]
"""Whom a connection serves: everyone in a project, this user in it, or this user in every project."""
SCOPES: tuple[ConnectScope, ...] = get_args(ConnectScope)


class Variables(NamedTuple):
    """The client's environment variables."""

    home: str
    """Names the client's own folder, which is `~/.NAME` without it."""
    session: tuple[str, ...]
    """In an agent's shell, each holds the session's id."""
    agent: tuple[str, ...] = ()
    """Each shows an agent's shell, without saying whose."""
    inherited: tuple[str, ...] = ()
    """Others with which a new client would take itself for part of the session that set them."""
    sandbox: tuple[str, ...] = ()
    """Each shows that other processes cannot be seen from here."""


class ToolNames(NamedTuple):
    """What the client's hooks call its tools."""

    shell: tuple[str, ...]
    edit: tuple[str, ...] = ()
    patch: tuple[str, ...] = ()
    skill: tuple[str, ...] = ()


class HookSetup(NamedTuple):
    files: tuple[str, ...]
    """In a project. `connect` writes the first."""
    events: Mapping[HookEvent, str]
    """The client's own name for each event that it has."""
    tools: ToolNames
    recognises: Callable[[JsonObject], bool]
    """Whether a payload is this client's, for a hook that was set up without a client's name."""
    after_connect: Wording
    if_never_run: Wording

    def event_named(self, name: str) -> HookEvent | None:
        return next((event for event, own in self.events.items() if own == name), None)


class McpCall(NamedTuple):
    """What the `_meta` of an MCP request says. Empty where it does not."""

    call_id: str = ""
    session: str = ""
    folders: tuple[str, ...] = ()


class McpSetup(NamedTuple):
    file: str
    format: Literal["json", "codex-toml"]
    read_call: Callable[[JsonObject], McpCall]
    allow_keys: tuple[str, ...] = ()
    """Where the hooks' file lists the tools that need no approval. Empty if `readOnlyHint` is enough."""


class ClientFiles(NamedTuple):
    """Where a connection is written."""

    hooks: Path
    server: Path
    skills: Path
    server_keys: tuple[str, ...] = ()
    """In a JSON file, what leads to the object that holds `mcpServers`."""


class RulesSetup(NamedTuple):
    files: tuple[str, ...]
    """The first that exists is the one that the client reads."""
    new_file: str
    also_loaded: Callable[[Path], Iterable[Path]] = lambda project: ()
    """The other files that reach the model in a project."""


class Headless(NamedTuple):
    """How the patrol runs the client with nobody there."""

    before: tuple[str, ...]
    """Before the user's arguments."""
    after: Callable[[Sequence[str], Sequence[str]], tuple[str, ...]]
    """Given those and tasuki's commands, what follows: it allows the commands, and reads stdin."""
    denials: Callable[[bytes], Iterable[str]]
    """What it was not allowed to do, by one line of its output."""


class Client(NamedTuple):
    name: str
    title: str
    variables: Variables
    resume_words: tuple[str, ...]
    """Before a session's id."""
    headless: Headless
    hooks: HookSetup
    mcp: McpSetup
    rules: RulesSetup
    skills_folder: str
    user_files: Callable[[Path], ClientFiles]
    """Given the client's own folder."""
    load_reader: "Callable[[], TranscriptReader] | None"
    """None if tasuki cannot read its transcripts."""
    load_session_reader: "Callable[[], SessionReader] | None" = None
    """None if only its hooks tell which sessions run."""
    local_files: Callable[[Path, Path], ClientFiles] | None = None
    """Given the client's own folder and the project. None if it has only the project's files for that."""
    archive_folder: str | None = None
    """Holds the transcripts of sessions that cannot be resumed as they are."""

    @property
    def home(self) -> Path:
        folder = os.environ.get(self.variables.home) or f"~/.{self.name}"
        return Path(os.path.abspath(os.path.expanduser(folder)))

    def files(self, scope: ConnectScope, project: Path) -> ClientFiles:
        if scope == "user":
            return self.user_files(self.home)
        if scope == "local" and self.local_files:
            return self.local_files(self.home, project)
        return ClientFiles(
            project / self.hooks.files[0], project / self.mcp.file, project / self.skills_folder
        )
