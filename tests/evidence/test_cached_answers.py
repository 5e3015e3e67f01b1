"""Whatever is committed or edited in between, the caches change no answer."""

import shutil
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from repositories import Repo, memo
from tasuki.evidence import blocks, deadline, inquiry
from tasuki.evidence.collect import collect

WORDS = ["basket", "coupon", "invoice", "refund", "banner"]
TOPICS = ["layout", "export", "wording", "totals"]
MEMORY = "memory/working-memory.md"
ACTIONS = [
    "delete {0}.py",
    "write {0}.md",
    "remove load_{0}",
    "merge PR #{2}",
    "{0} の {1} を直す",
    "edit {0}.py",
]


@pytest.mark.parametrize("seed", range(3))
def test_cached_answers_are_the_uncached_ones(empty, home, seed, monkeypatch):
    monkeypatch.setattr(blocks, "USUAL_SIZE", 3 if seed else 100)
    random, repo, cache = Random(seed), Repo(empty.root), home / ".cache/tasuki"

    def filled(pattern):
        return pattern.format(*random.sample(WORDS, 2), random.randrange(4))

    def entry():
        day = f"2026-07-0{random.randint(1, 4)}"
        return memo(filled("Fix the {0} {1}"), filled(random.choice(ACTIONS)), day=day)

    repo.commit("Start", {f"{word}.py": f"def load_{word}():\n    pass\n" for word in WORDS})
    entries, kinds = [entry() for _ in range(12)], set()
    for step in range(8):
        name = filled(random.choice(["{0}.py", "{0}.py", "{0}.md"]))
        is_deleted = (repo.root / name).exists() and random.random() < 0.5
        text = None if is_deleted else filled("def load_{0}():\n    return {2}\n")
        repo.on(f"07-0{step + 2}").commit(filled("Fix the {0} {1} (#{2})"), {name: text})
        if step % 2:
            entries[random.randrange(12)] = entry()
        empty.write("memory/working-memory.md", "".join(entries))
        cached = empty.json("evidence")
        aside = cache.rename(cache.with_name("aside"))
        assert empty.json("evidence") == cached
        shutil.rmtree(cache)
        aside.rename(cache)
        kinds |= {fact["kind"] for row in cached for fact in row["facts"]}
    assert len(kinds) >= 3


def long_file(empty, random):
    """The parts of a memory with entries and lists, in a repository whose commits resemble them."""
    repo = Repo(empty.root).on("07-01")
    repo.commit("Start", {f"{word}.py": f"def load_{word}():\n    pass\n" for word in WORDS})

    def title():
        return "Polish the {} {} {}".format(*random.sample(WORDS, 2), random.choice(TOPICS))

    def part():
        if random.random() < 0.3:
            items = (f"- [{random.choice('  x')}] {title()}\n" for _ in range(random.randint(1, 6)))
            return f"## TODO {random.randrange(99)}\n{''.join(items)}\n"
        action = random.choice([*ACTIONS, title()]).format(*random.sample(WORDS, 2), 1)
        return memo(title(), action, day=f"2026-07-0{random.randint(1, 4)}")

    parts = [part() for _ in range(30)]
    repo.commit("Plan", {MEMORY: "".join(parts)})
    for day in range(2, 14):
        repo.on(f"07-{day:02}").commit(title(), {"coupon.py": None} if day == 6 else {"banner.py": str(day)})
    return parts, part


