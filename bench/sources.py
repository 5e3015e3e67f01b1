"""Time `tasuki source` through generated transcripts against `grep -rF`, and weigh the viewer.

    .venv/bin/python bench/sources.py [--megabytes 1000] [--runs 5]

The data is made in a temporary folder, is read from the page cache by both, and is removed.
"Cold" means with no index. Half of the bytes are in one transcript, which the viewer opens.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from harness import TASUKI, Terminal, megabytes, rest, until_seen

from tasuki.demo.transcripts import SESSIONS, DemoSession

TITLE = "検索索引の作り直し"
ENTRY = f"## 2026-11-10 09:00 JST - {TITLE}\n\n- 種別: 未完了タスク\n- 次アクション: 辞書を足す\n"
PROSE = "原因を調べたところ、設定の読み込み順に問題がありました。テストを足してから直します。\n"


def longest_wait(terminal: Terminal, probe: tuple, seconds: float) -> float:
    """Press the probe's keys, as fast as a person could."""
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        for key, answer in probe:
            waits.append(until_seen(terminal, answer, lambda key=key: terminal.send(key)))
            until = time.monotonic() + 0.05
            while time.monotonic() < until:
                terminal.read(0.01)
    return max(waits)


def work(session: DemoSession, chance: random.Random, code: str) -> bytes:
    """About 1 MB of a session: source code read and edited, with one call in twenty writing Markdown."""
    start = session.path.stat().st_size if session.path.exists() else 0
    for number in range(160):
        at = chance.randrange(len(code) - 30_000)
        text = code[at : at + chance.choice([200, 1000, 3000, 6000, 20_000])]
        if number % 10 == 0:
            session.prompt(PROSE)
        session.reply(PROSE * chance.randint(1, 6))
        if number % 20 == 0:
            session.edit(session.cwd / f"docs/page{number}.md", PROSE, f"{PROSE}\n## {number}\n\n{PROSE * 5}")
        elif number % 4 == 0:
            session.edit(session.cwd / "src/module.py", text[:1500], text[100:1600])
        else:
            session.shell(f"sed -n {number},400p src/module.py", text)
    return session.path.read_bytes()[start:]


def pad(session: DemoSession, block: bytes, size: float) -> None:
    with session.path.open("ab") as file:
        for _ in range(round(size / len(block))):
            file.write(block)


def generate(home: Path, size: int) -> Path:
    chance, start = random.Random(1), datetime(2026, 10, 1, tzinfo=UTC)
    library = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[:60]
    code = "".join(path.read_text(encoding="utf-8", errors="replace") for path in library)
    memory = home / "vault/memory/working-memory.md"
    memory.parent.mkdir(parents=True)
    memory.write_text(ENTRY, encoding="utf-8")
    author = SESSIONS["claude"](home / ".claude", home / "vault", start)
    block = work(author, chance, code)
    pad(author, block, size / 4)
    author.edit(memory, "", ENTRY)
    pad(author, block, size / 4)
    written = number = 0
    while written < size / 2:
        number += 1
        client = "codex" if number % 3 == 0 else "claude"
        session = SESSIONS[client](
            home / f".{client}", home / f"p{number % 9}", start + timedelta(hours=number)
        )
        pad(session, work(session, chance, code), 3e6)
        written += session.path.stat().st_size
    return home / "vault"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        home = Path(name).resolve()
        vault = generate(home, options.megabytes * 1_000_000)
        environment = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        tasuki = [sys.executable, "-m", "tasuki"]

        def run(command: list[str]) -> tuple[float, bytes]:
            start = time.perf_counter()
            output = subprocess.run(
                command, cwd=vault, env=environment, capture_output=True, check=True
            ).stdout
            return time.perf_counter() - start, output

        def forget() -> None:
            for folder in (".cache", ".local", "Library"):
                shutil.rmtree(home / folder, ignore_errors=True)

        commands = {
            "grep -rF": ["grep", "-rF", TITLE, str(home / ".claude"), str(home / ".codex")],
            "start-up (show)": [*tasuki, "show", TITLE],
            "source, cold": [*tasuki, "source", TITLE, "--json"],
            "source, warm": [*tasuki, "source", TITLE, "--json"],
        }
        times: dict[str, list[float]] = {label: [] for label in commands}
        for _ in range(options.runs):
            forget()
            for label, command in commands.items():
                seconds, output = run(command)
                assert TITLE.encode() in output
                times[label].append(seconds)
        medians = {label: statistics.median(values) for label, values in times.items()}
        sizes = [path.stat().st_size / 1e6 for path in home.rglob("*.jsonl")]
        print(f"{sum(sizes):.0f} MB in {len(sizes)} transcripts; median of {options.runs}")
        for label, seconds in medians.items():
            print(f"{label:18}{seconds * 1000:7.0f} ms")
        looking = medians["source, cold"] - medians["start-up (show)"]
        print(f"(cold - start-up) / grep: {looking / medians['grep -rF']:.2f}")
        forget()
        on_screen(home, vault, max(sizes))


def on_screen(home: Path, vault: Path, size: float) -> None:
    """The desk indexes everything, opens the largest transcript and searches it."""

    def peak(terminal: Terminal) -> float:
        return megabytes(terminal, "VmHWM")

    def desk(user: Path) -> Terminal:
        return Terminal(TASUKI, (120, 40), {"HOME": str(user), "PATH": "", "LANG": "C.UTF-8"}, vault)

    with desk(home / "without-transcripts") as terminal:
        until_seen(terminal, TITLE)
        rest(terminal)
        before = peak(terminal)
    with desk(home) as terminal:
        until_seen(terminal, TITLE)
        waiting = longest_wait(terminal, (("?", "Entries"), ("q", " help")), 2)
        rest(terminal)
        opening = until_seen(terminal, "Written here", lambda: terminal.send("o"))
        rest(terminal)
        searching = until_seen(terminal, "No match", lambda: terminal.send("/in no transcript\r"))
        print(f"longest wait of a key while the desk indexes: {waiting:.0f} ms")
        print(f"{size:.0f} MB transcript: opens at the turn in {opening:.0f} ms")
        print(f"searched in {searching / 1000:.1f} s; all that takes {peak(terminal) - before:.1f} MB more")


if __name__ == "__main__":
    main()
