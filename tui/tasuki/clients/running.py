"""What a client itself records of its running sessions, and the interface through which it is read."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from tasuki.base.json_values import JsonObject

SessionStatus = Literal["idle", "busy", "waiting", "unknown"]


class RunningSession(NamedTuple):
    client: str
    session: str
    cwd: str = ""
    """Empty while the client has not said."""
    pid: int | None = None
    """The process that runs it, where that is known."""
    status: SessionStatus = "unknown"
    attach_words: tuple[str, ...] = ()
    """For a session that a daemon runs: the arguments that open it in a terminal."""
    viewers: tuple[int, ...] = ()
    """Other processes, which may be showing it."""


class ClientReport(NamedTuple):
    sessions: dict[str, RunningSession]
    """By id."""
    processes: frozenset[int] = frozenset()
    """These run no session but those above."""


class PaneProcess(NamedTuple):
    """A process that runs in a tmux pane."""

    pane: str
    title: str
    """The pane's."""
    pid: int
    words: list[str]


class TranscriptEnding(NamedTuple):
    """What a transcript's last records say. Empty where they do not."""

    title: str = ""
    continued_in: str = ""
    """The id under which the conversation went on in the background."""
    relocated_to: str = ""
    """The folder that it was moved to when its own was removed."""
    last_cwd: str = ""


class SessionReader(Protocol):
    """These records are internal to the client, so whatever does not fit is passed over."""

    def report(self, home: Path) -> ClientReport: ...

    def transcript_of(self, home: Path, session: str) -> Path | None: ...

    def name_of(self, home: Path, session: str, title: Callable[[], str]) -> str:
        """`title` reads the one in its transcript."""

    def ending_of(self, last_records: Iterable[JsonObject]) -> TranscriptEnding:
        """The newest record comes first."""

    def replacement_of(self, home: Path, session: str) -> str:
        """For a session that ends now without saying why: the one that `/clear` put in its place, if any."""

    def status_in(self, title: str) -> SessionStatus | None:
        """What the title of a session's pane adds to `report`."""

    def shown_by(self, process: PaneProcess, named: Sequence[tuple[RunningSession, str]]) -> str:
        """Which of the daemon's sessions, given with their names, this certainly shows. Empty if in doubt."""
