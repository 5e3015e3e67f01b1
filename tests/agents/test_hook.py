import json
import os
import subprocess
import sys

import pytest

from hooked import BATON, CASE, Session
from samples import LEDGER
from tasuki.agents import events
from tasuki.sessions.live.tracked import save_session_record, session_record
from worktrees import repository, worktree


def flags(vault, name=CASE):
    return vault.json("show", name)["flags"]


def test_the_answer_is_the_brief_in_the_shape_that_both_clients_take(vault, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    before, result = vault.files(), Session(vault).spawn("SessionStart", source="compact")
    context = {"hookEventName": "SessionStart", "additionalContext": vault.json("brief")["text"]}
    assert (result.code, result.json, result.err) == (0, {"hookSpecificOutput": context}, "")
    assert vault.files() == before
    assert not (vault.root / ".tasuki").exists()


@pytest.mark.parametrize("given", ["", "[1]", "{", "[" * 100_000, '{"hook_event_name": 3}'], ids=len)
def test_bad_input_and_arguments_exit_0_and_are_logged(vault, given):
    assert vault.spawn("hook", "--no-such", "-C", input=given) == (0, "", "")
    assert "was not a JSON object" in vault.ok("check").out


@pytest.mark.parametrize("fault", ["settings", "config", "clock", "state"])
def test_a_broken_setup_exits_0(vault, home, monkeypatch, fault):
    if fault == "settings":
        vault.write("tasuki.toml", "stale_days = [")
    elif fault == "config":
        vault.write(home / ".config/tasuki/config.toml", "language = 3")
    elif fault == "clock":
        monkeypatch.setenv("TASUKI_NOW", "soon")
    else:
        vault.write(home / ".local", "a file where the state folder should be")
    result = Session(vault).spawn("SessionStart")
    assert (result.code, result.err) == (0, "")
    if fault == "state":
        assert CASE in result.json["hookSpecificOutput"]["additionalContext"]
    else:
        assert len(json.loads((home / ".local/state/tasuki/hook-faults.json").read_text())["faults"]) == 1


@pytest.mark.parametrize("value", [None, 7, [], {"command": []}, "../../x"])
def test_fields_of_any_type_are_no_fault(vault, home, value):
    session = Session(vault)
    for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SessionEnd", "Unheard"):
        for field in ("session_id", "transcript_path", "tool_name", "tool_input", "tool_response", "prompt"):
            assert not session.send(event, **{"tool_name": "Bash", field: value}).denial
    assert vault.json("check")["hook_faults"] == []
    assert [path.name for path in (home / ".local/state/tasuki/sessions").iterdir()] == [session.id]


def test_without_memory_files_it_does_nothing(empty, home):
    assert Session(empty).spawn("SessionStart") == (0, "", "")
    assert (empty.files(), [path.name for path in home.iterdir()]) == ({}, ["bin"])


@pytest.mark.parametrize("event", ["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"])
def test_an_event_with_nothing_to_say_loads_nothing_slow(vault, event):
    session = Session(vault).start()
    payload = session.payload(event, prompt="hi", tool_name="Bash", tool_input={"command": "ls"})
    events.answer(payload, [])
    command = [sys.executable, "-X", "importtime", "-m", "tasuki", "hook"]
    finished = subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert finished.stdout == ""
    assert "tasuki.agents.events" in loaded
    assert not loaded & {"click", "rs_chardet", "yaml", "pydantic", "locket", "tasuki.markdown"}


def test_check_shows_when_each_hook_last_ran(vault, monkeypatch):
    session = Session(vault, "codex").start()
    monkeypatch.setenv("TASUKI_NOW", "2026-11-16T11:30:00+09:00")
    session.send("Stop")
    assert [
        (hook["client"], hook["event"], hook["last_run"][11:16]) for hook in vault.json("check")["hooks"]
    ] == [
        ("codex", "SessionStart", "10:00"),
        ("codex", "Stop", "11:30"),
    ]


def test_the_process_behind_the_shell_is_recorded(vault):
    session = Session(vault)
    payload = json.dumps(session.payload("SessionStart")).encode()
    subprocess.run(
        ["sh", "-c", '"$0" -m tasuki hook; true', sys.executable], input=payload, capture_output=True
    )
    assert session_record(session.id).pid == os.getpid()


@pytest.mark.parametrize("ending", [Session.end, Session.crash])
def test_a_case_is_interrupted_while_its_session_is_gone(vault, ending):
    session = Session(vault).start()
    session.tasuki("case", "next", "料金", "表を直す")
    assert flags(vault) == []
    ending(session)
    assert flags(vault) == ["interrupted"]
    assert f"## Possibly interrupted\n- {CASE}" in vault.ok("brief").out
    session.start("resume")
    assert flags(vault) == []


def test_taking_over_or_handing_on_is_no_interruption(vault, monkeypatch):
    first, second, third = (Session(vault).start() for _ in range(3))
    first.tasuki("resume", "料金")
    first.crash()
    second.tasuki("resume", "料金")
    assert flags(vault) == []
    second.tasuki("baton", "save", *BATON)
    second.end()
    assert flags(vault) == []

    third.tasuki("resume", "料金")
    third.crash()
    monkeypatch.setenv("TASUKI_NOW", "2026-11-16T10:05:00+09:00")
    vault.ok("case", "next", "料金", "人が決め直した")
    assert flags(vault) == []


def test_a_case_that_was_stopped_at_a_gate_is_put_down(vault):
    session = Session(vault).start()
    session.tasuki("case", "next", "料金", "表を直す")
    session.tasuki("case", "gate", "料金", "approval", "表の確認")
    session.end()
    vault.ok("case", "pass", "料金", "--next", "公開する")
    assert flags(vault) == []


def test_a_process_that_cannot_be_seen_from_here_is_not_taken_for_gone(vault):
    session = Session(vault).start()
    session.tasuki("resume", "料金")
    session.crash()
    save_session_record(session_record(session.id)._replace(pid_space="another"))
    assert flags(vault) == []


OLD, NEW = "次の一手: 比較表を直す", "次の一手: 比較表を公開する"


@pytest.mark.parametrize(
    ("tool", "given", "holds"),
    [
        (
            "Edit",
            {"file_path": "06-todo/ledger.md", "old_string": "表を直す", "new_string": "表を公開する"},
            True,
        ),
        ("Write", {"file_path": "06-todo/ledger.md", "content": LEDGER.replace(OLD, NEW)}, True),
        ("apply_patch", {"command": f"*** Update File: 06-todo/ledger.md\n@@\n-{OLD}\n+{NEW}\n"}, True),
        ("Bash", {"command": f"cat >> 06-todo/ledger.md <<'EOF'\n{NEW}\nEOF"}, True),
        ("Bash", {"command": "cat 06-todo/ledger.md; tasuki show 料金"}, False),
        ("Write", {"file_path": "06-todo/ledger.md", "content": LEDGER + "\n"}, False),
        ("Write", {"file_path": "notes.md", "content": NEW}, False),
    ],
)
def test_editing_a_case_by_hand_takes_it_up(vault, tool, given, holds):
    vault.write(vault.ledger, LEDGER.replace(OLD, NEW))
    session = Session(vault).start()
    session.tool(tool, given, {"originalFile": LEDGER})
    session.end()
    assert flags(vault) == ["interrupted"] * holds


def test_the_real_clients_payloads_raise_no_fault(vault, shared):
    recorded = sorted(shared.glob("samples/clients/*/cases/*/hook-stdin.jsonl"))
    for path in recorded:
        for line in path.read_text().replace("/home/dev/vault", str(vault.root)).splitlines():
            payload = events.read_payload(line.encode())
            if payload["cwd"] == str(vault.root):
                assert bool(events.answer(payload, []).context) == (
                    payload["hook_event_name"] == "SessionStart"
                )
                assert session_record(payload["session_id"]).client == path.parts[-4]
    assert recorded
    assert vault.json("check")["hook_faults"] == []


def test_a_command_that_a_sandbox_kept_from_the_record_is_noted_by_the_hook(vault):
    session = Session(vault, "codex").start()
    printed = vault.ok("case", "start", "新件", "--next", "調べる").out
    session.tool("Bash", {"command": "tasuki case start 新件 --next 調べる"}, printed)
    session.tool("Bash", {"command": f"tasuki case next {CASE} ''"}, "tasuki: refused\n")
    session.end()
    assert (flags(vault, "新件"), flags(vault)) == (["interrupted"], [])


def test_only_a_lesson_denies_and_the_retry_goes_through(empty):
    wiring = ("--trigger", "pushing", "--wire", "before-command", "--match", "git push")
    empty.ok("lessons", "add", "先にテストを回す", *wiring)
    session, call = Session(empty), {"tool_name": "Bash", "tool_input": {"command": "git push"}}
    denied = session.spawn("PreToolUse", **call)
    assert (denied.code, denied.out, "先にテストを回す" in denied.err) == (2, "", True)
    assert session.spawn("PreToolUse", **call) == (0, "", "")


def test_an_unknown_client_is_not_taken_for_another(vault):
    payload = Session(vault).payload("SessionStart", source="startup")
    assert vault.spawn("hook", "gemini", input=json.dumps(payload)) == (0, "", "")
    checked = vault.json("check")
    assert checked["hooks"] == [] and "gemini" in checked["hook_faults"][0]["message"]


def test_check_counts_a_hook_that_ran_only_in_another_worktree(empty):
    Session(worktree(repository(empty))).start()
    ran = [run["event"] for run in empty.json("check")["hooks"] if run["last_run"]]
    assert ran == ["SessionStart"]
