"""Which sessions run, by the clients' own records: no hook is connected unless a test says so."""

import json
import os
import subprocess
import sys

import pytest

from client_records import claude_runs, codex_runs
from hooked import CASE, KEY, Session, committed
from tasuki.clients.actor import Caller
from tasuki.clients.claude import sessions as claude
from tasuki.clients.codex import sessions as codex
from tasuki.clients.running import PaneProcess, RunningSession
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.attribution.source_text import location_label
from tasuki.sessions.live.resume import attach_launch, resume_launch
from tasuki.sessions.live.running import running_session
from tasuki.sessions.transcripts.files import described
from transcripts import Agents
from worktrees import repository, worktree


def listed(vault, *keys):
    return [tuple(row[key] for key in keys) for row in vault.json("sessions")]


def append(session, **record):
    with session.path.open("a") as transcript:
        transcript.write(json.dumps(record) + "\n")


def visit_of(session):
    return TranscriptLocation(described("claude", session.path))


def test_a_session_is_listed_by_name_with_its_case_and_branch(vault, home, monkeypatch):
    assert committed(vault).ok("sessions").out == "No session is running here.\n"
    who = claude_runs(home, vault.root, name=f"料金\x1b[2J {KEY}", status="waiting")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", who.session)
    vault.ok("case", "next", CASE, "表を直す")
    assert listed(vault, "session_id", "status", "branch", "cases") == [
        (who.session, "waiting", "main", [CASE])
    ]
    out = vault.ok("sessions").out
    assert out.startswith("claude 料金") and CASE in out and KEY not in out and "\x1b" not in out


def test_what_is_gone_spare_damaged_or_elsewhere_is_not_listed(vault, home):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    claude_runs(home, vault.root, gone.pid)
    claude_runs(home, home, os.getppid())
    (home / ".claude/sessions/1.json").write_text('{"pid": "x", "sessionId": []')
    for more in ({"spare": True}, {"parkedJobId": "a1"}, {"procStart": "1"}, {"sessionId": "../x"}):
        claude_runs(home, vault.root, **more)
        assert vault.json("sessions") == [] or (more == {"procStart": "1"} and sys.platform != "linux")


def test_a_codex_thread_runs_while_its_lock_is_held_whatever_the_daemon_does(vault, home):
    sessions = [Session(vault, "codex").start().run_in(os.getpid()) for _ in range(2)]
    with codex_runs(home, sessions[0].id, "甲"):
        with codex_runs(home, sessions[1].id, "乙"):
            sessions[1].tasuki("case", "next", CASE, "表を直す")
            assert listed(vault, "name", "cases") == [("乙", [CASE]), ("甲", [])]
        assert listed(vault, "name") == [("甲",)]
        assert vault.json("show", CASE)["flags"] == ["interrupted"]


def test_clear_is_no_interruption_and_the_new_session_holds_the_case(vault):
    first = Session(vault).start()
    first.tasuki("case", "next", CASE, "表を直す")
    first.send("SessionEnd", reason="clear")
    assert vault.json("show", CASE)["flags"] == []
    second = Session(vault).start("clear")
    assert listed(vault, "session_id", "cases") == [(second.id, [CASE])]
    second.crash()
    assert vault.json("show", CASE)["flags"] == ["interrupted"]


def test_a_move_to_the_background_is_followed(vault, home):
    agents = Agents(vault, home)
    old, new = agents.start(), agents.start()
    hooked = Session(vault, transcript=old.path)
    hooked.id = old.id
    hooked.start().tasuki("case", "next", CASE, "表を直す")
    append(old, type="continued-in", continuedInSessionId=new.id)
    claude_runs(home, vault.root, sessionId=new.id, kind="bg", jobId="a1b2c3d4")
    assert listed(vault, "session_id", "cases") == [(new.id, [CASE])]
    live = running_session(Caller("claude", old.id))
    assert attach_launch(live, to_copy=True).words == ["claude", "attach", "a1b2c3d4"]
    (home / f".claude/sessions/{os.getpid()}.json").unlink()
    assert resume_launch(visit_of(old), to_copy=True).words == ["claude", "--resume", new.id]


def test_a_session_whose_worktree_was_removed_resumes_where_it_was_moved(vault, home):
    session = Agents(vault, home).start(cwd=vault.root / ".claude/worktrees/gone")
    visit = visit_of(session)
    append(session, type="relocated", relocatedCwd=str(vault.root))
    session.path.parent.rename(home / ".claude/projects/main")
    assert resume_launch(visit, to_copy=True).folder == str(vault.root)


def test_a_source_is_shown_by_its_latest_name(vault, home):
    session = Agents(vault, home).start()
    for title in ("古い名前", "請求書の調査"):
        append(session, type="custom-title", customTitle=title)
    assert location_label(visit_of(session)).endswith(" 請求書の調査")


@pytest.mark.parametrize(
    ("words", "title", "shown"),
    [
        (["codex"], "fix login | shop", "a"),
        (["node", "/opt/codex.js"], "⠋ fix login | shop", "a"),
        (["codex"], "[ ! ] Action Required | fix login | shop", "a"),
        (["codex", "resume", "a"], "tax | shop", ""),
        (["codex", "resume", "c"], "tax | shop", "c"),
        (["codex", "resume", "a"], "shop", ""),
        (["codex"], "do not fix login | shop", ""),
        (["bash"], "fix login | shop", ""),
    ],
)
def test_a_codex_pane_is_confirmed_only_by_a_title_that_names_one_thread(words, title, shown):
    names = {"a": "fix login", "b": "tax", "c": "tax"}
    named = [(RunningSession("codex", f"thread-{key}"), name) for key, name in names.items()]
    process = PaneProcess("%1", title, 7, [f"thread-{word}" if word in names else word for word in words])
    assert codex.shown_by(process, named).removeprefix("thread-") == shown
    assert (codex.status_in(title) == "waiting") == title.startswith("[ ! ]")


@pytest.mark.parametrize(
    ("pid", "words", "title", "shown"),
    [
        (9, ["claude", "attach", "a"], "✳ first", "a"),
        (9, ["claude", "attach", "a"], "✳ second", ""),
        (7, ["claude"], "✳ first", "a"),
        (7, ["claude"], "1 awaiting input · claude agents", ""),
        (9, ["vim"], "✳ first", ""),
    ],
)
def test_a_background_session_is_in_a_pane_only_while_that_shows_it(pid, words, title, shown):
    names = {"a": "first", "b": "second"}
    named = [
        (RunningSession("claude", key, attach_words=("attach", key), viewers=(7,)), names[key])
        for key in names
    ]
    assert claude.shown_by(PaneProcess("%1", title, pid, words), named) == shown


def test_a_case_that_exists_only_in_a_worktree_is_listed_with_its_session(empty, home, monkeypatch):
    feature = worktree(repository(empty))
    who = claude_runs(home, feature.root)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", who.session)
    feature.ok("case", "start", "sso", "--next", "Wire the login", "-C", feature.root)
    assert listed(empty, "branch", "cases") == [("feature", ["20261116_sso"])]
