"""Going back into a session with the client that held it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.clients import CLIENTS
from tasuki.clients.actor import SESSION_VARIABLES
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.attribution.tracing import SESSION_ID
from tasuki.system.launcher import Launch


def resume_launch(
    location: TranscriptLocation, client_words: Sequence[str] = (), *, to_copy: bool = False
) -> Launch:
    """How to resume. `client_words` start the client; a line `to_copy` does not need it installed."""
    transcript = location.transcript
    client = CLIENTS[transcript.client]
    session, folder = transcript.session_id, transcript.cwd
    if not SESSION_ID.fullmatch(session):
        raise Refusal("source.bad_id")
    if not location.exists:
        raise Refusal("source.cannot_resume")
    if Path(transcript.path).parent.name == client.archive_folder:
        raise Refusal("source.archived", session=session)
    if not (os.path.isabs(folder) and os.path.isdir(folder)):
        raise Refusal("source.no_folder", folder=folder)
    program, *options = client_words or [transcript.client]
    program = os.path.expanduser(program)
    if not to_copy:
        # Made absolute here: in the session's folder a relative name could mean another program.
        if not (found := shutil.which(program)):
            raise Refusal("source.no_client", client=program)
        program = os.path.abspath(found)
    variables: dict[str, str | None] = dict.fromkeys(SESSION_VARIABLES)
    variables[client.variables.home] = str(client.home) if os.environ.get(client.variables.home) else None
    return Launch([program, *options, *client.resume_words, session], folder, variables)
