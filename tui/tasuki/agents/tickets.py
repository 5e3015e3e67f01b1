"""How the MCP server learns who calls it, and from where.

Its own environment and folder are those of the moment it was started: after `--continue`, `/clear` or
a move to a worktree they are wrong. The hook before each call knows better, and leaves a ticket.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.clients.actor import SAFE_ID, Caller
from tasuki.system.folder_contents import names_in
from tasuki.system.folders import state_folder
from tasuki.system.user_files import read_record, write_record

OWN_TOOLS = "mcp__tasuki__"
_KEPT_SECONDS = 86400  # A call can wait this long for the user's approval.


class Ticket(NamedTuple):
    caller: Caller
    cwd: str


def _folder() -> Path:
    return state_folder() / "calls"


def issue(call: str, ticket: Ticket) -> None:
    if SAFE_ID().fullmatch(call):
        write_record(_folder() / call, {"caller": ticket.caller, "cwd": ticket.cwd})


def redeem(call: str) -> Ticket | None:
    record = read_record(_folder() / call) if SAFE_ID().fullmatch(call) else {}
    for name in names_in(_folder()):
        with suppress(OSError):
            if name == call or time.time() - os.path.getmtime(_folder() / name) > _KEPT_SECONDS:
                os.unlink(_folder() / name)
    return Ticket(Caller(*record["caller"]), record["cwd"]) if record else None
