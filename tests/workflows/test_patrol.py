"""The client here is a shell script that notes how it was called."""

import os
import plistlib
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from samples import case, entry
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.ledger.holders import hold, holders, release
from tasuki.system.processes import birth_of
from workday import configure, install_tasuki, open_rows, script, travel

OLD = "2026-11-10 09:00"
STALLED = "20261101_停滞"
MANUAL = (Path(__file__).parents[2] / "docs/guides/scheduled-jobs.md").read_text()


@pytest.fixture
def client(empty, home):
    """Sets the client up, and returns a function that lists the cases that it was run for."""
    empty.write(empty.ledger, case("停滞", updated=OLD) + case("順調"))
    calls = home / "calls"
    calls.touch()

    def install(body="", settings="", name="claude"):
        notes = (
            f'echo "$TASUKI_PATROL" >> ~/calls; echo "$PWD $*" > ~/words; cat > ~/prompt; env > ~/env\n{body}'
        )
        script(home / "bin" / name, notes)
        configure(home, f'[patrol]\nallow = ["{empty.root}"]\nclient = "{name}"\n{settings}')
        return lambda: calls.read_text().split()

    return install


def outcomes(folder, *options):
    return [visit["outcome"] for visit in folder.run("patrol", *options, "--json").json]


def is_gone(pid):
    deadline = time.monotonic() + 10
    while birth_of(pid) not in (None, "exited") and time.monotonic() < deadline:
        time.sleep(0.01)
    return birth_of(pid) in (None, "exited")


def test_nothing_runs_without_run_and_the_users_leave(empty, home, client):
    calls = client()
    assert [visit["id"] for visit in empty.json("patrol")] == [STALLED]
    assert "claude -p" in empty.ok("patrol", "--run", "--dry-run").err
    configure(home, f'[patrol]\nallow = ["{empty.root.parent}"]')
    result = empty.run("patrol", "--run")
    assert result.code == 1 and "allow" in result.err
    assert calls() == []


@pytest.mark.parametrize(
    ("name", "words"),
    [("claude", r"-p -m x --allowedTools=.* --output-format=json"), ("codex", "exec -m x -")],
)
def test_a_run_gets_the_five_steps(empty, home, client, monkeypatch, name, words):
    monkeypatch.setenv("CLAUDE_CODE_CHILD_SESSION", "1")
    client("echo said", 'arguments = "-m x"', name)
    [visit] = empty.json("patrol", "--run")
    assert re.fullmatch(f"{re.escape(str(empty.root))} {words}\n", (home / "words").read_text())
    prompt = (home / "prompt").read_text()
    assert re.findall(r"^(\d)\. ", prompt, re.MULTILINE) == list("12345")
    assert "At any human gate" in prompt and "holds this case" not in prompt
    assert "CLAUDE_CODE" not in (home / "env").read_text()
    log = Path(visit["log"])
    assert STALLED in log.name and log.read_text() == "said\n" and not log.stat().st_mode & 0o077
    assert holders(empty.workspace()) == {}


@pytest.mark.parametrize(
    "words",
    [
        "--dangerously-skip-permissions", "--permission-mode bypassPermissions", "--yolo",
        "--sandbox=danger-full-access", "--dangerously-bypass-approvals-and-sandbox",
    ],
)  # fmt: skip
@pytest.mark.parametrize("place", ['arguments = "{}"', '[clients]\nclaude = "claude {}"'])
def test_never_a_flag_that_skips_permissions(empty, client, place, words):
    calls = client(settings=place.format(words))
    assert "skips permissions" in empty.run("patrol", "--run").err
    assert calls() == []


def test_never_a_case_at_a_gate_even_one_reached_meanwhile(empty, home, client):
    install_tasuki(home / "bin")
    calls = client(
        "tasuki case gate 後続 approval 確認; tasuki case gate 停滞 send 確認; tasuki case pass 停滞 --next x"
    )
    waiting = case("待ち", "人間ゲート待ち", "承認待ち（金額）", OLD)
    half_written = case("半端", gate="送信待ち（メール）", updated=OLD)
    empty.write(empty.ledger, waiting + half_written + case("停滞", updated=OLD) + case("後続", updated=OLD))
    assert outcomes(empty, "--run") == ["at_gate", "failed", "moved_on"]
    assert calls() == [STALLED]
    assert empty.json("show", "停滞")["state"] == "waiting"


def test_never_a_case_that_a_live_session_holds(empty, client):
    calls, workspace = client(), empty.workspace()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as session:
        hold(workspace, STALLED, "claude", "abc", session.pid)
        assert outcomes(empty, "--run") == ["held"] and calls() == []
    assert "is gone: claude abc" in empty.ok("resume", "停滞").out
    assert outcomes(empty, "--run") == ["no_progress"]


def test_a_holder_without_a_process_has_a_lease(empty, client, monkeypatch):
    workspace = empty.workspace()
    hold(workspace, STALLED, "codex", "abc")
    assert hold(workspace, STALLED, "claude", "def", alone=True).session == "abc"
    assert outcomes(empty) == ["held"]
    travel(monkeypatch, "2026-11-16T22:01")
    assert outcomes(empty) == ["ready"]
    release(workspace, "abc")
    assert holders(workspace) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_another_run_is_left_alone_and_a_stopped_one_takes_its_client_along(empty, home, client, number):
    os.mkfifo(home / "ready")
    calls = client("echo $$ > ~/ready; exec sleep 30")
    with subprocess.Popen([sys.executable, "-m", "tasuki", "patrol", "--run"]) as first:
        pid = int((home / "ready").read_text())
        assert outcomes(empty, "--run") == ["held"]
        first.send_signal(number)
    if number == signal.SIGKILL:
        assert outcomes(empty, "--run") == ["held"]
        os.kill(pid, signal.SIGKILL)
    assert is_gone(pid) and calls() == [STALLED]
    assert outcomes(empty) == ["ready"]


