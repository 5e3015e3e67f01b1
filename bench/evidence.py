"""`tasuki evidence` beside `git log -p`, `list` and ctxlint. Run: .venv/bin/python bench/evidence.py

Times are CPU milliseconds of the whole process and the git that it starts.
"""

import re
import resource
import shutil
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import TASUKI, Bench, median, print_table

ROUNDS = 5
START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
SPAN = 180 * 86400
FILES, LINES = 300, 200
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiuo"]
WORDS = ["".join(Random(number).choices(SYLLABLES, k=3)) for number in range(2000)]
COMMIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "commit", "-qam"]


def _phrase(random: Random, count: int, separator: str = " ") -> str:
    return separator.join(WORDS[int(len(WORDS) * random.random() ** 2)] for _ in range(count))


def _line(random: Random) -> str:
    call = f"{_phrase(random, 2, '_')}({_phrase(random, 2, ', ')})"
    return f"def {call}:\n" if random.random() < 0.1 else f"    {_phrase(random, 1)} = {call}\n"


def _path(number: int) -> str:
    return f"src/{WORDS[number % 20]}/{WORDS[number]}.py"


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"


def _history(commits: int, lines: int) -> Iterator[str]:
    """For `git fast-import`. Each commit rewrites an eighth of three files."""
    random = Random(0)
    pool = [_line(random) for _ in range(20_000)]
    files = {number: random.choices(pool, k=lines) for number in range(FILES)}
    for number in range(commits):
        yield "commit refs/heads/main\n"
        yield f"committer bench <bench@example.invalid> {START + number * SPAN // commits} +0900\n"
        yield _data(f"feat: {_phrase(random, 5)} (#{number})\n\n{_phrase(random, 20)}")
        for file in random.sample(range(FILES), 3) if number else files:
            at, count = random.randrange(lines), max(1, lines // 8)
            files[file][at : at + count] = random.choices(pool, k=len(files[file][at : at + count]))
            yield f"M 100644 inline {_path(file)}\n{_data(''.join(files[file]))}"


def _project(bench: Bench, commits: int, lines: int = LINES) -> Path:
    root = bench.scratch / f"project-{commits}"
    (root / "memory").mkdir(parents=True)
    bench.run(["git", "init", "-qb", "main"], root)
    bench.run(["git", "fast-import", "--quiet"], root, "".join(_history(commits, lines)).encode())
    bench.run(["git", "reset", "-q", "--hard"], root)
    return root


def _write_entries(root: Path, count: int) -> None:
    """The first is as old as the history, so every commit is read."""
    random, entries = Random(1), []
    for number in range(count):
        day = datetime.fromtimestamp(START + number * SPAN // count, UTC).date()
        named = (f"`{WORDS[number % FILES]}.py`", f"`{_phrase(random, 2, '_')}()`", f"PR #{number}", "it")
        fields = f"- Kind: Unfinished task\n- Background: {_phrase(random, 15)}\n"
        action = f"- Next action: {_phrase(random, 3)} {named[number % 4]}\n"
        entries.append(f"## {day} - {_phrase(random, 5)}\n\n{fields}{action}\n")
    (root / "memory/working-memory.md").write_text("".join(reversed(entries)))


def _write_notes(bench: Bench, root: Path, count: int) -> None:
    """As Claude Code keeps them, which is where ctxlint looks."""
    random = Random(2)
    folder = Path(bench.env["HOME"], ".claude/projects", re.sub(r"[^A-Za-z0-9]", "-", str(root)), "memory")
    folder.mkdir(parents=True)
    for number in range(count):
        body = f"{_phrase(random, 40)}\nSee `{_path(number)}` and `{_phrase(random, 2, '_')}`.\n"
        (folder / f"feedback_{number}.md").write_text(f"---\nname: note {number}\n---\n\n{body}")


def cpu(bench: Bench, command: list[str], root: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    bench.run(command, root)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure(bench: Bench, root: Path, name: str) -> list[str]:
    evidence = [*TASUKI, "evidence", "--json"]

    def cold() -> float:
        shutil.rmtree(Path(bench.env["HOME"], ".cache/tasuki/evidence"), ignore_errors=True)
        return cpu(bench, evidence, root)

    def after_a_commit() -> float:
        with next((root / "src").rglob("*.py")).open("a") as file:
            file.write("def one_more(): pass\n")
        bench.run([*COMMIT, "Add one more"], root)
        return cpu(bench, evidence, root)

    steps = [
        lambda: cpu(bench, ["git", "log", "-p", "--max-count=5000"], root),
        cold,
        after_a_commit,
        lambda: cpu(bench, evidence, root),
        lambda: cpu(bench, [*TASUKI, "list", "--json"], root),
    ]
    rounds = [[step() for step in steps] for _ in range(ROUNDS)]
    log, first, commit, warm, listing = map(median, zip(*rounds, strict=True))
    return [name, f"{first:.0f} ({first / log:.1f})", f"{commit:.0f}", f"{warm:.0f} ({warm / listing:.1f})"]


def against_ctxlint(bench: Bench, root: Path) -> list[list[str]]:
    peers = bench.scratch / "peers"
    install = ["npm", "install", "--prefix", peers, "--ignore-scripts", "--silent", "@yawlabs/ctxlint@0.14.1"]
    subprocess.run(install, check=True)
    ctxlint = [shutil.which("node"), peers / "node_modules/.bin/ctxlint", "--session"]
    commands = {"tasuki evidence": [*TASUKI, "evidence"], "ctxlint --session": ctxlint}
    rounds = [[cpu(bench, command, root) for command in commands.values()] for _ in range(ROUNDS)]
    return [[f"`{name}`", f"{median(times):.0f}"] for name, *times in zip(commands, *rounds, strict=True)]


def main(bench: Bench) -> None:
    root, rows = _project(bench, 1000), []
    for count in (1000, 100):
        _write_entries(root, count)
        rows.append(measure(bench, root, f"1,000 commits, {count:,} entries"))
    _write_notes(bench, root, 250)
    rows.append(measure(bench, root, "The same, and 250 notes"))
    print_table(["Warm, 250 notes", "ms"], against_ctxlint(bench, root))
    root = _project(bench, 100_000, lines=8)
    _write_entries(root, 100)
    rows.append(measure(bench, root, "100,000 small commits, 100 entries"))
    print_table(["", "Cold (times `git log -p`)", "After a commit", "Warm (times `list`)"], rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Bench(Path(scratch).resolve()))
