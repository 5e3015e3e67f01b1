"""Going back into a session with the client that held it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.sessions.codex import ARCHIVE
from tasuki.sessions.origins import Visit
from tasuki.sessions.tracing import SESSION_ID
from tasuki.system.client_folders import HOME_VARIABLES
from tasuki.system.launcher import Launch

_RESUME = {"claude": "--resume", "codex": "resume"}

SESSION_VARIABLES = (
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_SKIP_PROMPT_HISTORY",
    "CLAUDE_ENV_FILE",
    "CLAUDE_PROJECT_DIR",
    "CODEX_CI",
    "CODEX_SESSION_ID",
    "CODEX_THREAD_ID",
    "CODEX_TOOL_CALL_ID",
)
"""A client that inherits these takes itself for part of another session, and may save nothing."""


def resume_launch(visit: Visit, client_words: Sequence[str] = (), *, to_copy: bool = False) -> Launch:
    """How to resume. `client_words` start the client; a line `to_copy` does not need it installed."""
    transcript = visit.transcript
    session, folder = transcript.session_id, transcript.cwd
    if not SESSION_ID.fullmatch(session):
        raise Refusal("source.bad_id")
    if not visit.exists:
        raise Refusal("source.cannot_resume")
    if Path(transcript.path).parent.name == ARCHIVE:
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
    variable = HOME_VARIABLES[transcript.client]
    home = os.environ.get(variable)
    variables[variable] = os.path.abspath(os.path.expanduser(home)) if home else None
    return Launch([program, *options, _RESUME[transcript.client], session], folder, variables)