def test_the_time_limit_ends_the_clients_children_too(empty, home, client):
    client("sleep 30 & echo $! > ~/child; wait", "minutes = 0.015")
    assert outcomes(empty, "--run") == ["timed_out"]
    assert is_gone(int((home / "child").read_text()))


def test_it_gives_up_after_three_runs_without_progress(empty, home, client, monkeypatch):
    (home / "restamped").write_text(case("停滞", updated="2026-11-11 09:00"))
    calls = client("cat ~/restamped > 06-todo/ledger.md")
    assert [outcomes(empty, "--run")[0] for _ in range(4)] == ["no_progress"] * 3 + ["given_up"]
    assert len(calls()) == 3
    empty.ok("case", "next", "停滞", "別の手")
    travel(monkeypatch, "2026-11-19T10:00")
    assert outcomes(empty, "--run") == ["progressed"]


def test_a_patrol_dead_for_fifteen_days_is_noticed(empty, monkeypatch):
    empty.write("tasuki.toml", '[jobs]\npatrol = "1d"')
    travel(monkeypatch, "2026-07-13T08:00")
    assert open_rows(empty) == [("silent_job", "patrol: never ran")]
    empty.ok("patrol")
    travel(monkeypatch, "2026-07-14T08:30")
    assert silent_jobs(empty.workspace()) == []
    travel(monkeypatch, "2026-07-28T08:00")
    assert list(map(str, silent_jobs(empty.workspace()))) == ["patrol: silent for 15 days"]
    empty.ok("beat", "patrol", "--dry-run")
    assert open_rows(empty) == [("silent_job", "patrol: silent for 15 days")]
    empty.ok("beat", "patrol")
    assert open_rows(empty) == [] and list(empty.files()) == ["tasuki.toml"]


def test_a_failed_run_or_a_preview_is_no_heartbeat(empty, client):
    empty.write("tasuki.toml", '[jobs]\npatrol = "1d"\ncompact = "monthly"')
    client("exit 3")
    assert empty.run("patrol", "--run").code == 1
    empty.ok("compact")
    empty.ok("compact", "--auto", "--dry-run")
    assert len(silent_jobs(empty.workspace())) == 2
    assert "[jobs]" in empty.ok("beat", "patorl").err


def scheduled_commands(scheduler):
    if scheduler == "launchd":
        plists = re.findall(r"```xml\n(.*?)```", MANUAL, re.DOTALL)
        return [plistlib.loads(text.encode())["ProgramArguments"] for text in plists]
    lines = re.search(r"```cron\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()
    assert [line.split()[2:5] for line in lines] == [["1", "*", "*"], ["*", "*", "*"]]
    return [["/bin/sh", "-c", line.split(maxsplit=5)[5]] for line in lines]


@pytest.mark.parametrize("scheduler", ["cron", "launchd"])
def test_the_manuals_schedules_work(empty, home, client, scheduler):
    calls = client()
    install_tasuki(home / ".local/bin")
    (home / "vault").symlink_to(empty.root)
    empty.write("tasuki.toml", '[jobs]\npatrol = "1d"\ncompact = "monthly"')
    empty.write(empty.memory, "".join(entry(f"済{n}", tail=" [完了 2026-11-15]") for n in range(21)))
    bare = {name: os.environ[name] for name in ("HOME", "PATH", "TZ", "TASUKI_NOW")}
    for command in scheduled_commands(scheduler):
        subprocess.run(command, cwd=home, env=bare, check=True, capture_output=True)
    assert calls() == [STALLED] and "memory/working-memory-archive-2026-11.md" in empty.files()
    assert silent_jobs(empty.workspace()) == []


def test_claude_is_allowed_the_commands_that_the_prompt_orders_and_no_other_program(empty, home, client):
    client()
    empty.ok("patrol", "--run")
    allowed = re.search("--allowedTools=(.*) --output", (home / "words").read_text())[1].split(",")
    ordered = set(re.findall(r"`(tasuki \w+)", (home / "prompt").read_text()))
    assert ordered and {f"Bash({command}:*)" for command in ordered} <= set(allowed)
    assert all(re.fullmatch(r"mcp__tasuki|Bash\(tasuki [\w ]+:\*\)", rule) for rule in allowed)
    assert not re.search("connect|patrol|undo", str(allowed))


RESULT = (
    '{"type": "result", "permission_denials": [{"tool_name": "Bash", "tool_input": {"command": "make"}}]}'
)


@pytest.mark.parametrize(
    ("name", "printed", "denied"),
    [
        ("claude", f"a warning\n{RESULT}", ["Bash make"]),
        ("claude", f'[{{"type": "system"}}, {RESULT}]', ["Bash make"]),
        ("claude", '{"type": "result", "permission_denials": []}', []),
        ("codex", "tasuki: .tasuki: the file is read-only", ["tasuki: .tasuki: the file is read-only"]),
        ("codex", "tasuki: a.md: フォルダが読み取り専用です", ["tasuki: a.md: フォルダが読み取り専用です"]),
        ("codex", "tasuki: a.md: no such file", []),
        ("codex", "The review said: patch rejected", []),
    ],
)
def test_a_run_that_was_denied_has_failed(empty, client, name, printed, denied):
    client(f"cat <<'END'\n{printed}\nEND", name=name)
    result = empty.run("patrol", "--run", "--json")
    assert (result.code, result.json[0]["denied"]) == (len(denied), denied)
    assert result.json[0]["outcome"] == ("failed" if denied else "no_progress")
    assert all(call in empty.run("patrol", "--run").out for call in denied)
