import os
import shutil
import subprocess
from contextlib import nullcontext

import pytest

from driver import desk
from hooked import BATON, KEY, Session, committed
from transcripts import Agents
from workday import script

TMUX = shutil.which("tmux")


async def test_view_3_shows_batons_stashes_versions_and_copies_a_prompt(vault):
    vault.ok("stash", "put", "attempts", "横スクロールは不評")
    vault.ok("baton", "save", *BATON, "--next", "最初の案を試す")
    vault.ok("baton", "save", *BATON, "--stash", "attempts")
    vault.write("HANDOFF.md", f"# 金曜の引き継ぎ\n\n[red]{KEY}\n")
    async with desk(vault.workspace()) as ui:
        await ui.press("3")
        await ui.until("3列目を書く")
        assert ui.cursor.split()[1:3] == ["next", "比較表を公開する"]
        await ui.press("y")
        assert "Next action: 3列目を書く" in ui.app.clipboard
        assert "tasuki stash get" in ui.app.clipboard
        await ui.press("v")
        assert ui.shows("最初の案を試す")
        await ui.press("j")
        assert ui.shows("横スクロールは不評")
        await ui.press("j", "enter")
        assert ui.shows("[red][masked]")
        await ui.press("y")
        assert "[masked]" in ui.app.clipboard
        await ui.press("escape")
        vault.ok("baton", "save", *BATON, "--goal", "届いたばかり", "--topic", "new")
        await ui.until("届いたばかり")
        assert "金曜の引き継ぎ" in ui.cursor


async def test_o_opens_the_session_that_saved_a_baton(vault, home, monkeypatch):
    session = Agents(vault, home).start(prompt="ここまでを引き継いで")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", session.id)
    vault.ok("baton", "save", *BATON)
    async with desk(vault.workspace()) as ui:
        await ui.press("3")
        await ui.until("3列目を書く")
        await ui.press("o")
        await ui.until("ここまでを引き継いで")


async def test_an_empty_view_says_how_to_get_a_baton(empty):
    async with desk(empty.workspace(), (30, 12)) as ui:
        await ui.press("b")
        await ui.until("the hooks stay silent")
        await ui.press("escape", "3")
        await ui.until("tasuki baton save")
        await ui.press("y")
        assert ui.text.count("No handoff yet.") == 2


async def test_b_shows_exactly_what_the_hook_gives(vault):
    vault.ok("baton", "save", *BATON)
    vault.ok("lessons", "add", "まず台帳", "--trigger", "開始時", "--wire", "session-start")
    async with desk(vault.workspace("memory/working-memory.md"), (44, 70)) as ui:
        await ui.press("b")
        await ui.until("No client gets it yet")
        given = Session(vault).start().brief
        assert "まず台帳" in given
        assert ui.shows(given)
        await ui.press("y")
        assert ui.app.clipboard == given


@pytest.fixture
def tmux(home, monkeypatch, tmp_path_factory):
    if not TMUX:
        pytest.skip("tmux is not installed")
    socket = tmp_path_factory.mktemp("t") / "s"
    (home / "bin/tmux").symlink_to(TMUX)

    def run(*words):
        return subprocess.check_output(["tmux", "-S", socket, "-f", os.devnull, *words], text=True).strip()

    run("new-session", "-d", "sleep", "60")
    monkeypatch.setenv("TMUX", f"{socket},1,0")
    yield run
    run("kill-server")


async def test_a_running_session_shows_on_its_row_and_is_jumped_to(vault, tmux, monkeypatch):
    pane, pid = tmux("new-window", "-d", "-P", "-F", "#{pane_id} #{pane_pid}", "sleep", "60").split()
    session = Session(vault).start().run_in(int(pid))
    session.tasuki("resume", "料金")
    async with desk(vault.workspace()) as ui:
        await ui.press("tab")
        await ui.press(*["j"] * ("料金" not in ui.cursor))
        assert ui.cursor.split()[1:3] == ["running", "料金ページ改訂"]
        await ui.press("r", "s")
        assert tmux("display-message", "-p", "#{pane_id}") == pane, ui.text
        assert len(tmux("list-panes", "-a").splitlines()) == 2

        monkeypatch.delenv("TMUX")
        await ui.press("s")
        assert ui.shows("still running")
        session.crash()
        await ui.press("escape")
        assert ui.cursor.startswith("▸ stale")


async def test_one_key_in_the_review_resumes_a_session_to_wrap_up(vault, home, monkeypatch):
    vault.write(home / "bin/claude", "#!/bin/sh\n").chmod(0o755)
    session = Session(committed(vault), transcript=vault.write(home / "session.jsonl", "")).start()
    session.write("price.py", "")
    session.end()
    launches = []

    async def hand_over(launch):
        launches.append(launch.words)

    async with desk(vault.workspace()) as ui:
        monkeypatch.setattr(ui.app, "hand_over", hand_over)
        await ui.press("w")
        await ui.until(session.id[:8])
        for _ in range(10):
            await ui.press(*["j"] * (session.id[:8] not in ui.cursor))
        await ui.press("r")
    ((_, option, resumed, prompt),) = launches
    assert (option, resumed) == ("--resume", session.id)
    assert "uncommitted: price.py" in prompt


async def test_e_opens_the_version_that_is_shown(vault, home, monkeypatch):
    vault.ok("baton", "save", *BATON, "--next", "最初の案を試す")
    vault.ok("baton", "save", *BATON)
    pen = script(home / "bin/pen", f'for last; do :; done; cat "$last" > {home}/opened')
    monkeypatch.setenv("EDITOR", str(pen))
    async with desk(vault.workspace()) as ui:
        monkeypatch.setattr(ui.app, "suspend", nullcontext)
        await ui.press("3")
        await ui.until("3列目を書く")
        await ui.press("v", "e")
    assert "最初の案を試す" in (home / "opened").read_text()