def collected(empty, seconds=None):
    workspace = empty.workspace()
    found = collect(workspace, [workspace.read(empty.memory)], seconds=seconds, with_sessions=False)
    return list(found.entries.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_file_in_blocks_gives_what_it_does_whole(empty, home, monkeypatch, seed):
    random, cache = Random(seed), home / ".cache/tasuki"
    parts, part = long_file(empty, random)
    for _ in range(6):
        with monkeypatch.context() as small:
            small.setattr(blocks, "USUAL_SIZE", 3)
            in_blocks = collected(empty)
        aside = cache.rename(cache.with_name("aside"))
        assert collected(empty) == in_blocks and any(one.looks_done for one in in_blocks)
        shutil.rmtree(cache)
        aside.rename(cache)
        at = random.randrange(len(parts))
        parts[at : at + random.randrange(2)] = [part() for _ in range(random.randrange(3))]
        empty.write(MEMORY, "".join(parts))
        if random.random() < 0.3:
            empty.write("coupon.py", "")


def test_a_new_entry_costs_one_block(empty, monkeypatch):
    monkeypatch.setattr(blocks, "USUAL_SIZE", 3)
    parts, _ = long_file(empty, Random(0))
    total, read, statement_of = len(collected(empty)), [], inquiry.statement_of
    monkeypatch.setattr(inquiry, "statement_of", lambda entry: read.append(entry) or statement_of(entry))
    empty.write(MEMORY, "".join([memo("Call the bank", "ask", day="2026-07-20"), *parts]))
    assert len(collected(empty)) == total + 1 and 0 < len(read) < total / 3


@pytest.mark.parametrize("size", [3, 100])
def test_a_commit_on_a_side_branch_costs_only_the_files_that_name_one(empty, monkeypatch, size):
    monkeypatch.setattr(blocks, "USUAL_SIZE", size)
    repo = Repo(empty.root).on("07-01")
    repo.commit("Start", {"TODO.md": "- [ ] Call the bank\n"})
    repo.on("07-03").branch("try/rates", "Try the rates", {"rates.py": "1"})
    repo.merge("try/rates", "Merge branch 'try/rates'")
    entries = [memo("Rates", "merge try/rates"), *(memo(f"{a} {b}") for a in WORDS for b in TOPICS)]
    for end in (15, 16):  # The second time, the first block is kept.
        empty.write(MEMORY, "".join(entries[:end]))
        assert empty.json("evidence")[0]["looks_done"]
    more = repo.on("07-05").git("commit-tree", "-p", "try/rates", "-m", "Go on", "HEAD~^{tree}")
    repo.git("branch", "-f", "try/rates", more)
    read, statement_of = set(), inquiry.statement_of
    monkeypatch.setattr(inquiry, "statement_of", lambda one: read.add(one.page.name) or statement_of(one))
    assert not empty.json("evidence")[0]["looks_done"] and read == {MEMORY}


def test_runs_too_short_to_date_every_entry_add_up(empty, home, monkeypatch):
    monkeypatch.setattr(blocks, "USUAL_SIZE", 3)
    long_file(empty, Random(1))
    whole = collected(empty)
    shutil.rmtree(home / ".cache/tasuki")
    ticks = count()
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: next(ticks) * 100))
    runs = [collected(empty, 5000) for _ in range(12)]
    late = {gap.cause for run in runs[:2] for one in run for gap in one.unchecked}
    assert {"related_late", "out_of_time"} <= late and runs[-1] == whole and any(one.related for one in whole)


def test_a_list_is_dated_anew_when_other_commits_bring_it(empty):
    repo, todo = Repo(empty.root).on("07-01"), {"TODO.md": "- [ ] Polish the coupon banner\n"}
    repo.commit("Start", {"banner.py": "1"})
    repo.on("07-05").commit("Polish the coupon banner", {"banner.py": "2"})
    repo.on("07-06").commit("Plan", todo)
    assert not empty.json("evidence")[0]["commits"]
    empty.git("reset", "--hard", "HEAD~2")
    repo.on("07-02").commit("Plan", todo)
    repo.on("07-05").commit("Polish the coupon banner", {"banner.py": "2"})
    assert empty.json("evidence")[0]["commits"]


def test_a_line_is_dated_anew_when_it_is_ticked_and_opened_again(empty):
    repo, todo = Repo(empty.root).on("07-01"), "- [ ] Polish the coupon banner\n"
    repo.commit("Start", {"banner.py": "1", "TODO.md": todo})
    repo.on("07-05").commit("Polish the coupon banner", {"banner.py": "2"})
    assert empty.json("evidence")[0]["looks_done"]
    repo.on("07-06").commit("Tick it", {"TODO.md": todo.replace("[ ]", "[x]")})
    repo.on("07-07").commit("Not yet", {"TODO.md": todo})
    assert not empty.json("evidence")[0]["looks_done"]


def test_a_function_is_followed_through_a_merge(empty):
    repo, text = Repo(empty.root).on("07-01"), "def load_rates():\n    pass\n"
    repo.commit("Start", {"a.py": text})
    empty.write("memory/working-memory.md", memo("Tidy", "remove load_rates", day="2026-07-02"))
    repo.on("07-03").commit("Drop it", {"a.py": "x = 1\n"})
    for files, is_done in (({"b.py": text}, False), ({"b.py": "y = 2\n"}, True)):
        assert empty.json("evidence")[0]["looks_done"] != is_done
        repo.branch(name := f"try/{is_done}", "Try it", files)
        empty.git("merge", "--no-ff", name)
        assert empty.json("evidence")[0]["looks_done"] == is_done
