"""The desk beside stand-ins for a client, in a tmux server of the test's own."""

import sys

import pytest

from client_records import claude_runs
from driver import desk
from hooked import CASE, KEY
from samples import entry
from tasuki.base.text import UNSAFE
from tasuki.system.launcher import Launch, open_in_pane
from tasuki.workflows.handoff.requests import REQUESTS, put_in_input, receivers, request_text
from tmux_server import TMUX, TmuxServer, eventually

# Keeps what it is sent, with the terminal set up as a client's screen has it.
CLIENT = """
import os, sys, tty
if sys.argv[2] != "headless":
    tty.setraw(0)
    os.write(1, b"\\x1b[?2004h")
with open(sys.argv[1], "ab", buffering=0) as got:
    os.write(1, b"ready %d." % os.getpid())
    while got.write(os.read(0, 4096)):
        pass
"""


@pytest.fixture
def server(vault, home, monkeypatch):
    if not TMUX:
        pytest.skip("tmux is not installed")
    server = TmuxServer(home, vault.root, {})
    monkeypatch.setenv("TMUX", f"{server.socket},0,0")
    yield server
    server.stop()


def start(server, home, name, mode="screen", **record):
    """Returns the pane, and the file that holds what was typed into it."""
    command = [sys.executable, "-c", CLIENT, home / name, mode]
    screen = server.open(*command)
    screen.until("ready")
    claude_runs(home, server.folder, int(screen.text.split()[1][:-1]), name=name, **record)
    return screen, home / name


async def test_the_desk_shows_who_runs_on_what_and_goes_to_its_pane(vault, home, server, monkeypatch):
    first, _ = start(server, home, "料金の作業", sessionId="a" * 8)
    start(server, home, "ほかの長い名前の調べもの")
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CODE_SESSION_ID", "a" * 8)
        vault.ok("case", "next", CASE, "表を直す")
    async with desk(vault.workspace()) as ui:
        await ui.until(
            lambda: ui.lines[1].startswith(" S claude 料金の作業 › ") and ui.lines[1].endswith("+1")
        )
        await ui.press("S")
        assert ui.shows("claude ほかの長い名前の調べもの idle vault pane 0:2.0")
        await ui.press("enter")
        assert server.front.pane == first.pane


async def test_a_request_reaches_the_chosen_pane_as_one_unsent_paste(vault, home, server):
    (_, first), (_, second) = start(server, home, "a"), start(server, home, "b")
    async with desk(vault.workspace()) as ui:
        await ui.press("space", "space", ">", "down", "enter", "j", "enter")
        assert ui.shows("Put into the input of claude b")
    eventually(lambda: second.read_bytes().endswith(b"\x1b[201~"))
    text = second.read_text().removeprefix("\x1b[200~").removesuffix("\x1b[201~")
    assert text.isprintable() and "and do it" in text and text.count(f"{vault.memory}:") == 2
    assert (first.read_bytes(), server.run("list-buffers")) == (b"", "")


async def test_it_is_copied_when_no_pane_can_take_it(vault, home, server):
    _, asking = start(server, home, "asking", status="waiting")
    _, headless = start(server, home, "headless", "headless")
    claude_runs(home, vault.root, tmux=f"0:@1.{server.panes[0]}")
    async with desk(vault.workspace()) as ui:
        await ui.press(">", "enter")
        assert ui.shows("so it was copied") and "whether it is already done" in ui.app.clipboard
    assert asking.read_bytes() == headless.read_bytes() == b""


def test_a_pane_is_confirmed_again_just_before_the_paste(vault, home, server):
    screen, got = start(server, home, "a")
    (session,) = receivers(vault.workspace())
    claude_runs(home, vault.root, session.live.pid)  # The person has resumed another session there.
    assert not put_in_input(session.live, "text")
    screen.press("x")
    assert eventually(got.read_bytes) == b"x"


def test_a_client_that_runs_behind_a_shell_is_not_in_its_pane(vault, home, server):
    screen = server.open("sh", "-c", 'set -m; sleep 20 & echo "ready $!"; read line; kill $!')
    screen.until("ready")
    claude_runs(home, vault.root, int(screen.text.split()[1]))
    assert [row["pane"] for row in vault.json("sessions")] == [None]
    screen.press("Enter")


@pytest.mark.parametrize(("width", "windows"), [(44, 1), (160, 0)])
def test_a_client_opens_beside_the_desk_or_in_a_window_if_there_is_no_room(
    server, monkeypatch, width, windows
):
    monkeypatch.setenv("TMUX_PANE", server.panes[0])
    server.run("resize-window", "-x", width)
    assert open_in_pane(Launch(["sleep", "60"])) is None
    assert (len(server.panes), server.run("list-windows").count("\n")) == (2, windows)


@pytest.mark.parametrize("kind", REQUESTS)
def test_a_request_is_one_harmless_line(empty, kind):
    empty.write(empty.memory, entry(f"鍵 {KEY} を\x1b[201~\x03消す\t@.env\u2028", action="本文"))
    text = request_text(kind, empty.workspace().read(empty.memory).entries)
    assert (
        "消す" in text and not UNSAFE().search(text) and not {"\n", "\t", "@"} & set(text) and KEY not in text
    )


async def test_an_empty_list_offers_no_choice(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("S")
        assert ui.shows("No session is running here") and not ui.shows("enter choose")
