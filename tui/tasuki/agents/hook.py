"""`tasuki hook`, which a client runs at each event.

Exit code 2 would block the user's prompt or the agent's tool, so nothing but a lesson's denial may
lead to it: no argument is checked, and every failure ends in the log that `tasuki check` shows.
"""

import json
import os
import sys
from contextlib import suppress


def run(arguments: list[str]) -> int:
    payload: dict[str, object] = {}
    try:
        data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
        from tasuki.agents.events import answer, read_payload
        from tasuki.base.short_command import short_command

        payload = read_payload(data)
        with short_command():
            context, denial = answer(payload, arguments)
        if denial:
            _write(2, denial)
            return 2
        if context:
            # Codex drops the whole answer for one key that it does not know.
            output = {"hookEventName": payload["hook_event_name"], "additionalContext": context}
            _write(1, json.dumps({"hookSpecificOutput": output}))
    except BaseException as error:
        with suppress(BaseException):
            from tasuki.agents.events import log_fault

            log_fault(payload, error)
    return 0


def _write(descriptor: int, text: str) -> None:
    """Past Python's streams, whose encoding is the locale's and whose last flush can change the exit code."""
    data = text.encode(errors="replace") + b"\n"
    while data:
        data = data[os.write(descriptor, data) :]
