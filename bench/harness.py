"""Timing real processes, in a scratch HOME and with nothing inherited."""

import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from terminal import Terminal

TASUKI = [str(Path(sys.executable).with_name("tasuki"))]


Table = list[list[str]]
"""The header, and then the rows."""
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"]


class Bench:
    def __init__(self, scratch: Path, peers: Path, *, is_quick: bool) -> None:
        self.scratch = scratch
        self.peers = peers
        self.is_quick = is_quick
        """Small data and few runs: enough to see that nothing has become much slower."""
        self.runs = 2 if is_quick else 5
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

    def in_turns(self, commands: list[list], folder: Path, runs: int, stdin: bytes = b"") -> list[float]:
        """Each command's median, after a round that fills the caches."""
        rounds = [[self.run(command, folder, stdin) for command in commands] for _ in range(runs + 1)]
        return list(map(median, zip(*rounds[1:], strict=True)))

    def commit_all(self, folder: Path) -> None:
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add the files"]):
            self.run([*GIT, *arguments], folder)

    def npm_package(self, name: str, version: str) -> Path | None:
        """The folder of a peer's modules. None, with a warning, if it cannot be installed."""
        modules = self.peers / "node_modules"
        if not (modules / name).exists() and shutil.which("npm"):
            options = ["--prefix", self.peers, "--ignore-scripts", "--silent"]
            subprocess.run(["npm", "install", *options, f"{name}@{version}"], check=False)
        if not (modules / name).exists():
            print(f"{name} could not be installed, so only tasuki's side is shown.", file=sys.stderr)
            return None
        return modules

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
        is_busy = cpu_seconds(terminal) - before >= 0.02 or _has_children(terminal)
        quiet = 0 if is_busy else quiet + 1


def _has_children(terminal: Terminal) -> bool:
    for task in Path(f"/proc/{terminal.process.pid}/task").glob("*/children"):
        with suppress(OSError):  # The thread has ended.
            if task.read_text():
                return True
    return False


def megabytes(terminal: Terminal, figure: str = "VmRSS") -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split(f"{figure}:")[1].split()[0]) / 1024


def median(values: Iterable[float]) -> float:
    return statistics.median(values)


def against(ours: float, other: float, most: float, name: str) -> list[str]:
    """The cells for a time that should stay within `most` times another."""
    missed = ", missed" * (ours > other * most)
    return [f"{ours:.0f}", f"{ours / other:.2f} × {name}", f"{most:g}{missed}"]


def alone(ours: float, most: float | None = None, digits: int = 0) -> list[str]:
    """The cells for a figure that is compared with nothing."""
    return [f"{ours:.{digits}f}", "", f"{most:g}" + ", missed" * (ours > most) if most else ""]


def limits(rows: Iterable[list[str]]) -> Table:
    return [["", "Measured", "Ratio", "At most"], *rows]
