"""Hooks against a bare Python, and `brief` against `list`. Run: .venv/bin/python bench/hooks.py"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import TASUKI, Bench, median, print_table
from workspaces import plain

ROUNDS = 40
COMMAND = {"tool_name": "Bash", "tool_input": {"command": "git status --short && npm test"}}
EVENTS = {
    "UserPromptSubmit": {"prompt": "テストを直してください"},
    "PreToolUse": COMMAND,
    "PostToolUse": {"tool_name": "Edit", "tool_input": {"file_path": "docs/guide.md"}},
    "PostToolUse, reading a note": {"tool_name": "Bash", "tool_input": {"command": "cat a.md 2>/dev/null"}},
    "PostToolUse, `tasuki list`": {"tool_name": "Bash", "tool_input": {"command": "tasuki list"}},
    "Stop": {},
    "SessionEnd": {},
}


def main(bench: Bench) -> None:
    def compared(ours: list, other: list, root: Path, rounds: int, stdin: bytes = b"") -> list[str]:
        bench.run(ours, root, stdin)
        pairs = [(bench.run(ours, root, stdin), bench.run(other, root)) for _ in range(rounds)]
        time, base = map(median, zip(*pairs, strict=True))
        return [f"{time:.0f}", f"{base:.0f}", f"{time / base:.1f}"]

    roots = {count: bench.scratch / str(count) for count in (100, 1000, 10_000)}
    for count, root in roots.items():
        plain(root, count)
    (roots[1000] / "tasuki.toml").write_text("stale_days = 20\n")
    rows = []
    for event, more in EVENTS.items():
        payload = {
            "hook_event_name": event.partition(",")[0],
            "session_id": "one",
            "cwd": str(roots[1000]),
        } | more
        bare, stdin = [sys.executable, "-c", "pass"], json.dumps(payload).encode()
        rows.append([event, *compared([*TASUKI, "hook", "claude"], bare, roots[1000], ROUNDS, stdin)])
    print_table(["Hook with nothing to say", "ms", "`python -c pass`", "Ratio"], rows)
    rows = [
        [f"{count:,}", *compared([*TASUKI, "brief"], [*TASUKI, "list"], root, 9)]
        for count, root in roots.items()
    ]
    print_table(["Entries", "`brief`, ms", "`list`, ms", "Ratio"], rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Bench(Path(scratch)))
