"""A warm `o` against claude-code-log opening the same session of 100 messages."""

import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import workspaces
from harness import TASUKI, Bench, against, alone, median, rest, until_seen

from tasuki.demo.transcripts import ClaudeSession


class FullSession(ClaudeSession):
    """With the further keys that claude-code-log insists on."""

    parent = None

    def append(self, record: dict) -> None:
        uuid = self._new_id()
        record["message"] |= {"id": uuid, "type": "message", "model": "model"}
        more = {
            "uuid": uuid,
            "parentUuid": self.parent,
            "isSidechain": False,
            "userType": "external",
            "version": "2",
        }
        self.parent = uuid
        super().append(record | more)


def install_claude_code_log(folder: Path) -> Path | None:
    program = folder / "ccl/bin/claude-code-log"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", folder / "ccl"], check=False)
        subprocess.run(
            [folder / "ccl/bin/pip", "install", "-q", "claude-code-log==1.7.0"], capture_output=True
        )
    return program if program.exists() else None


def viewer(
    bench: Bench,
) -> list[str]:
    peer = None if bench.is_quick else install_claude_code_log(bench.peers)
    root = bench.scratch / "viewer"
    workspaces.plain(root, 100)
    first_entry = "## " + (root / workspaces.MEMORY).read_text(encoding="utf-8").split("\n## ")[1]
    session = FullSession(bench.scratch / "home/.claude", root, datetime.now(UTC))
    for number in range(49):
        session.prompt(f"依頼 {number}")
        session.reply(f"REPLYMARK 調べた結果をまとめます。\n\n- 原因 {number}\n- 対応 `fix({number})`")
        if number == 25:
            session.edit(root / workspaces.MEMORY, "", first_entry)
    sides = {"tasuki": (TASUKI, "claude ", "o", "Written here")}
    if peer:
        sides["claude-code-log"] = ([peer, "--tui", session.path.parent], session.id[:8], "v", "REPLYMARK")
    times = {name: [] for name in sides}
    for _ in range(bench.runs):
        for name, (command, ready, key, opened) in sides.items():
            with bench.open(command, root) as terminal:
                until_seen(terminal, ready)
                rest(terminal)
                times[name].append(until_seen(terminal, opened, lambda key=key: terminal.send(key)))
    ours, *theirs = map(median, times.values())
    return [
        "Opening a session of 100 messages, ms",
        *(against(ours, theirs[0], 1, "claude-code-log") if theirs else alone(ours)),
    ]
