"""With the tables in the cache folder, every answer is what reading all the files gives."""

import random

import pytest

from repositories import Repo
from tasuki.base import clock
from tasuki.cli import kept_rows
from tasuki.markdown.document import Document
from tasuki.store import document_cache
from tasuki.store.edit_days import note_edits
from tasuki.system import file_version
from tasuki.system.folders import cache_folder
from tasuki.workflows.review.chosen_steps import save_choice

TITLES = [
    "ログを整理する",
    "ﾛｸﾞを整理する",
    "Write tests",
    "write  TESTS",
    "Ship it",
    "Ship it later",
    "鍵を回す",
]
SECRET = "password: hunter2hunter2"
TIMES = [
    "2026-11-16T09:00:00+09:00",
    "2026-11-16T23:30:00+09:00",
    "2026-11-17T00:30:00+09:00",
    "2026-12-20T09:00:00+09:00",
]
PLACES = [
    "backlog/tasks/task-{}.md",
    "plans/plan-{}.md",
    "plans/plan-{}-archive-2026-01.md",
    "06-todo/case-{}.md",
    "memory/working-memory-archive-2026-0{}.md",
    ".claude/memory/note-{}.md",
]


@pytest.fixture(autouse=True)
def tables_for_few_files(monkeypatch):
    monkeypatch.setattr(document_cache, "MANY_FILES", 2)
    monkeypatch.setattr(file_version, "is_settled", lambda version: True)


def task(title, status="To Do"):
    return f"---\ntitle: {title}\nstatus: {status}\n---\n\n## Description\n\nWords.\n"


def text_of(chance):
    title, other = chance.choice(TITLES), chance.choice(TITLES)
    zone = chance.choice(["JST", "UTC-0800", ""])
    entry = f"## 2026-11-02 10:00 {zone} - {title}\n- 種別: 未完了タスク\n"
    entry += f"- 次アクション: 2026-11-16 までに {other}\n"
    case = f"## 20261101_案件{chance.randrange(3)}\n状態: 進行中\n次の一手: {title}\n"
    return chance.choice(
        [
            task(title, chance.choice(["To Do", "Done"])),
            f"## TODO\n- [ ] {title}\n  - [ ] {other}\n- [x] {other}\n\n## Ideas\n- {other} again\n",
            f"## TODO\n- [ ] {title}\n- [ ] {title}\n",
            entry,
            entry,
            f"{entry}- 背景: {SECRET}\n",
            f"{entry}\n```\nnever closed\n",
            f"{case}人間ゲート: {chance.choice(['（未到達）', '承認待ち'])}\n",
            "\0",
        ]
    ) + "\n" * chance.randrange(40)


def change(folder, chance, monkeypatch):
    files = sorted(folder.root.rglob("*.md"))
    name = chance.choice(PLACES).format(chance.randint(1, 4))
    match chance.randrange(8):
        case 0:
            monkeypatch.setenv("TASUKI_NOW", chance.choice(TIMES))
        case 1:
            answer = f'[open_work."plans"]\nIdeas = {chance.choice(["true", "false"])}\n'
            folder.write("tasuki.toml", f"stale_days = {chance.choice([1, 14, 90])}\n{answer}")
        case 2:
            chance.choice(files).rename(folder.write(name, ""))
        case 3:
            chance.choice(files).unlink()
        case 4:
            folder.run("done", chance.choice(TITLES))
        case 5:
            folder.write(folder.memory, text_of(chance))
        case _:
            folder.write(name, text_of(chance))


@pytest.mark.parametrize("seed", range(2))
def test_answers_are_the_same_with_tables_and_without(empty, monkeypatch, seed):
    chance = random.Random(seed)
    for place in PLACES:
        for number in range(1, 4):
            empty.write(place.format(number), text_of(chance))
    for _ in range(10):
        change(empty, chance, monkeypatch)
        ids = [row["id"] for row in empty.run("list", "--all", "--json").json]
        names = [
            *ids,
            *(one[:6] for one in ids),
            *TITLES,
            "ship",
            "整理",
            "案件1",
            "20261101_案件2",
            "abc123",
        ]
        commands = [["list"], ["list", "--json"], ["brief", "--json"], ["search", chance.choice(names)]]
        commands += [["check", "--json"], ["review", "--json"]]
        commands += (["done", name, "--dry-run"] for name in chance.sample(names, 4))
        with monkeypatch.context() as plainly:
            plainly.setattr(document_cache, "MANY_FILES", 10**6)
            plainly.setattr(kept_rows, "_kept_files", lambda *_: {})
            expected = [empty.run(*command) for command in commands]
        assert [empty.run(*command) for command in commands] == expected
    assert b"hunter2" not in b"".join(path.read_bytes() for path in cache_folder().rglob("*.*"))


@pytest.fixture
def parsed(empty, monkeypatch):
    for number in range(5):
        empty.write(f"backlog/tasks/task-{number}.md", task(f"item {number}"))
    names, parse = set(), Document.__init__

    def counting(self, path, *others):
        names.add(path.name)
        parse(self, path, *others)

    monkeypatch.setattr(Document, "__init__", counting)
    return names


