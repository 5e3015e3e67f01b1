"""`tasuki evidence` beside `git log -p`, `list` and ctxlint."""

import re
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from harness import GIT, TASUKI, Bench, Table, against, alone, limits, median
from workspaces import SHAPES

START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
SPAN = 180 * 86400
FILES, LINES = 300, 200
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiuo"]
WORDS = ["".join(Random(number).choices(SYLLABLES, k=3)) for number in range(2000)]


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


def evidence(bench: Bench) -> Table:
    root, command = _project(bench, 100 if bench.is_quick else 1000), [*TASUKI, "evidence", "--json"]
    _write_entries(root, 100)
    log, cold = [], []
    for _ in range(bench.runs):
        log.append(bench.run(["git", "log", "-p"], root))
        shutil.rmtree(Path(bench.env["HOME"], ".cache/tasuki"), ignore_errors=True)
        cold.append(bench.run(command, root))
    rows = [["The first time, ms", *against(median(cold), median(log), 2, "`git log -p`")]]
    for count in (100,) if bench.is_quick else (10_000, 1000, 100):
        _write_entries(root, count)
        bench.run(command, root)
        commit, edit = _after_changes(bench, command, root)
        rows[1:1] = [[f"After a commit, {count:,} entries, ms", *alone(commit)]]
        rows[2:2] = [[f"After an edit, {count:,} entries, ms", *alone(edit)]]
    warm = bench.in_turns([command, [*TASUKI, "list", "--json"]], root, 2 * bench.runs)
    rows.append(["Again, ms", *against(*warm, 2, "`list`")])
    rows += _with_task_files(bench, command)
    return limits([*rows, ["Again, with 250 notes too, ms", *_against_ctxlint(bench, root)]])


def _after_changes(bench: Bench, command: list[str], root: Path) -> tuple[float, float]:
    """The times after one more commit, and after an edit of one entry."""
    memory, commits, edits = root / "memory/working-memory.md", [], []
    for _ in range(bench.runs):
        with next((root / "src").rglob("*.py")).open("a") as file:
            file.write("def one_more(): pass\n")
        bench.run([*GIT, "commit", "-qam", "Add one more"], root)
        commits.append(bench.run(command, root))
        memory.write_text(memory.read_text().replace("Next action: ", "Next action: now ", 1))
        edits.append(bench.run(command, root))
    return median(commits), median(edits)


def _with_task_files(bench: Bench, command: list[str]) -> Table:
    SHAPES["tasks"](root := bench.scratch / "task-files")
    bench.commit_all(root)
    first, later = bench.run(command, root), []
    for _ in range(bench.runs):
        bench.run([*GIT, "commit", "--allow-empty", "-qm", "Add one more"], root)
        later.append(bench.run(command, root))
    warm = bench.in_turns([command, [*TASUKI, "list", "--json"]], root, bench.runs)
    return [
        ["The first time, 1,000 task files, ms", *alone(first)],
        ["After a commit, 1,000 task files, ms", *alone(median(later))],
        ["Again, 1,000 task files, ms", *against(*warm, 2, "`list`")],
    ]


def _against_ctxlint(bench: Bench, root: Path) -> list[str]:
    _write_notes(bench, root, 250)
    commands = [[*TASUKI, "evidence"]]
    if modules := bench.npm_package("@yawlabs/ctxlint", "0.14.1"):
        commands.append([shutil.which("node"), modules / ".bin/ctxlint", "--session"])
    times = bench.in_turns(commands, root, 2 * bench.runs)
    return against(*times, 0.5, "ctxlint") if modules else alone(*times)
