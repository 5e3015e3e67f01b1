import os
import sys

import pytest

from driver import desk
from samples import entry
from tasuki.base import clock
from tasuki.demo.stage import staged
from tasuki.demo.transcripts import ClaudeSession, write_session
from terminal import Terminal

HOSTILE = "[/x] [@click=app.quit]a[/] \x1b]2;owned\x07 ghp_" + "a1" * 18


@pytest.fixture
def session(empty, home):
    """A long session that adds 認証 in its middle."""
    empty.write(empty.memory, entry("認証") + entry("手書き"))
    session = ClaudeSession(home / ".claude", empty.root, clock.now())
    for number in range(300):
        if number == 150:
            session.prompt(f"ログインを直して {HOSTILE}")
            session.shell("cat auth.log", "トークンの期限切れ")
            session.edit(empty.memory, "", entry("認証"))
        session.prompt(f"依頼{number}番")
        session.reply(f"返事{number}番")
    return session


def fake(home, name, script):
    (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (home / "bin" / name).chmod(0o755)


async def test_the_detail_names_the_source_and_o_opens_at_the_edit(empty, session):
    before = session.path.read_bytes()
    async with desk(empty.workspace(), (60, 30)) as ui:
        await ui.until("Source claude 11-16")
        await ui.press("o")
        await ui.until("Written here")
        assert (
            "memory/working-memory.md" in ui.cursor
            and ui.shows("+ - 背景: 認証の背景")
            and ui.shows("verified")
        )
        assert (
            ui.shows("ログインを直して [/x] [@click=app.quit]a[/]")
            and ui.shows("[masked]")
            and "\x1b" not in ui.text
        )
        assert ui.shows("$ cat auth.log") and not ui.shows("期限切れ")
        await ui.press("k", "enter")
        assert ui.shows("トークンの期限切れ")
        await ui.press("escape")
        assert ui.shows("2 open")
    assert session.path.read_bytes() == before


async def test_the_detail_names_the_source_of_a_task_in_a_discovered_file(empty, home):
    text = "- [ ] ログインを直す\n"
    ClaudeSession(home / ".claude", empty.root, clock.now()).edit(empty.write("TODO.md", text), "", text)
    async with desk(empty.workspace(), (60, 30)) as ui:
        await ui.press("right", "j")
        await ui.until("Source claude 11-16")


async def test_it_pages_through_the_whole_session_and_searches_round_it(empty, session):
    async with desk(empty.workspace()) as ui:
        await ui.press("o")
        await ui.until("Written here")
        await ui.press(*["pagedown"] * 45)
        assert ui.shows("返事299番")
        await ui.press("home", *"j" * 100)
        assert ui.shows("依頼50番") and "You" in ui.cursor
        await ui.press("/", *"返事７番", "enter")
        await ui.until("返事7番")
        await ui.press("/", *"とーくん", "enter")
        await ui.until("トークンの期限切れ")
        await ui.press("/", *"どこにもない", "enter")
        await ui.until("No match.")
        await ui.press("o")
        assert ui.shows("Written here")


async def test_the_excerpt_is_kept_unasked_and_shown_once_the_transcript_is_gone(empty, session):
    async with desk(empty.workspace()) as ui:
        await ui.until("Source claude")
    session.path.unlink()
    async with desk(empty.workspace()) as ui:
        await ui.press("o")
        await ui.until("no longer on this computer")
        assert ui.shows("ログインを直して") and not ui.shows("a1a1")
        await ui.press("r")
        assert ui.shows("Cannot resume")


async def test_an_entry_that_nobody_is_known_to_have_written(empty, session):
    async with desk(empty.workspace()) as ui:
        await ui.press("j", "o")
        await ui.until("No transcript shows who added this entry.")
        await ui.press("j", "enter", "r", "n", "end", "escape")
        assert "手書き" in ui.cursor


async def test_a_new_entry_gets_its_source_though_the_transcript_comes_later(empty, session, home):
    async with desk(empty.workspace()) as ui:
        await ui.until("Source claude")
        empty.write(empty.memory, entry("追加") + empty.read(empty.memory))
        await ui.until("new 追加")
        await ui.press("k")
        await ui.until(lambda: ui.app.sources.sources.known(ui.app.desk.entry))
        write_session(
            "codex", home / ".codex", empty.root, empty.memory, entry("追加"), "残して", clock.now()
        )
        await ui.until("Source codex")


async def test_later_sessions_can_be_opened(empty, session, home):
    later = ClaudeSession(home / ".claude", empty.root, clock.now().replace(hour=20))
    later.prompt("続きを頼む")
    later.edit(empty.memory, entry("認証"), entry("認証", action="再発行する"))
    empty.write(empty.memory, entry("認証", action="再発行する"))
    async with desk(empty.workspace()) as ui:
        await ui.press("o")
        await ui.until("l later")
        await ui.press("l", "enter")
        assert ui.shows("changed it later") and ui.shows("続きを頼む")


async def test_resume_in_tmux_copy_and_a_missing_client(empty, session, home, monkeypatch):
    async with desk(empty.workspace()) as ui:
        await ui.press("o")
        await ui.until("Written here")
        await ui.press("r")
        assert ui.shows("claude is not installed")
        await ui.press("y")
        assert ui.app.clipboard == f"cd {empty.root} && claude --resume {session.id}"
        fake(home, "claude", "exit 9")
        fake(home, "tmux", f'echo "$PWD $@" > {home}/tmux')
        monkeypatch.setenv("TMUX", "fake")
        await ui.press("r")
        assert ui.shows("Opened it in tmux.")
    called = (home / "tmux").read_text()
    assert called.startswith(f"{empty.root} -u new-window") and called.endswith(
        f"claude --resume {session.id}\n"
    )


def test_outside_tmux_the_client_gets_the_terminal_and_the_app_comes_back(empty, session, home, monkeypatch):
    fake(home, "claude", 'echo "in $PWD with $@ child=$CLAUDE_CODE_CHILD_SESSION."; read line; exit 3')
    monkeypatch.setenv("CLAUDE_CODE_CHILD_SESSION", "1")
    with Terminal([sys.executable, "-m", "tasuki"], (200, 30)) as terminal:
        terminal.until("2 open")
        terminal.send("o")
        terminal.until("Written here")
        terminal.send("r")
        terminal.until(lambda: f"in {empty.root} with --resume {session.id} child=.".encode() in terminal.raw)
        terminal.send("\n")
        terminal.until("claude ended with exit code 3.")
        terminal.send("qd")
        terminal.until("Done: 認証")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_everything_in_the_demo_has_a_source(empty, monkeypatch, language):
    monkeypatch.setenv("TASUKI_LANG", language)
    with staged() as workspace:
        rows = empty.json("-C", workspace.root, "list") + empty.json("case", "list")
        assert {empty.json("source", row["id"])["confidence"] for row in rows} == {"verified"}
        os.chdir(empty.root)
