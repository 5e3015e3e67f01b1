"""Every feature, by key and by command, on every shape of workspace."""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from harness import TASUKI, Bench, median, megabytes, print_table, rest, until_seen

COMMANDS = {
    "list": ["list"],
    "search": ["search", "きゃっしゅ"],
    "show": ["show", "item-3-"],
    "add": ["add", "新しい項目"],
    "done": ["done", "item-3-"],
    "promote": ["promote", "item-4-", "--to", "adr"],
    "compact": ["compact"],
    "undo": ["undo"],
    "check": ["check"],
    "review": ["review"],
    "source": ["source", "item-3-"],
    "brief": ["brief"],
    "lessons audit": ["lessons", "audit"],
    "library": ["library"],
}
_CHANGES_LEFT = 3  # add, done and promote.

# Name, keys, and words that show that they have taken effect. Those with no name only lead on.
KEYS = [
    ("move", "j", "step-2-"),
    ("page", "\x1b[6~", "step-"),
    ("", "\x1b[H", "step-1-"),
    ("open search", "/", "cancel"),
    ("search as you type", "7", "found"),
    ("leave search", "\x1b", "promote"),
    ("", "\x1b[H", "step-1-"),
    ("done", "d", "u undoes"),
    ("undo", "u", "Undid"),
    ("promote: preview", "p", "Proposed"),
    ("promote: apply", "\r", "Promoted:"),
    ("", "u", "Undid"),
    ("compact: preview", "c", "enter"),
    ("compact: apply", "\r", "Archived"),
    ("", "u", "Undid"),
    ("source", "o", "No transcript"),
    ("", "q", "promote"),
    ("triage", "t", "1 of "),
    ("", "\x1b", "compact"),
    ("review", "w", "deal with|All clear"),
    ("", "\x1b", "compact"),
    ("brief", "b", "bytes"),
    ("", "\x1b", "compact"),
    ("lessons", "2", "No lessons"),
    ("library", "4", "Linked"),
]
TOOLS = {
    "brief": ("brief", {}),
    "list": ("memory_read", {"action": "list"}),
    "search": ("memory_read", {"action": "search", "query": "きゃっしゅ"}),
    "done": ("memory_update", {"action": "done", "id": "item-6-"}),
    "reopen": ("memory_update", {"action": "reopen", "id": "item-6-"}),
}
SESSION_START = {"hook_event_name": "SessionStart", "session_id": "one", "source": "startup"}


def _keys(bench: Bench, root: Path, results: dict) -> None:
    start = time.perf_counter()
    with bench.open(TASUKI, root, (44, 30)) as terminal:
        until_seen(terminal, "item-1-")
        results["key: first paint"].append((time.perf_counter() - start) * 1000)
        rest(terminal)
        results["memory, MB"].append(megabytes(terminal))
        for name, keys, words in KEYS:
            elapsed = until_seen(terminal, words, lambda keys=keys: terminal.send(keys))
            if name:
                results[f"key: {name}"].append(elapsed)
            rest(terminal)


def _tools(bench: Bench, root: Path, results: dict) -> None:
    """Calls to a running MCP server."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*TASUKI, "mcp"], cwd=root, env=bench.env, **pipes) as server:

        def send(method: str, **more: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", "method": method, **more}), file=server.stdin, flush=True)

        client = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "bench", "version": "1"},
        }
        send("initialize", id=0, params=client)
        server.stdout.readline()
        send("notifications/initialized")
        for name, (tool, arguments) in TOOLS.items():
            start = time.perf_counter()
            send("tools/call", id=name, params={"name": tool, "arguments": arguments})
            answer = json.loads(server.stdout.readline())["result"]
            results[f"MCP: {name}"].append((time.perf_counter() - start) * 1000)
            assert not answer.get("isError"), answer


def features(bench: Bench, runs: int, shapes: dict[str, Callable[[Path], None]]) -> None:
    columns = {}
    for shape, generate in shapes.items():
        root = bench.scratch / "shape"
        generate(root)
        results = columns[shape] = defaultdict(list)
        for _ in range(runs):
            _keys(bench, root, results)
            for name, words in COMMANDS.items():
                results[f"`{name}`"].append(bench.run(TASUKI + words, root))
            for _ in range(_CHANGES_LEFT):
                bench.run([*TASUKI, "undo"], root)
            payload = json.dumps(SESSION_START | {"cwd": str(root)}).encode()
            results["hook: session start"].append(bench.run([*TASUKI, "hook", "claude"], root, payload))
            _tools(bench, root, results)
        shutil.rmtree(root)
    rows = [
        [name, *(f"{median(column[name]):.0f}" if name in column else "" for column in columns.values())]
        for name in results
    ]
    print_table(["ms", *shapes], rows)
