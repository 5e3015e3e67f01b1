"""Resuming, with a stand-in for the client."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tasuki.base.errors import Refusal
from tasuki.clients.transcript import Transcript
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.live.resume import resume_launch
from tasuki.system.launcher import open_in_pane, run_in_terminal, shell_line
from tasuki.system.tmux import inside_tmux

TMUX = shutil.which("tmux")
ID = "0f0f0f0f-1111-4222-8333-444444444444"


@pytest.fixture
def visit(home, monkeypatch):
    folder = home / "作業 #{pane_id} $HOME 'x';"
    folder.mkdir()
    (home / "log.jsonl").touch()
    report = "json.dumps([sys.argv[1:], os.getcwd(), dict(os.environ)])"
    for name in ("claude", "codex"):
        script = (
            f"#!{sys.executable}\nimport json, os, sys\nopen({str(home / 'ran')!r}, 'w').write({report})\n"
        )
        (home / "bin" / name).write_text(script)
        (home / "bin" / name).chmod(0o755)
    monkeypatch.setenv("CLAUDE_CODE_CHILD_SESSION", "1")
    return TranscriptLocation(
        Transcript(str(home / "log.jsonl"), "claude", ID, "", str(folder.resolve()), "")
    )


def altered(visit, **changes):
    return TranscriptLocation(visit.transcript._replace(**changes))


def check_run(home, visit, arguments):
    given, folder, environment = json.loads((home / "ran").read_text())
    assert (given, folder) == (arguments, visit.transcript.cwd)
    assert "CLAUDE_CODE_CHILD_SESSION" not in environment
    return environment


@pytest.mark.parametrize(("client", "word"), [("claude", "--resume"), ("codex", "resume")])
def test_in_the_terminal(home, visit, client, word):
    assert run_in_terminal(resume_launch(altered(visit, client=client))) is None
    check_run(home, visit, [word, ID])


def test_as_a_line_to_paste(home, visit):
    subprocess.run(["sh", "-c", shell_line(resume_launch(visit, to_copy=True))], check=True)
    check_run(home, visit, ["--resume", ID])
    with pytest.raises(Refusal, match="unsafe"):
        shell_line(resume_launch(visit)._replace(folder="/a\x1b[201~"))


@pytest.mark.skipif(not TMUX, reason="tmux is not installed")
def test_in_a_pane_of_a_server_that_holds_the_variable(home, visit, monkeypatch):
    (home / "bin/tmux").symlink_to(TMUX)
    os.mkfifo(home / "ran")  # Reading it waits for the pane.
    socket = str(home / "s")
    subprocess.run(["tmux", "-S", socket, "-f", os.devnull, "new-session", "-d", "sleep", "60"], check=True)
    try:
        monkeypatch.delenv("CLAUDE_CODE_CHILD_SESSION")
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "config"))
        monkeypatch.setenv("TMUX", f"{socket},0,0")
        assert inside_tmux()
        assert open_in_pane(resume_launch(visit, ["claude", "a b;", "$HOME"])) is None
        printed = subprocess.run(["cat", home / "ran"], capture_output=True, timeout=30).stdout
    finally:
        subprocess.run(["tmux", "-S", socket, "kill-server"], check=True)
    (home / "ran").unlink()
    (home / "ran").write_bytes(printed)
    environment = check_run(home, visit, ["a b;", "$HOME", "--resume", ID])
    assert environment["CLAUDE_CONFIG_DIR"] == str(home / "config")
    assert open_in_pane(resume_launch(visit)).key == "live.tmux"


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"session_id": "--help"}, "bad_id"),
        ({"session_id": f"{ID}\n"}, "bad_id"),
        ({"cwd": "/no/such/folder"}, "no_folder"),
        ({"cwd": "."}, "no_folder"),
        ({"path": ""}, "cannot_resume"),
    ],
)
def test_refusals(visit, changes, key):
    with pytest.raises(Refusal) as refused:
        resume_launch(altered(visit, **changes))
    assert refused.value.key == f"source.{key}"


def test_an_archived_session_says_how_to_get_it_back(home, visit):
    (home / "archived_sessions").mkdir()
    path = Path(visit.transcript.path).rename(home / "archived_sessions/rollout.jsonl")
    with pytest.raises(Refusal, match=f"codex unarchive {ID}"):
        resume_launch(altered(visit, client="codex", path=str(path)))


def test_a_client_that_is_missing_or_fails(visit):
    with pytest.raises(Refusal, match="absent is not installed"):
        resume_launch(visit, ["absent"])
    assert "exit code 3" in str(run_in_terminal(resume_launch(visit, ["sh", "-c", "exit 3"])))
