"""The library of a large vault."""

import time

from harness import TASUKI, Bench, Table, alone, limits, rest, until_seen
from workspaces import write


def library(bench: Bench) -> Table:
    root, count = bench.scratch / "library", 3000 if bench.is_quick else 30_000
    for number in range(count):
        text = f"# 文書 {number}\n\n{'調査した内容を残しておく。' * 50}\n\n[[note-{number // 3}]]\n"
        write(root / f"docs/{number % 100}/note-{number}.md", text)
    bench.commit_all(root)
    with bench.open(TASUKI, root) as terminal:
        rest(terminal)
        start = time.perf_counter()
        shown = until_seen(terminal, "Library", lambda: terminal.send("4"))
        until_seen(terminal, f"{count} documents")
        loaded = (time.perf_counter() - start) * 1000
    (again,) = bench.in_turns([[*TASUKI, "library", "--json"]], root, bench.runs)
    return limits(
        [
            ["The view opens, ms", *alone(shown)],
            [f"First reading of {count:,} notes, behind the screen, ms", *alone(loaded)],
            ["`library` after that, ms", *alone(again)],
        ]
    )
