"""Every feature by key, by command and by MCP, on a usual workspace and on large ones."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness import TASUKI, Bench, Table, rest, until_seen
from workspaces import MEMORY, entries

# Feature, keys, and words that show that they have taken effect. Those with no feature only lead on.
KEYS = [
    ("Move", "j", "step-2-"),
    ("", "/", "cancel"),
    ("Search", "7", "found"),
    ("", "\x1b", "done"),
    ("", "\x1b[H", "step-1-"),
    ("Done", "d", "u undoes"),
    ("Undo", "u", "Undid"),
    ("", "n", "save"),
    ("", "x", "x"),
    ("Set a field", "\r", "u undoes"),
    ("", "u", "Undid"),
    ("", "p", "Proposed"),
    ("Promote", "\r", "Promoted"),
    ("", "u", "Undid"),
    ("", "c", "enter"),
    ("Compact", "\r", "Archived"),
    ("", "u", "Undid"),
    ("Changes", "C", "added"),
    ("", "\x1b", "done"),
    ("Triage", "t", "1 of "),
    ("", "\x1b", "done"),
    ("Review", "w", " seen"),
    ("", "\x1b", "done"),
    ("Brief", "b", "bytes"),
]
COMMANDS = {
    "List": ["list"],
    "Search": ["search", "きゃっしゅ"],
    "Show": ["show", "item-3-"],
    "Evidence": ["evidence"],
    "Changes": ["changes"],
    "Review": ["review"],
    "Brief": ["brief"],
    "Set a field": ["set", "item-3-", "next", "確かめる"],
    "Done": ["done", "item-3-"],
    "Promote": ["promote", "item-5-", "--to", "adr"],
    "Compact": ["compact"],
    "Undo": ["undo"],
    "Done, 60 titles": [
        "done",
        *(f"item-{number}-" for number in range(11, 96) if number % 4 and number % 10),
    ],
}
TOOLS = {
    "List": ("memory_read", {"action": "list"}),
    "Search": ("memory_read", {"action": "search", "query": "きゃっしゅ"}),
    "Show": ("memory_read", {"action": "show", "query": "item-6-"}),
    "Evidence": ("memory_read", {"action": "evidence"}),
    "Changes": ("memory_read", {"action": "changes"}),
    "Brief": ("brief", {}),
    "Set a field": ("memory_update", {"action": "set", "id": "item-6-", "field": "next", "text": "確かめる"}),
    "Done": ("memory_update", {"action": "done", "id": "item-6-"}),
    "Compact": ("memory_update", {"action": "compact"}),
}
_READERS = ("List", "Search", "Show", "Evidence", "Changes", "Review", "Brief")

Times = dict[str, float]


def _keys(bench: Bench, root: Path) -> Times:
    start, times = time.perf_counter(), {}
    with bench.open(TASUKI, root, (44, 30)) as terminal:
        until_seen(terminal, "item-1-")
        times["List"] = (time.perf_counter() - start) * 1000
        rest(terminal)
        for name, keys, words in KEYS:
            times[name] = until_seen(terminal, words, lambda keys=keys: terminal.send(keys))
            rest(terminal)
    return times


def _commands(bench: Bench, root: Path) -> Times:
    return {name: bench.run(TASUKI + words, root) for name, words in COMMANDS.items()}


def _tools(bench: Bench, root: Path) -> Times:
    """Calls to a running MCP server."""
    times = {}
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
            times[name] = (time.perf_counter() - start) * 1000
            assert not answer.get("isError"), answer
    return times


def _measure(bench: Bench, shape: str, generate: Callable[[Path], None]) -> list[Times]:
    """In git, after tasuki has been used once and someone else has then added an entry."""
    generate(root := bench.scratch / f"shape-{shape}")
    bench.commit_all(root)
    bench.run([*TASUKI, "list"], root)
    with (root / MEMORY).open("a", encoding="utf-8") as file:
        file.write("\n" + entries(1, first=999_999))
    for name in _READERS:
        bench.run(TASUKI + COMMANDS[name], root)
    columns = [measure(bench, root) for measure in (_keys, _commands, _tools)]
    shutil.rmtree(root)
    for way, times in zip(("desk", "command", "MCP"), columns, strict=True):
        print(
            f"{shape}, {way}:",
            ", ".join(f"{name} {ms:.0f}" for name, ms in times.items() if name),
            file=sys.stderr,
        )
    return columns


def features(bench: Bench, shapes: dict[str, Callable[[Path], None]]) -> Table:
    """The first shape's time, and in brackets the longest among the others."""
    usual, *large = (_measure(bench, *shape) for shape in shapes.items())

    def cell(way: int, name: str) -> str:
        longest = f" ({max(columns[way].get(name, 0) for columns in large):.0f})" if large else ""
        return f"{usual[way][name]:.0f}{longest}" if name in usual[way] else ""

    names = ["List", "Move", *list(COMMANDS)[1:], "Triage"]
    return [
        ["ms", "Desk", "Command", "MCP"],
        *([name, *(cell(way, name) for way in range(3))] for name in names),
    ]
