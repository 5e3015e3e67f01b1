"""tasuki and Backlog.md, turn about, on the same number of items."""

import sys
import time
from collections import defaultdict
from pathlib import Path

import workspaces
from harness import TASUKI, Bench, cpu_seconds, median, megabytes, print_table, rest, until_seen

SIZES = (100, 1000, 10_000)
TARGETS = {
    "First rows painted, ms": (1.2, 2, 10),
    "Outside edit to screen, ms": (2, 4, 10),
    "`list`, ms": (2, 4, 10),
    "`done`, ms": (2, 4, 10),
    "Memory held, MB": (1.5, 2, 3),
}
PAINT, LIVE, LIST, DONE, MEMORY = TARGETS
BARE_TEXTUAL = """
import gc; gc.disable()
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("item-1-")

Bare().run()
"""


def _rewrite(path: Path, old: str, new: str):
    text = path.read_text(encoding="utf-8").replace(old, new)
    return lambda: path.write_text(text, encoding="utf-8")


def _turn(bench: Bench, root: Path, program: list, number: int, results: dict) -> None:
    is_ours = program == TASUKI
    file = root / (workspaces.MEMORY if is_ours else "backlog/tasks/task-2 - item-2.md")
    start = time.perf_counter()
    with bench.open(program if is_ours else [*program, "board"], root) as terminal:
        until_seen(terminal, "item-1-")
        results[PAINT].append((time.perf_counter() - start) * 1000)
        rest(terminal)
        results[MEMORY].append(megabytes(terminal))
        # The words differ in every cell, since a terminal program may send only the cells that change.
        for old, new in (("item-2-", "QWXZJKV"), ("QWXZJKV", "item-2-")):
            results[LIVE].append(until_seen(terminal, new, _rewrite(file, old, new)))
            rest(terminal)
    listing = ["list"] if is_ours else ["task", "list", "--plain"]
    finishing = (
        ["done", f"item-{50 + number}-"] if is_ours else ["task", "edit", str(50 + number), "-s", "Done"]
    )
    results[LIST].append(bench.run(program + listing, root))
    results[DONE].append(bench.run(program + finishing, root))


def _floor(bench: Bench) -> float:
    """The first paint of a Textual app that reads nothing and shows one word."""
    start = time.perf_counter()
    with bench.open([sys.executable, "-c", BARE_TEXTUAL], bench.scratch) as terminal:
        until_seen(terminal, "item-1-")
        return (time.perf_counter() - start) * 1000


def race(bench: Bench, backlog: Path | None, runs: int) -> None:
    rows, floors = defaultdict(list), []
    for column, size in enumerate(SIZES):
        ours, theirs = bench.scratch / f"ours-{size}", bench.scratch / f"theirs-{size}"
        workspaces.plain(ours, size)
        sides = [(ours, TASUKI, defaultdict(list))]
        if backlog:
            theirs.mkdir()
            bench.run(
                [backlog, "init", "bench", "--no-git", "--defaults", "--integration-mode", "none"], theirs
            )
            workspaces.backlog(theirs, size)
            sides.append((theirs, [backlog], defaultdict(list)))
        for number in range(runs):
            for root, program, results in sides:
                _turn(bench, root, program, number, results)
            floors.append(_floor(bench))
        for line, targets in TARGETS.items():
            figure, *peer = (median(results[line]) for _, _, results in sides)
            target = targets[column]
            verdict = (
                [f"{peer[0]:.0f}", f"{peer[0] / figure:.2f}" + " (miss)" * (peer[0] < figure * target)]
                if peer
                else ["", ""]
            )
            rows[line].append([line, f"{size:,}", f"{figure:.0f}", *verdict, str(target)])
    header = ["Whole process", "Items", "tasuki", "Backlog.md", "Times better", "Target"]
    print_table(header, [row for line in rows.values() for row in line])
    print(f"A bare Textual app paints in {median(floors):.0f} ms\n")


def idle(bench: Bench) -> None:
    root = bench.scratch / "idle"
    workspaces.plain(root, 10_000)
    with bench.open(TASUKI, root) as terminal:
        until_seen(terminal, "item-1-")
        rest(terminal)
        before, until = cpu_seconds(terminal), time.monotonic() + 61
        while time.monotonic() < until:
            terminal.read(1)
        print(f"Idle CPU at 10,000 entries: {(cpu_seconds(terminal) - before) / 61:.2%} (target 0.5%)\n")
