"""Whatever is committed or edited in between, the caches change no answer."""

import shutil
from random import Random

import pytest

from repositories import Repo, memo

WORDS = ["basket", "coupon", "invoice", "refund", "banner"]
ACTIONS = [
    "delete {0}.py",
    "write {0}.md",
    "remove load_{0}",
    "merge PR #{2}",
    "{0} の {1} を直す",
    "edit {0}.py",
]


@pytest.mark.parametrize("seed", range(3))
def test_cached_answers_are_the_uncached_ones(empty, home, seed):
    random, repo, cache = Random(seed), Repo(empty.root), home / ".cache/tasuki/evidence"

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
