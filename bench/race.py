"""tasuki and Backlog.md, turn about, on the same number of items; and the desk at rest."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import workspaces
from harness import TASUKI, Bench, Table, alone, cpu_seconds, limits, median, megabytes, rest, until_seen

SIZES = (100, 1000, 10_000)
TARGETS = {
    "First rows painted, ms": (1.5, 3.5, 12),
    "Outside edit to screen, ms": (3.5, 6, 12),
    "`list`, ms": (3, 6, 12),
    "`list` just after an edit, ms": (3, 6, 12),
    "`done`, ms": (3, 6, 14),
    "Memory held, MB": (2, 2.5, 3.3),
    "`list` on Backlog.md's own files, ms": (3, 5, 10),
    "The same just after an edit, ms": (3, 5, 10),
}
PAINT, LIVE, LIST, EDITED, DONE, MEMORY, SAME_FILES, SAME_EDITED = TARGETS

Results = dict[str, list[float]]


def _rewrite(path: Path, old: str, new: str) -> Callable[[], object]:
    text = path.read_text(encoding="utf-8").replace(old, new)
    return lambda: path.write_text(text, encoding="utf-8")


def _on_screen(bench: Bench, root: Path, command: list, file: str, results: Results) -> None:
    start = time.perf_counter()
    with bench.open(command, root) as terminal:
        until_seen(terminal, "item-1-")
        results[PAINT].append((time.perf_counter() - start) * 1000)
        rest(terminal)
        results[MEMORY].append(megabytes(terminal))
        # The words differ in every cell, since a terminal program may send only the cells that change.
        for old, new in (("item-2-", "QWXZJKV"), ("QWXZJKV", "item-2-")):
            results[LIVE].append(until_seen(terminal, new, _rewrite(root / file, old, new)))
            rest(terminal)


def _list_twice(bench: Bench, root: Path, first: list[float], second: list[float]) -> None:
    time.sleep(0.2)  # tasuki keeps nothing about a file that was written this very moment.
    first.append(bench.run([*TASUKI, "list"], root))
    second.append(bench.run([*TASUKI, "list"], root))


def _measure(bench: Bench, backlog: Path | None, size: int) -> tuple[Results, Results]:
    root, tasks = bench.scratch / f"ours-{size}", bench.scratch / f"theirs-{size}"
    ours, theirs = defaultdict(list), defaultdict(list)
    workspaces.plain(root, size)
    bench.commit_all(root)  # So that evidence is gathered.
    tasks.mkdir()
    if backlog:
        bench.run([backlog, "init", "bench", "--no-git", "--defaults", "--integration-mode", "none"], tasks)
    workspaces.backlog(tasks, size)
    _list_twice(bench, tasks, [], [])
    for _ in range(bench.runs):
        _on_screen(bench, root, TASUKI, workspaces.MEMORY, ours)
        if backlog:
            _on_screen(bench, tasks, [backlog, "board"], "backlog/tasks/task-2 - item-2.md", theirs)
    for number in range(50, 50 + bench.runs * (1 if size > 1000 else 3)):
        ours[DONE].append(bench.run([*TASUKI, "done", f"item-{number}-"], root))
        _list_twice(bench, root, ours[EDITED], ours[LIST])
        if backlog:
            theirs[DONE].append(bench.run([backlog, "task", "edit", str(number), "-s", "Done"], tasks))
            theirs[LIST].append(bench.run([backlog, "task", "list", "--plain"], tasks))
        else:
            _rewrite(tasks / f"backlog/tasks/task-{number} - item-{number}.md", "To Do", "Done")()
        _list_twice(bench, tasks, ours[SAME_EDITED], ours[SAME_FILES])
    return ours, theirs | dict.fromkeys((EDITED, SAME_FILES, SAME_EDITED), theirs[LIST])


def _cell(ours: list[float], theirs: list[float], target: float) -> str:
    if not theirs:
        return f"{median(ours):.0f}"
    ratio = round(median(theirs) / median(ours), 1)
    return f"{median(ours):.0f}: {ratio}× ({target:g}{', missed' * (ratio < target)})"


def race(bench: Bench) -> Table:
    modules, sizes = bench.npm_package("backlog.md", "1.52.0"), SIZES[:1] if bench.is_quick else SIZES
    backlog = modules and next(modules.glob("backlog.md-*/backlog"))
    columns = [_measure(bench, backlog, size) for size in sizes]
    rows = (
        [line, *(_cell(ours[line], theirs[line], targets[at]) for at, (ours, theirs) in enumerate(columns))]
        for line, targets in TARGETS.items()
    )
    return [["Items", *(f"{size:,}" for size in sizes)], *rows]


def desk(bench: Bench) -> Table:
    root, seconds = bench.scratch / "desk", 5 if bench.is_quick else 30
    workspaces.plain(root, 10_000)
    workspaces.write(root / "docs/TODO.md", "- [ ] A task in a file that tasuki finds\n")
    bench.commit_all(root)
    with bench.open(TASUKI, root) as terminal:
        until_seen(terminal, "item-1-")
        rest(terminal)
        keys = [until_seen(terminal, f"step-{row}-", lambda: terminal.send("j")) for row in range(2, 22)]
        rest(terminal)
        before, until = cpu_seconds(terminal), time.monotonic() + seconds
        while time.monotonic() < until:
            terminal.read(1)
        idle = 100 * (cpu_seconds(terminal) - before) / seconds
    return limits(
        [["Key to screen, ms", *alone(median(keys), 16)], ["Idle, % of a core", *alone(idle, 0.5, 2)]]
    )
