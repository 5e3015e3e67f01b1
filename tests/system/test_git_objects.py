"""The reader of git's files agrees with git."""

import random

import pytest

from repositories import Repo
from tasuki.system.git_objects import head_of

NAME = "メモ/working memory.md"


@pytest.mark.parametrize("packing", ["loose", "true", "false"])
def test_files_and_merge_bases_are_what_git_says(tmp_path, packing):
    repo, rng = Repo(tmp_path / "repo"), random.Random(7)
    lines = [f"{rng.random()}\n" for _ in range(5000)]
    texts = {}
    for _ in range(6):
        lines[rng.randrange(len(lines))] = "changed\n"
        texts[repo.commit("Edit", {NAME: "".join(lines)})] = "".join(lines)
    tree, commits = repo.git("rev-parse", "HEAD^{tree}"), list(texts)
    for number in range(10):  # All in one second, so that their times give no order.
        parents = [word for id in rng.sample(commits, rng.choice([1, 2])) for word in ("-p", id)]
        commits.append(repo.git("commit-tree", "-m", str(number), *parents, tree))
    if packing != "loose":
        for number, commit in enumerate(commits):
            repo.git("tag", f"t{number}", commit)
        repo.git("-c", f"repack.useDeltaBaseOffset={packing}", "gc", "--quiet")
    head = head_of(repo.root)
    assert head.commit == commits[5]
    assert not head.has("メモ")
    assert head.read("absent/file.md") is None
    snapshots = {id: type(head)(repo.root / ".git/objects", id) for id in commits}
    assert {id: snapshots[id].read(NAME).decode() for id in texts} == texts
    for one, other in (rng.sample(commits, 2) for _ in range(20)):
        bases = repo.git("merge-base", "--all", one, other).split()
        assert snapshots[one].shared_with(snapshots[other]).commit in bases


def test_a_repository_without_a_commit_has_no_head(tmp_path):
    assert head_of(Repo(tmp_path / "repo").root) is None
