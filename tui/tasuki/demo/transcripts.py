"""Writing small transcripts in the clients' formats, into a folder that the caller names."""

import json
from abc import ABC, abstractmethod
from datetime import UTC, datetime, timedelta
from difflib import unified_diff
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from tasuki.base.messages import t_in
from tasuki.base.text import language_of
from tasuki.clients.claude.auto_memory import claude_slug

DemoRecord = dict[str, object]


class DemoSession(ABC):
    """Each method appends to the file at `path`, a few seconds after the one before."""

    path: Path

    def __init__(self, cwd: Path, start: datetime, seed: str = "") -> None:
        self.id = str(uuid5(NAMESPACE_URL, f"{type(self).__name__} {cwd} {start} {seed}"))
        self.cwd = cwd
        self._time = start.astimezone(UTC)
        self._count = 0

    def _new_id(self) -> str:
        self._count += 1
        return uuid5(NAMESPACE_URL, f"{self.id} {self._count}").hex[:22]

    def append(self, record: DemoRecord) -> None:
        stamp = self._time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self._time += timedelta(seconds=3)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(
                json.dumps({"timestamp": stamp, **record}, ensure_ascii=False, separators=(",", ":")) + "\n"
            )

    @abstractmethod
    def prompt(self, text: str) -> None: ...

    @abstractmethod
    def reply(self, text: str) -> None: ...

    @abstractmethod
    def shell(self, command: str, output: str = "", *, ok: bool = True) -> None: ...

    @abstractmethod
    def edit(self, file: Path, before: str, after: str, *, ok: bool = True) -> None: ...


def _diff(before: str, after: str) -> list[str]:
    return list(unified_diff(before.splitlines(), after.splitlines(), lineterm=""))[2:]


class ClaudeSession(DemoSession):
    def __init__(self, home: Path, cwd: Path, start: datetime, seed: str = "") -> None:
        super().__init__(cwd, start, seed)
        self.path = home / "projects" / claude_slug(cwd) / f"{self.id}.jsonl"

    def _message(self, role: str, content: object, **more: object) -> None:
        message = {"role": role, "content": content}
        self.append({"type": role, "message": message, "cwd": str(self.cwd), "sessionId": self.id, **more})

    def prompt(self, text: str) -> None:
        self._message("user", text)

    def reply(self, text: str) -> None:
        self._message("assistant", [{"type": "text", "text": text}])

    def tool(
        self, name: str, given: DemoRecord, output: str, details: DemoRecord | None = None, *, ok: bool = True
    ) -> None:
        call = f"toolu_{self._new_id()}"
        self._message("assistant", [{"type": "tool_use", "id": call, "name": name, "input": given}])
        result = {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": not ok}
        self._message("user", [result], toolUseResult=details if ok else output)

    def shell(self, command: str, output: str = "", *, ok: bool = True) -> None:
        self.tool("Bash", {"command": command}, output, ok=ok)

    def edit(self, file: Path, before: str, after: str, *, ok: bool = True) -> None:
        hunks = [part.split("\n") for part in "\n".join(["", *_diff(before, after)]).split("\n@@ -")[1:]]
        patch = [{"oldStart": int(head.split()[0].split(",")[0]), "lines": lines} for head, *lines in hunks]
        given: DemoRecord = {"file_path": str(file), "old_string": before, "new_string": after}
        output = f"Updated {file}" if ok else "The text to replace was not found."
        self.tool("Edit", given, output, {"originalFile": before, "structuredPatch": patch}, ok=ok)


class CodexSession(DemoSession):
    def __init__(self, home: Path, cwd: Path, start: datetime, seed: str = "") -> None:
        super().__init__(cwd, start, seed)
        self.path = home / f"sessions/{start:%Y/%m/%d}/rollout-{start:%Y-%m-%dT%H-%M-%S}-{self.id}.jsonl"
        meta = {"id": self.id, "session_id": self.id, "cwd": str(cwd), "history_mode": "paginated"}
        self.append({"type": "session_meta", "payload": meta})

    def item(self, kind: str, *, ok: bool = True, **item: object) -> None:
        item = {"type": kind, "id": self._new_id(), "status": "completed" if ok else "failed", **item}
        self.append({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})

    def prompt(self, text: str) -> None:
        self.item("UserMessage", content=[{"type": "text", "text": text}])

    def reply(self, text: str) -> None:
        self.item("AgentMessage", content=[{"type": "Text", "text": text}])

    def shell(self, command: str, output: str = "", *, ok: bool = True) -> None:
        words, cwd = ["/bin/sh", "-lc", command], self.cwd.as_uri()
        self.item(
            "CommandExecution", ok=ok, command=words, cwd=cwd, aggregated_output=output, exit_code=int(not ok)
        )

    def edit(self, file: Path, before: str, after: str, *, ok: bool = True) -> None:
        change = {"type": "update", "unified_diff": "\n".join([*_diff(before, after), ""])}
        self.item("FileChange", ok=ok, changes={str(file): change})


SESSIONS: dict[str, type[ClaudeSession | CodexSession]] = {"claude": ClaudeSession, "codex": CodexSession}


def write_session(
    client: str, home: Path, cwd: Path, file: Path, entry: str, prompt: str, time: datetime, reply: str = ""
) -> DemoSession:
    """A session that is given `prompt`, looks around, says `reply` and adds `entry` to `file`."""
    language = language_of(prompt)
    session = SESSIONS[client](home, cwd, time, entry)
    session.prompt(prompt)
    session.reply(t_in(language, "source.demo_looking"))
    session.shell("git status --short")
    session.reply(reply or t_in(language, "source.demo_noting"))
    session.edit(file, "", entry)
    session.reply(t_in(language, "source.demo_noted", file=file.name))
    return session
