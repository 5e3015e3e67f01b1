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
