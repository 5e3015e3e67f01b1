"""A session as its hooks report it, without a client."""

import json
import shlex
import subprocess
import sys
from uuid import uuid4

import pytest

from tasuki.agents import events
from tasuki.sessions.live.tracked import save_session_record, session_record
from tasuki.system.processes import birth_of


class Session:
    def __init__(self, folder, client="claude", cwd=None, transcript=""):
        self.folder, self.client, self.id = folder, client, str(uuid4())
        self.cwd, self.transcript = cwd or folder.root, transcript

    def payload(self, event, **more):
        common = {"session_id": self.id, "cwd": str(self.cwd), "transcript_path": str(self.transcript)}
        return common | {"hook_event_name": event} | more

    def send(self, event, **more):
        return events.answer(self.payload(event, **more), [self.client])

    def spawn(self, event, **more):
        return self.folder.spawn("hook", self.client, input=json.dumps(self.payload(event, **more)))

    def start(self, source="startup"):
        self.brief = self.send("SessionStart", source=source).context
        return self

    def end(self):
        self.send("SessionEnd", reason="other")

    def crash(self):
        with subprocess.Popen([sys.executable, "-c", ""]) as gone:
            pass
        save_session_record(session_record(self.id)._replace(pid=gone.pid))

    def run_in(self, pid):
        save_session_record(session_record(self.id)._replace(pid=pid, birth=birth_of(pid)))
        return self

    def tool(self, name, given, response=None):
        self.send("PostToolUse", tool_name=name, tool_input=given, tool_response=response)

    def write(self, name, text):
        self.tool("Write", {"file_path": str(self.folder.write(name, text)), "content": text})

    def tasuki(self, *arguments):
        """Run a command in this session's shell."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CLAUDE_CODE_SESSION_ID" if self.client == "claude" else "CODEX_THREAD_ID", self.id)
            result = self.folder.run(*arguments)
        self.tool("Bash", {"command": shlex.join(["tasuki", *arguments])}, result.out + result.err)
        return result


BATON = ("--goal", "比較表を公開する", "--state", "2列が済んだ", "--next", "3列目を書く")
CASE = "20261109_料金ページ改訂"
KEY = "sk-ant-" + "a1B2" * 8


def committed(folder):
    folder.git("init", "--quiet", "--initial-branch=main")
    save_all(folder)
    return folder


def save_all(folder):
    folder.git("add", ".")
    folder.git("commit", "--quiet", "--message", "Save")
