"""What the clients record of their running sessions, written without a client."""

import fcntl
import json
import os
from uuid import uuid4

from tasuki.clients.actor import Caller


def claude_runs(home, cwd, pid=None, **more):
    """In this process, unless `pid` names another."""
    record = {"pid": pid or os.getpid(), "sessionId": str(uuid4()), "cwd": str(cwd), "status": "idle"} | more
    (home / ".claude/sessions").mkdir(parents=True, exist_ok=True)
    (home / f".claude/sessions/{record['pid']}.json").write_text(json.dumps(record))
    return Caller("claude", record["sessionId"])


def codex_runs(home, thread, name):
    """In a daemon, which is this process, for as long as the file that is returned stays open."""
    for folder in ("thread-writer-locks", "app-server-daemon"):
        (home / ".codex" / folder).mkdir(parents=True, exist_ok=True)
    (home / ".codex/app-server-daemon/daemon.pid").write_text(json.dumps({"pid": os.getpid()}))
    with (home / ".codex/session_index.jsonl").open("a") as index:
        index.write(json.dumps({"id": thread, "thread_name": name}) + "\n")
    lock = (home / f".codex/thread-writer-locks/{thread}.lock").open("w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    return lock
