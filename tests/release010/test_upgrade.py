"""Release 0.1.0, taken from git, does a day's work. Today's tasuki must find all of it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import TOOLS
from hooked import BATON, CASE, Session, committed
from samples import MEMORY
from terminal import Terminal
from transcripts import ENTRY, TITLE, Agents

RELEASE = "5fcad4b"
TASUKI = [sys.executable, "-m", "tasuki"]
QUESTIONS = (
    "list --all",
    "case list",
    f"source {TITLE}",
    "source 送料の見直し",
    "search 証明書",
    "lessons audit",
    "baton list",
    "stash list",
    "concept list",
    "review",
)

WORDED = ("note", "reason", "fixes")
"""Keys that hold messages and the keys on offer, which may change from release to release."""


@pytest.fixture
def release(tmp_path):
    command = [TOOLS["git"], "archive", RELEASE, "tui", "themes"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout lacks the release's commit")
    (tmp_path / "release.tar").write_bytes(archive.stdout)
    shutil.unpack_archive(tmp_path / "release.tar", tmp_path / "release", filter="data")
    return tmp_path / "release/tui"


def ask(vault):
    return {question: vault.spawn(*question.split(), "--json").json for question in QUESTIONS}


def work_for_a_day(vault, home):
    """Returns the files as they were before each of the last two changes."""

    def run(*arguments, **options):
        result = vault.spawn(*arguments, **options)
        assert result.code == 0, result.err
        return result

    vault.write("tasuki.toml", '[jobs]\nbackup = "1d"\nreport = "1d"\n')
    for program in ("claude", "codex", "git"):
        run("connect", program, "--yes")
    writer = Agents(vault, home).start()
    vault.write(vault.memory, MEMORY + "\n" + ENTRY)
    writer.edit(vault.memory, MEMORY, MEMORY + "\n" + ENTRY)
    assert run("source", TITLE, "--json").json["confidence"] == "verified"
    shutil.rmtree(home / ".claude/projects")

    session = Session(vault)
    as_agent = {"env": os.environ | {"CLAUDE_CODE_SESSION_ID": session.id}}
    session.spawn("SessionStart", source="startup")
    run("add", "送料の見直し", "--background", "赤字", "--next", "表を作る", **as_agent)
    run("case", "next", CASE, "3列目を書く", **as_agent)
    run("baton", "save", *BATON, **as_agent)
    run("stash", "put", "plan", "比較の観点", **as_agent)
    run("concept", "propose", "本番は二人で触る")
    run("lessons", "add", "先に確認", "--trigger", "消す前", "--wire", "before-command", "--match", "rm -rf")
    assert "先に確認" in about_to_delete(session).err
    run("beat", "backup")
    rows = run("review", "--json").json["rows"]
    run("review", "--ack", next(row["key"] for row in rows if row["kind"] == "gate"))

    before = [vault.files()]
    run("done", "旧証明書")
    before.append(vault.files())
    run("compact")
    with Terminal(TASUKI) as desk:
        desk.until("1 gate")
        desk.send("q")
        desk.until(lambda: desk.process.poll() is not None)
    return session, before


def about_to_delete(session):
    return session.spawn("PreToolUse", tool_name="Bash", tool_input={"command": "rm -rf build"})


def cut_to(now, then):
    """`now` without the keys that `then` lacks, and with its wording."""
    if isinstance(then, dict):
        return {key: then[key] if key in WORDED else cut_to(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [cut_to(*pair) for pair in zip(now, then, strict=True)]
    return now


def hook_commands(vault):
    groups = json.loads(vault.read(".claude/settings.json"))["hooks"]
    return {event: [hook["command"] for one in groups[event] for hook in one["hooks"]] for event in groups}


def test_all_that_the_release_wrote_opens_whole(vault, home, release, monkeypatch):
    committed(vault)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(release))
        assert vault.spawn("--version").out == "tasuki 0.1.0\n"
        session, before = work_for_a_day(vault, home)
        then = ask(vault)
    assert any(row["acknowledged"] for row in then["review"]["rows"])
    assert then[f"source {TITLE}"]["excerpt"] and then["source 送料の見直し"]["session_id"] == session.id
    written = vault.files()
    vault.write(vault.memory, vault.read(vault.memory).replace("表を作る", "表を直す"))
    assert [(row["change"], row["title"]) for row in vault.json("changes")] == [("edited", "送料の見直し")]
    vault.write(vault.memory, written["memory/working-memory.md"])

    assert cut_to(ask(vault), then) == then
    assert vault.files() == written

    assert about_to_delete(session).err == ""  # The session has had this lesson.
    (command,) = hook_commands(vault)["SessionStart"]
    payload = json.dumps(Session(vault).payload("SessionStart", source="startup"))
    brief = subprocess.run(["sh", "-c", command], input=payload, capture_output=True, text=True).stdout
    assert "比較表を公開する" in json.dumps(json.loads(brief), ensure_ascii=False)

    for files in reversed(before):
        vault.ok("undo")
        assert vault.files() == files

    vault.ok("connect", "claude", "--yes")
    assert {len(commands) for commands in hook_commands(vault).values()} == {1}
    assert hook_commands(vault)["SessionStart"] != [command]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_what_the_release_connected_is_removed_whole(empty, release, monkeypatch, language):
    monkeypatch.setenv("TASUKI_LANG", language)
    empty.spawn("connect", "claude", "--yes", env=os.environ | {"PYTHONPATH": str(release)})
    assert ".claude/skills/wrap-up/SKILL.md" in empty.files()
    empty.ok("connect", "claude", "--remove", "--yes")
    assert empty.files() == {}
