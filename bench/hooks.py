"""Hooks against a bare Python, and `brief` against `list`."""

import json
import sys
import time
from pathlib import Path

from harness import TASUKI, Bench, Table, against, alone, limits, median
from workspaces import MEMORY, SHAPES, plain, write

MATCHES = {"before-command": "git task{} --force", "before-edit": "src/part{}/*.py", "prompt": "話題{}の件"}
QUIET_EVENTS = [
    ("UserPromptSubmit", {"prompt": "テストを直してください"}),
    ("PreToolUse", {"tool_name": "Bash", "tool_input": {"command": "git status --short && npm test"}}),
    ("PreToolUse", {"tool_name": "Edit", "tool_input": {"file_path": "src/app/main.py"}}),
    ("PostToolUse", {"tool_name": "Edit", "tool_input": {"file_path": "docs/guide.md"}}),
    ("PostToolUse", {"tool_name": "Bash", "tool_input": {"command": "cat a.md 2>/dev/null"}}),
    ("PostToolUse", {"tool_name": "Bash", "tool_input": {"command": "tasuki list"}}),
    ("Stop", {}),
]
LEDGER_EDIT = {
    "tool_name": "Edit",
    "tool_input": {"file_path": "06-todo/team-1/case-1.md", "new_string": "次の一手: 続きをやる"},
}


def _lessons(root: Path) -> None:
    plain(root, 100)
    for number in range(1000):
        wire, match = list(MATCHES.items())[number % 3]
        front = f"name: 教訓 {number}\ntrigger: その直前\nwire: {wire}\nmatch: {match.format(number)}"
        write(root / f"memory/feedback_{number}.md", f"---\n{front}\n---\n\n{'理由と手順。' * 40}\n")


def hooks(bench: Bench) -> Table:
    def beside_python(root: Path, event: str, more: dict) -> list[float]:
        payload = json.dumps({"hook_event_name": event, "session_id": root.name, "cwd": str(root)} | more)
        commands = [[*TASUKI, "hook", "claude"], [sys.executable, "-c", "pass"]]
        return bench.in_turns(commands, root, 3 * bench.runs, payload.encode())

    def quiet(shape: str) -> list[str]:
        pairs = (beside_python(bench.scratch / shape, *event) for event in QUIET_EVENTS)
        return against(*max(pairs, key=lambda pair: pair[0] / pair[1]), 5, "`python -c pass`")

    def brief(shape: str) -> list[str]:
        times = bench.in_turns([[*TASUKI, "brief"], [*TASUKI, "list"]], bench.scratch / shape, bench.runs)
        return against(*times, 1.5, "`list`")

    def brief_after_an_edit(shape: str) -> list[str]:
        root = bench.scratch / shape

        def edit_and_run(command: str) -> float:
            with (root / MEMORY).open("a") as file:
                file.write("One more line.\n")
            time.sleep(0.2)
            return bench.run([*TASUKI, command], root)

        rounds = [(edit_and_run("brief"), edit_and_run("list")) for _ in range(bench.runs)]
        return against(*map(median, zip(*rounds, strict=True)), 1.5, "`list`")

    _lessons(bench.scratch / "lessons")
    for shape in ("usual", "ledgers", "10,000", "tasks"):
        SHAPES[shape](bench.scratch / shape)
    ledger_edit, _ = beside_python(bench.scratch / "ledgers", "PostToolUse", LEDGER_EDIT)
    return limits(
        [
            ["The slowest hook with nothing to say, ms", *quiet("usual")],
            ["The same beside 1,000 lessons, ms", *quiet("lessons")],
            ["The same beside 5,000 ledger files, ms", *quiet("ledgers")],
            ["The hook after an edit to one of those, ms", *alone(ledger_edit)],
            ["`brief` on 300 entries, ms", *brief("usual")],
            ["`brief` on 10,000 entries, ms", *brief("10,000")],
            ["`brief` on 1,000 task files, ms", *brief("tasks")],
            ["Both just after an edit, 300 entries, ms", *brief_after_an_edit("usual")],
            ["Both just after an edit, 10,000 entries, ms", *brief_after_an_edit("10,000")],
        ]
    )
