"""Who this process is working for: the person, or an agent."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.clients import CLIENTS
from tasuki.system.folders import state_folder
from tasuki.system.user_files import read_record

SAFE_ID = lazy(r"\w[\w.-]{0,127}", re.ASCII)
PATROL_VARIABLE = "TASUKI_PATROL"
_ID_VARIABLES = {name: client.name for client in CLIENTS.values() for name in client.variables.session}
_AGENT_VARIABLES = {
    **_ID_VARIABLES,
    **{name: client.name for client in CLIENTS.values() for name in client.variables.agent},
    PATROL_VARIABLE: "patrol",
}
SESSION_VARIABLES = tuple(
    name
    for client in CLIENTS.values()
    for name in (*client.variables.session, *client.variables.agent, *client.variables.inherited)
)
"""A client that inherits these takes itself for part of another session, and may save nothing."""


class Actor(NamedTuple):
    client: str | None
    """None for the person. `mcp` or `patrol` for an agent of which no more is known."""
    session: str | None = None

    @property
    def is_agent(self) -> bool:
        return self.client is not None


class Caller(NamedTuple):
    """An actor whose session is known."""

    client: str
    session: str

    def __str__(self) -> str:
        return f"{self.client} {self.session}"


PERSON = Actor(None)
_declared: ContextVar[Actor | None] = ContextVar("actor", default=None)


@contextmanager
def acting_as(actor: Actor) -> Iterator[None]:
    """For a server, whose environment does not say who is calling."""
    token = _declared.set(actor)
    try:
        yield
    finally:
        _declared.reset(token)


def current_actor() -> Actor:
    return _declared.get() or shell_actor()


def agent_variable() -> str | None:
    """The variable which shows that this process was started by an agent."""
    return next((name for name in _AGENT_VARIABLES if os.environ.get(name)), None)


def is_sandboxed() -> bool:
    return any(os.environ.get(name) for client in CLIENTS.values() for name in client.variables.sandbox)


def shell_actor() -> Actor:
    """Whose shell runs this. Of an agent and the one that it started, the inner one."""
    named = {
        client: os.environ[name] for name, client in reversed(_ID_VARIABLES.items()) if os.environ.get(name)
    }
    sessions = [pair for pair in named.items() if SAFE_ID().fullmatch(pair[1])]
    if len(sessions) > 1:
        sessions.sort(key=lambda pair: -_start_of(pair[1]))
    if sessions:
        return Actor(*sessions[0])
    variable = agent_variable()
    return Actor(_AGENT_VARIABLES[variable]) if variable else PERSON


def caller() -> Caller | None:
    """The session whose shell runs this."""
    client, session = shell_actor()
    return Caller(client, session) if client and session else None


def session_folder(session: str = "") -> Path:
    return state_folder() / "sessions" / session


def _start_of(session: str) -> float:
    with suppress(Refusal, KeyError, TypeError, ValueError):
        return float(read_record(session_folder(session) / "session.json")["since"])
    return 0
