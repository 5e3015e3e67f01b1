"""A removed password leaves the tables that were made while its file belonged to another workspace."""

import os

import pytest

from tasuki.store.settings import user_config_path
from tasuki.system import file_version
from tasuki.system.folders import cache_folder

PASSWORD = "Wd5gJk2nVb"
TASK = f"- [ ] Log in with the password {PASSWORD} today\n"


def copies():
    return [
        path
        for path in cache_folder().rglob("*.*")
        if path.is_file() and PASSWORD.encode() in path.read_bytes()
    ]


@pytest.fixture(autouse=True)
def settled(monkeypatch):
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)


def read(folder, project, *arguments):
    project.mkdir()
    (project / "TODO.md").write_text(TASK)
    folder.ok("-C", str(project), "evidence", "--json", *arguments)
    os.chdir(folder.root)
    assert copies()


def test_after_a_move(empty):
    read(empty, old := empty.root.with_name("old"))
    new = old.rename(old.with_name("new"))
    (new / "TODO.md").write_text(TASK.replace(PASSWORD, "xxx"))
    empty.ok("-C", str(new), "done", "Log in")
    assert not copies()


def test_after_the_repository_is_linked_to_a_vault(empty):
    read(empty, project := empty.root.with_name("shop"))
    user_config_path().parent.mkdir(parents=True, exist_ok=True)
    user_config_path().write_text(f'[vaults]\n"{project}" = "{empty.root}"\n')
    (project / "TODO.md").write_text(TASK.replace(PASSWORD, "xxx"))
    empty.ok("-C", str(project), "add", "Another")
    assert not copies()


def test_after_it_was_named_from_elsewhere(empty):
    memory = empty.write(empty.memory, TASK)
    empty.ok("list")
    read(empty, other := empty.root.with_name("other"), "--file", str(memory))
    (other / "TODO.md").unlink()
    memory.write_text(TASK.replace(PASSWORD, "xxx"))
    empty.ok("add", "Another")
    assert not copies()


def test_a_write_leaves_the_tables_of_other_workspaces(empty):
    read(empty, empty.root.with_name("other"))
    empty.ok("add", "Another")
    assert copies()
