"""`tasuki source` through generated transcripts against `grep -rF`, and the viewer on the largest of them.

Both read from the page cache. Half of the bytes are in one transcript.
"""

import random
import shutil
import sysconfig
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from harness import (
    TASUKI,
    Bench,
    Table,
    Terminal,
    against,
    alone,
    limits,
    median,
    megabytes,
    rest,
    until_seen,
)
from viewer import viewer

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


def sources(bench: Bench) -> Table:
    opening = viewer(bench)
    home, size = Path(bench.env["HOME"]), 50 if bench.is_quick else 1000
    vault = generate(home, size * 1_000_000)

    def forget() -> None:
        for folder in (".cache", ".local"):
            shutil.rmtree(home / folder, ignore_errors=True)

    grep = [shutil.which("grep"), "-rF", TITLE, home / ".claude", home / ".codex"]
    commands, rounds = [grep, [*TASUKI, "search", TITLE], *[[*TASUKI, "source", TITLE]] * 2], []
    for _ in range(bench.runs):
        forget()
        rounds.append([bench.run(command, vault) for command in commands])
    searching, start_up, cold, warm = map(median, zip(*rounds, strict=True))
    forget()
    return limits(
        [
            opening,
            [
                f"First `source` in {size:,} MB of transcripts, less start-up, ms",
                *against(cold - start_up, searching, 2, "`grep -rF`"),
            ],
            ["`source` after that, ms", *alone(warm)],
            *on_screen(home, vault, size // 2),
        ]
    )


def on_screen(home: Path, vault: Path, size: int) -> Table:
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
        waiting = longest_wait(terminal, (("?", "Add an entry"), ("q", TITLE)), 2)
        rest(terminal)
        opening = until_seen(terminal, "Written here", lambda: terminal.send("o"))
        rest(terminal)
        until_seen(terminal, "No match", lambda: terminal.send("/in no transcript\r"))
        return [
            ["Longest wait of a key while the desk indexes them, ms", *alone(waiting)],
            [f"Opening a {size} MB transcript at its turn, ms", *alone(opening)],
            ["Further memory for indexing, opening and searching, MB", *alone(peak(terminal) - before, 50)],
        ]
