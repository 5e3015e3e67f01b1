import os
import signal
import sys

import pytest

from samples import MEMORY, entry
from tasuki.workflows.changes.baseline import index_path
from terminal import Terminal

TASUKI = [sys.executable, "-m", "tasuki"]


def test_a_session_from_start_to_quit(vault, home, monkeypatch):
    editor = home / "bin/editor"
    editor.write_text(f'#!/bin/sh\necho "$@" > {home}/edited\necho "- 完了: 手で追記" >> "$2"\n')
    editor.chmod(0o755)
    monkeypatch.setenv("EDITOR", "editor")
    monkeypatch.setenv("TASUKI_LANG", "ja")
    with Terminal(TASUKI) as terminal:
        terminal.until("未完了 3")
        terminal.until(index_path(vault.workspace()).exists)  # Only what comes after the first look is new.
        vault.write(
            vault.memory, MEMORY.replace("## 2026-11-16", entry("割り込み", "2026-11-16") + "## 2026-11-16")
        )
        terminal.until("新着 割り込み")
        terminal.send("\x1b[Bd")
        terminal.until("完了: 旧証明書の削除予約")
        terminal.send("a承認します\u3000今日中\x13")
        terminal.until("追加: 承認します")
        terminal.send("e")
        terminal.until(lambda: "手で追記" in vault.read(vault.memory))
        terminal.until(lambda: terminal.raw.count(b"\x1b[?1049h") == 2)
        terminal.send("q")
        terminal.until(lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 0
        assert b"\x1b[>" not in terminal.raw, "the kitty keyboard protocol garbles IME input"
    text = vault.read(vault.memory)
    assert "旧証明書の削除予約 [完了 2026-11-16]\n" in text and " - 承認します\u3000今日中\n" in text
    assert (home / "edited").read_text() == f"+24 {vault.memory}\n"


def test_escape_is_a_key_of_its_own_and_a_stray_byte_is_harmless(vault):
    with Terminal(TASUKI) as terminal:
        terminal.until("3 open")
        terminal.send("?")
        terminal.until("esc back")
        os.write(terminal.master, b"\x82\xa0")  # As from a terminal set to Shift-JIS.
        terminal.until("Switch off the IME")
        terminal.send("\x1b")
        terminal.until("3 open")
        terminal.send("q")
        terminal.until(lambda: terminal.process.poll() == 0)


@pytest.mark.parametrize("with_signals", [True, False])
def test_it_exits_when_its_terminal_closes(vault, with_signals):
    deaf = "from signal import *; import tasuki.cli as cli; pthread_sigmask(SIG_BLOCK, {SIGHUP}); cli.main()"
    with Terminal(TASUKI if with_signals else [sys.executable, "-c", deaf]) as terminal:
        terminal.until("3 open")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.send("d")
        terminal.until("2 open")
        assert terminal.raw.count(b"\x1b[?1049h") == 1
        terminal.hang_up()
        terminal.process.wait(30)


@pytest.mark.skipif(sys.platform != "linux", reason="needs leases")
def test_a_write_that_fails_after_q_is_reported(vault):
    with Terminal(TASUKI, (200, 30)) as terminal:
        terminal.until("3 open")
        with vault.memory.open("a"):  # Another writer keeps it open.
            terminal.send("dq")
            terminal.until("tasuki: Not written: memory/working-memory.md")
        terminal.until(lambda: terminal.process.poll() == 1)
    assert vault.read(vault.memory) == MEMORY


def test_the_demo_exits_and_cleans_up_when_its_terminal_closes(empty, tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    with Terminal([*TASUKI, "demo"]) as terminal:
        terminal.until("Delete the old certificates")
        assert list((tmp_path / "temp").iterdir())
        terminal.hang_up()
        terminal.process.wait(30)
    assert list((tmp_path / "temp").iterdir()) == [] and empty.files() == {}


@pytest.mark.parametrize("command", [[], ["list"]])
def test_a_crash_report_shows_nothing_of_the_files(vault, command):
    breaking = (
        "import tasuki.flags.rules as flags, tasuki.cli as cli\n"
        "def fail(entry): raise ValueError(entry.text)\n"
        "flags.schedule_of = fail\n"
        "cli.main()"
    )
    with Terminal([sys.executable, "-c", breaking, *command], (200, 30)) as terminal:
        terminal.until("A bug in tasuki (ValueError at ")
        terminal.until(lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 1 and "商品一覧".encode() not in terminal.raw
