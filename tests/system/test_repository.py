"""What counts as a repository, and as saved."""

import os
from datetime import UTC, datetime

import pytest

from hooked import committed, save_all
from repositories import Repo
from tasuki.store.project_root import find_root
from tasuki.system.git import git
from tasuki.system.repository import Repository, repository_of


def test_the_empty_git_folder_of_a_sandbox_is_no_repository(vault):
    (vault.root / ".git").mkdir()
    report = vault.json("wrapup", "--check")
    assert (report["saved"], report["git"]) == (True, [])


def test_an_empty_git_folder_does_not_hide_the_repository_above(vault):
    (committed(vault).root / "src/.git").mkdir(parents=True)
    assert find_root(vault.root / "src") == vault.root


@pytest.fixture
def submodule(vault, tmp_path):
    Repo(tmp_path / "library").commit("Start", {"a.txt": "1\n"})
    committed(vault).git("clone", "--quiet", str(tmp_path / "library"), "lib")
    vault.write(".gitmodules", '[submodule "lib"]\npath = lib\nurl = ../library\n')
    save_all(vault)
    assert vault.json("wrapup")["saved"]
    return vault.root / "lib"


@pytest.mark.parametrize("name", ["lib/a.txt", "lib/new.txt"])
def test_a_dirty_submodule_is_not_saved(vault, submodule, name):
    vault.write(name, "2\n")
    report = vault.json("wrapup")
    assert (report["saved"], report["git"][0]["uncommitted"]) == (False, [name])


def test_a_commit_in_a_submodule_can_be_unpushed(vault, submodule):
    vault.git("remote", "add", "origin", "../nowhere")
    vault.git("-C", "lib", "commit", "--allow-empty", "--message", "Inner")
    commits = Repository(vault.root).unpushed(datetime(2000, 1, 1, tzinfo=UTC))
    assert "Inner" in [commit.subject for commit in commits]


def test_the_users_config_is_read_where_their_variable_says(vault, tmp_path, monkeypatch):
    committed(vault)
    (tmp_path / "config").write_text(f"[safe]\ndirectory = {vault.root}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DIR", str(tmp_path))
    assert git(vault.root, "config", "safe.directory") == os.fsencode(f"{vault.root}\n")
    assert git(vault.root, "rev-parse", "HEAD")


def test_installed_packages_are_no_unsaved_work_but_a_tracked_one_is(tmp_path):
    repo = Repo(tmp_path / "shop")
    repo.commit("Patch a package", {"node_modules/patched/index.js": "1", "a.py": ""})
    for name in (
        "node_modules/patched/index.js",
        "node_modules/x/i.js",
        "web/node_modules/y/i.js",
        "web/a.js",
        "b.py",
    ):
        (repo.root / name).parent.mkdir(parents=True, exist_ok=True)
        (repo.root / name).write_text("changed")
    assert repository_of(repo.root).uncommitted() == ["node_modules/patched/index.js", "b.py", "web/a.js"]
