import json

import pytest

from hooked import Session, committed
from samples import case
from tasuki.system.folders import cache_folder, state_folder
from tasuki.system.user_files import read_record, write_record
from worktrees import worktree


def replaced(value, depth):
    if not depth:
        return 5
    if isinstance(value, dict):
        return {key: replaced(one, depth - 1) for key, one in value.items()}
    return [replaced(one, depth - 1) for one in value] if isinstance(value, list) else value


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_damage_that_leaves_valid_json_changes_no_answer(vault, home, depth):
    worktree(committed(vault))
    commands = ["list", "evidence", "changes", "library", "sessions"]
    answers = list(map(vault.json, commands))
    for path in home.rglob("*"):
        if path.is_file() and path.read_bytes().startswith(b'{"'):
            path.write_text(json.dumps(replaced(json.loads(path.read_bytes()), depth)))
    assert list(map(vault.json, commands)) == answers


@pytest.mark.parametrize("depth", [1, 3])
def test_damaged_sessions_and_holders_stop_no_command(empty, depth):
    empty.write(empty.ledger, case("launch"))
    session = Session(empty)
    session.start()
    session.tasuki("case", "next", "launch", "go on")
    for name in ("holders.json", "session.json"):
        [path] = state_folder().rglob(name)
        path.write_text(json.dumps(replaced(json.loads(path.read_bytes()), depth)))
    for command in ("review", "brief", "sessions", "patrol"):
        empty.ok(command)


@pytest.mark.parametrize("record", [{}, {"day": "#crc32", "語": [1]}])
def test_a_record_reads_as_it_was_written(record):
    write_record(path := cache_folder() / "any.json", record)
    assert read_record(path) == record


def test_a_home_that_is_no_folder_holds_no_records(vault, monkeypatch):
    monkeypatch.setenv("HOME", "/dev/null")
    assert read_record(state_folder() / "any.json") == {}
    assert vault.json("changes") == []


def test_a_record_in_the_state_folder_is_plain_json_that_anyone_may_rewrite():
    write_record(path := state_folder() / "any.json", {"job": 1})
    path.write_text(json.dumps(json.loads(path.read_text()) | {"other": 2}, indent=2))
    assert read_record(path) == json.loads(path.read_text()) == {"job": 1, "other": 2}
