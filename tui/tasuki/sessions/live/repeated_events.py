"""An event is answered once, though the user's, the local and the project's hooks may all be given it.

The settings cannot tell which of them run: a client skips hooks that are not trusted, and those of a
project that it was not started in. So each hook signs a log, and the first to sign for an event answers.
"""

import json
import os
import time
from binascii import crc32

from tasuki.base.json_values import JsonObject
from tasuki.clients.actor import session_folder
from tasuki.sessions.live.tracked import open_private

_SAME_EVENT_SECONDS = 30
_TAIL_BYTES = 8192


def is_answered(session: str, payload: JsonObject, scope: str) -> bool:
    """Whether a hook of another scope got this event first. The same scope twice means two events."""
    event = b"%08x" % crc32(json.dumps(payload, sort_keys=True).encode())
    descriptor = open_private(session_folder(session) / "events", os.O_RDWR | os.O_APPEND)
    with open(descriptor, "r+b", buffering=0) as log:
        log.write(b"%b %b %d\n" % (event, scope.encode(), time.time()))
        end = log.tell()
        lines = log.read(end - log.seek(max(0, end - _TAIL_BYTES))).splitlines()
    signed, began = set[bytes](), 0
    for words in map(bytes.split, lines):
        if len(words) == 3 and words[0] == event and words[2].isdigit():
            if words[1] in signed or abs(int(words[2]) - began) > _SAME_EVENT_SECONDS:
                signed, began = set(), int(words[2])
            signed.add(words[1])
    return len(signed) > 1