@pytest.mark.parametrize(
    "command",
    [
        ["list"],
        ["list", "--json"],
        ["search", "renamed"],
        ["done", "renamed", "--dry-run"],
        ["check", "--json"],
    ],
)
def test_only_the_changed_file_is_parsed_again(empty, parsed, command):
    empty.run(*command)
    parsed.clear()
    empty.write("backlog/tasks/task-3.md", task("renamed"))
    assert "task-3.md" in empty.ok(*command).out and parsed == {"task-3.md"}


def test_the_brief_parses_only_what_it_names_or_finds_done(empty, parsed, monkeypatch):
    repo = Repo(empty.root).on("07-01")
    repo.commit("Add the files", {"src/cart.py": "x = 1\n", "TODO.md": "- [ ] Delete `src/cart.py`\n"})

    def warm_brief():
        cold = empty.ok("brief").out
        next(cache_folder().glob("**/*-brief.summary")).unlink()  # Or it would not be made again.
        parsed.clear()
        assert empty.ok("brief").out == cold
        return cold

    assert "tasks/: 5 open" in warm_brief() and not parsed
    repo.on("07-02").commit("Remove the cart", {"src/cart.py": None})
    assert "TODO.md: 1 open, 1 looks done" in warm_brief() and parsed == {"TODO.md"}
    workspace = empty.workspace()
    (step,) = workspace.read(empty.root / "backlog/tasks/task-3.md").entries
    save_choice([workspace], [(workspace, step)], clock.now().date())
    assert f"{step.id} item 3" in warm_brief() and parsed == {"TODO.md", "task-3.md"}


def test_the_review_parses_only_what_may_give_a_row(empty, parsed, monkeypatch):
    repo = Repo(empty.root).on("07-01")
    lists = {f"plans/{name}.md": f"## TODO\n- [ ] Delete `{name}.py`\n" for name in ("cart", "tax")}
    repo.commit("Add the files", {"cart.py": "x = 1\n", "tax.py": "y = 2\n", **lists})
    empty.write("plans/due.md", "## TODO\n- [ ] Renew the domain by 2026-07-03\n")
    repo.on("07-02").commit("Remove the cart", {"cart.py": None})
    repo.on("07-03").commit("Remove the tax", {"tax.py": None})
    monkeypatch.setenv("TASUKI_NOW", "2026-07-03T23:00:00+09:00")
    cold = empty.json("review")
    parsed.clear()
    assert empty.json("review") == cold and parsed == {"due.md", "tax.md"}
    assert {row["kind"] for row in cold["rows"]} >= {"due", "looks_done"}


def test_a_near_deadline_in_a_discovered_file_is_a_first_step(empty, parsed, monkeypatch):
    empty.write("plans/near.md", "## TODO\n- [ ] Renew the domain by 2026-07-10\n")
    monkeypatch.setenv("TASUKI_NOW", "2026-07-06T18:00:00+09:00")
    for _ in ("cold", "warm"):
        steps = empty.json("review")["first_steps"]
        assert [step["title"] for step in steps] == ["Renew the domain by 2026-07-10"]


def test_archives_are_parsed_only_for_a_twin(empty, parsed):
    entry = "## 2026-0{0}-02 10:00 JST - work {0}\n- 種別: 未完了タスク\n".format
    for month in (1, 2, 3):
        empty.write(f"memory/working-memory-archive-2026-0{month}.md", entry(month))
    empty.write(empty.memory, entry(2) + entry(4))
    first = empty.json("list")
    parsed.clear()
    empty.write(empty.memory, f"{entry(2)}{entry(4)}\n")
    assert empty.json("list") == first and "-" in first[0]["id"]
    assert parsed == {"working-memory.md", "working-memory-archive-2026-02.md"}


def test_an_edit_that_was_seen_ends_a_kept_stale_flag(empty, parsed):
    path = empty.write("plans/one.md", "## 2026-01-02 10:00 JST - old\n- 種別: 未完了タスク\n")
    assert "stale" in empty.ok("list").out
    note_edits(empty.root, [(empty.workspace().read(path).entries[0], clock.now())])
    assert "stale" not in empty.ok("list").out


def test_words_taken_out_of_a_file_leave_the_caches_at_the_next_write(empty, parsed):
    def is_kept():
        return any(b"swordfish" in path.read_bytes() for path in cache_folder().rglob("*.*"))

    empty.write("backlog/tasks/task-1.md", task("log in with swordfish"))
    empty.write("plans/same.md", "## TODO\n- [ ] log in with swordfish\n")
    assert any(row["related"] for row in empty.json("evidence"))
    empty.ok("list")
    empty.ok("search", "log")
    assert is_kept()
    empty.write("backlog/tasks/task-1.md", task("log in"))
    (empty.root / "plans/same.md").unlink()
    empty.ok("add", "something else")
    assert not is_kept()


@pytest.mark.parametrize("damage", ["", "[]", '{"rows": 3}', '{"rows": {"a'])
def test_a_damaged_table_is_made_again(empty, parsed, damage):
    listed = empty.ok("list")
    (table,) = (cache_folder() / "files").rglob("*.json")
    table.write_text(damage)
    assert empty.ok("list") == listed
