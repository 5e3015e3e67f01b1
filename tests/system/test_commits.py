"""git is asked once about a commit, and what is kept is bounded."""

import subprocess
from unicodedata import normalize

import pytest

from repositories import Repo
from tasuki.base.errors import Refusal
from tasuki.system import commits
from tasuki.system.commits import commits_changing, has_file, merge_bases, remembered, versions_of
from tasuki.system.folders import cache_folder

NAME = ":メモが/working [1] memory.md"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_files_and_merge_bases_are_asked_for_once(tmp_path, monkeypatch, form):
    repo, name = Repo(tmp_path / "repo"), normalize(form, NAME)
    first = repo.commit("One", {"a.md": "a"})
    (repo.root / name).parent.mkdir()
    (repo.root / name).write_text("12\n\n3")
    repo.git("add", "-A")
    second = repo.commit("Two")
    unrelated = repo.git("commit-tree", "-m", "Other", "HEAD^{tree}")
    assert list(versions_of(repo.root, NAME, [second, first, unrelated])) == [b"12\n\n3"] * 2
    assert commits_changing(repo.root, NAME, since=first, until=second) == [second]
    for _ in range(2):
        assert [has_file(repo.root, id, NAME) for id in (first, second)] == [False, True]
        assert [has_file(repo.root, first, name) for name in ("a.md", "b.md")] == [True, False]
        assert [merge_bases(repo.root, second, id) for id in (first, unrelated)] == [[first], []]
        monkeypatch.setattr(subprocess, "Popen", None)


def test_a_failure_is_not_kept(tmp_path):
    for _ in range(2):
        with pytest.raises(Refusal):
            has_file(Repo(tmp_path / "repo").root, "1" * 40, "a.md")


def test_answers_are_bounded_and_a_damaged_one_is_asked_again(monkeypatch):
    monkeypatch.setattr(commits, "MOST_ANSWERS", 4)
    for number in range(9):
        remembered([number], int)
    kept = list((cache_folder() / "commits").iterdir())
    assert 0 < len(kept) <= 4
    for path in kept:
        path.write_text("{")
    assert remembered([8], lambda: "again") == "again"
