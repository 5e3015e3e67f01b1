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
    rules_files: tuple[str, ...]
    """The first that exists is the one that the client reads."""
    new_rules_file: str
    skills_folder: str
    load_reader: "Callable[[], TranscriptReader] | None"
    """None if tasuki cannot read its transcripts."""
    load_session_reader: "Callable[[], SessionReader] | None" = None
    """None if only its hooks tell which sessions run."""
    archive_folder: str | None = None
    """Holds the transcripts of sessions that cannot be resumed as they are."""

    @property
    def home(self) -> Path:
        folder = os.environ.get(self.variables.home) or f"~/.{self.name}"
        return Path(os.path.abspath(os.path.expanduser(folder)))
