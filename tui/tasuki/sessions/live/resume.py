"""Going back into a session with the client that held it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.clients import CLIENTS
from tasuki.clients.actor import SESSION_VARIABLES, Caller
from tasuki.clients.client import Client
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.attribution.tracing import SESSION_ID
from tasuki.sessions.live.liveness import Liveness, ending_of, transcript_of
from tasuki.sessions.live.running import LiveSession
from tasuki.system.launcher import Launch


def resume_launch(
    location: TranscriptLocation, client_words: Sequence[str] = (), *, to_copy: bool = False
) -> Launch:
    """How to resume. `client_words` start the client; a line `to_copy` does not need it installed."""
    if not SESSION_ID().fullmatch(location.transcript.session_id):
        raise Refusal("source.bad_id")
    transcript = _as_it_is_now(location.transcript)
    client = CLIENTS[transcript.client]
    session, folder = transcript.session_id, transcript.cwd
    if not os.path.isfile(transcript.path):
        raise Refusal("source.cannot_resume")
    if Path(transcript.path).parent.name == client.archive_folder:
        raise Refusal("source.archived", session=session)
    if not (os.path.isabs(folder) and os.path.isdir(folder)):
        raise Refusal("source.no_folder", folder=folder)
    return _launch(client, client_words, [*client.resume_words, session], folder, to_copy=to_copy)


def attach_launch(live: LiveSession, client_words: Sequence[str] = (), *, to_copy: bool = False) -> Launch:
    """How to open a session that runs. Only a daemon's can be opened without forking its history."""
    if not live.attach_words:
        raise Refusal("live.runs_elsewhere", session=live.label)
    folder = live.cwd if os.path.isabs(live.cwd) and os.path.isdir(live.cwd) else None
    return _launch(CLIENTS[live.caller.client], client_words, live.attach_words, folder, to_copy=to_copy)


def _as_it_is_now(transcript: Transcript) -> Transcript:
    """After any move to the background, and out of a worktree that was removed."""
    first = Caller(transcript.client, transcript.session_id)
    last = first._replace(session=Liveness(first.client).continuation(first))
    # The background's own transcript begins only with its first prompt.
    who = last if last != first and transcript_of(last) else first
    if who != first or not os.path.isfile(transcript.path):
        transcript = transcript._replace(session_id=who.session, path=str(transcript_of(who) or ""))
    ending = ending_of(who)
    folders = (ending.relocated_to, transcript.cwd, ending.last_cwd)
    return transcript._replace(cwd=next(filter(os.path.isdir, folders), transcript.cwd))


def _launch(
    client: Client, client_words: Sequence[str], words: Sequence[str], folder: str | None, *, to_copy: bool
) -> Launch:
    program, *options = client_words or [client.name]
    program = os.path.expanduser(program)
    if not to_copy:
        # Made absolute here: in the session's folder a relative name could mean another program.
        if not (found := shutil.which(program)):
            raise Refusal("source.no_client", client=program)
        program = os.path.abspath(found)
    variables: dict[str, str | None] = dict.fromkeys(SESSION_VARIABLES)
    variables[client.variables.home] = str(client.home) if os.environ.get(client.variables.home) else None
    return Launch([program, *options, *words], folder, variables)
