"""Timing real processes, in a scratch HOME and with nothing inherited."""

import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from terminal import Terminal

TASUKI = [str(Path(sys.executable).with_name("tasuki"))]


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        tools = scratch / "home/bin"
        tools.mkdir(parents=True)
        for name in ("git", "sh"):
            (tools / name).symlink_to(shutil.which(name))
        self.env = {"HOME": str(scratch / "home"), "PATH": str(tools), "LANG": "C.UTF-8", "TZ": "JST-9"}

    def run(self, command: list, folder: Path, stdin: bytes = b"") -> float:
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=self.env, input=stdin, capture_output=True)
        elapsed = time.perf_counter() - start
        assert done.returncode == 0, (command, done.stderr.decode()[-500:])
        return elapsed * 1000

    def open(self, command: list, folder: Path, size: tuple[int, int] = (120, 40)) -> Terminal:
        return Terminal(command, size, self.env, folder)


def until_seen(terminal: Terminal, words: str, act: Callable[[], object] = lambda: None) -> float:
    """Milliseconds from the end of `act` until the terminal is sent `words`, a regular expression."""
    pattern = re.compile(words.encode())
    act()
    start, seen = time.perf_counter(), b""
    while not pattern.search(seen):
        assert terminal.process.poll() is None, terminal.raw[-600:]
        assert time.perf_counter() - start < 40, f"never saw {words!r}: {terminal.raw[-600:]!r}"
        seen = seen[-200:] + terminal.read(0.05)
    return (time.perf_counter() - start) * 1000


def cpu_seconds(terminal: Terminal) -> float:
    tasks = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks if task.exists()) / 1e9


def rest(terminal: Terminal, longest: float = 60) -> None:
    """Wait until the program has drawn and computed all that it is going to."""
    deadline = time.monotonic() + longest
    quiet = 0
    while quiet < 3 and time.monotonic() < deadline:
        before, until = cpu_seconds(terminal), time.monotonic() + 0.2
        while time.monotonic() < until:
            terminal.read(0.05)
        quiet = quiet + 1 if cpu_seconds(terminal) - before < 0.02 else 0


def megabytes(terminal: Terminal, figure: str = "VmRSS") -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split(f"{figure}:")[1].split()[0]) / 1024


def median(values: Iterable[float]) -> float:
    return statistics.median(values)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
