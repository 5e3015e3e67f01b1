"""A hook among 1,000 lessons, and a library of 10,000 documents. Run: .venv/bin/python bench/lessons.py"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import TASUKI, Bench, median, print_table, rest, until_seen

ROUNDS = 40
MATCHES = {"before-command": "git task{} --force", "before-edit": "src/part{}/*.py", "prompt": "話題{}の件"}
EVENTS = {
    "command": {"tool_name": "Bash", "tool_input": {"command": "git status --short && npm test"}},
    "edit": {"tool_name": "Edit", "tool_input": {"file_path": "src/app/main.py"}},
    "prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "テストを直してください"},
}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def hooks(bench: Bench) -> None:
    root = bench.scratch / "lessons"
    _write(root / "tasuki.toml", "")
    for number in range(1000):
        wire, match = list(MATCHES.items())[number % 3]
        front = f"name: 教訓 {number}\ntrigger: その直前\nwire: {wire}\nmatch: {match.format(number)}"
        _write(root / f"memory/feedback_{number}.md", f"---\n{front}\n---\n\n{'理由と手順。' * 40}\n")

    def hook(event: dict) -> float:
        payload = {"hook_event_name": "PreToolUse", "session_id": "one", "cwd": str(root)} | event
        return bench.run([*TASUKI, "hook"], root, json.dumps(payload).encode())

    rows = [["first call, which builds the table", f"{hook(EVENTS['command']):.0f}", ""]]
    for name, event in EVENTS.items():
        pairs = [(bench.run([sys.executable, "-c", "pass"], root), hook(event)) for _ in range(ROUNDS)]
        bare, ours = map(median, zip(*pairs, strict=True))
        rows.append([f"{name} that matches nothing", f"{ours:.0f}", f"{ours / bare:.1f}"])
    audit = median(bench.run([*TASUKI, "lessons", "audit"], root) for _ in range(3))
    print_table(["1,000 lessons", "ms", "times `python -c pass`"], [*rows, ["audit", f"{audit:.0f}", ""]])


def library(bench: Bench) -> None:
    root = bench.scratch / "library"
    for number in range(10_000):
        text = f"# 文書 {number}\n\n{'調査した内容を残しておく。' * 50}\n\n[[note-{number // 3}]]\n"
        _write(root / f"docs/{number % 100}/note-{number}.md", text)
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Add documents"]):
        bench.run(["git", *arguments], root)
    with bench.open(TASUKI, root) as terminal:
        rest(terminal)
        start = time.perf_counter()
        shown = until_seen(terminal, "Library", lambda: terminal.send("4"))
        until_seen(terminal, "/10000")
        key = until_seen(terminal, "still being read", lambda: terminal.send("w"))
        until_seen(terminal, "10000 documents")
        loaded = (time.perf_counter() - start) * 1000
    again = median(bench.run([*TASUKI, "library", "--json"], root) for _ in range(3))
    times = {"view open": shown, "a key while it loads": key, "first load": loaded, "`library` again": again}
    print_table(["10,000 documents", "ms"], ([name, f"{value:.0f}"] for name, value in times.items()))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for measure in (hooks, library):
            measure(Bench(Path(scratch) / measure.__name__))
