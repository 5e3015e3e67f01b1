import re
import sys
from unicodedata import east_asian_width

import pytest

from driver import desk
from samples import LEDGER, MEMORY, entry
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.desk_state.theme_files import bundled_folder
from tasuki.store.settings import load_user_config
from tasuki.store.workspace import Workspace
from terminal import Terminal

TASUKI = [sys.executable, "-m", "tasuki"]


def configured(folder, home, text):
    folder.write(home / ".config/tasuki/config.toml", text)
    return Workspace(folder.root, load_user_config())


@pytest.mark.parametrize("name", ["washi", "terminal"])
async def test_the_chosen_theme_persists(vault, home, name):
    async with desk(configured(vault, home, "# mine\n")) as ui:
        before = ui.app.palette
        await ui.press("ctrl+p", *"theme", "enter", *name, "enter", "a")
        chosen = ui.app.palette
    assert (home / ".config/tasuki/config.toml").read_text() == f'# mine\ntheme = "{name}"\n'
    async with desk(Workspace(vault.root, load_user_config())) as ui:
        assert ui.app.palette == chosen != before


async def test_an_own_theme_reloads_on_save_and_a_bad_one_is_named(vault, home):
    text = (bundled_folder() / "ai.toml").read_text()
    path = vault.write(home / ".config/tasuki/themes/mine.toml", text.replace("#8fb8ff", "#ff00ff"))
    async with desk(configured(vault, home, 'theme = "mine"\n'), (120, 30)) as ui:
        assert ui.app.palette.accent == "#ff00ff"
        path.write_text(text.replace("#8fb8ff", "bluish"))
        await ui.until("mine.toml: accent: write #rrggbb")
        assert ui.app.palette.accent == "#ff00ff"
        path.write_text(text.replace("#8fb8ff", "bright_cyan"))
        await ui.until(lambda: ui.app.palette.accent == "bright_cyan" and not ui.shows("mine.toml"))


async def test_keys_are_rebound_by_name(vault, home):
    keys = '[keys]\ndone = "x"\nundo = "U"\ndown = "n"\n"viewer.open" = "ctrl+o"\nfinish = "f"\n'
    async with desk(configured(vault, home, keys), (120, 30)) as ui:
        assert ui.shows("x done") and ui.shows("ctrl+o source") and ui.shows("there is no action 'finish'")
        await ui.press("n", "down", "x")
        assert "認証エラー [完了 2026-11-16]" in vault.read(vault.memory) and ui.shows("U undoes")
        await ui.press("U")
    assert vault.read(vault.memory) == MEMORY


async def test_a_key_whose_row_holds_its_name_is_rebound_too(empty, home):
    note = auto_memory_folder(empty.root) / "project_kiln.md"
    note.parent.mkdir(parents=True)
    note.write_text("---\nname: Kiln\ntype: project\n---\n\nDrain the old queue.\n")
    async with desk(configured(empty, home, '[keys]\nretire = "X"\n'), (120, 30)) as ui:
        await ui.press("/", *"drain", "enter")
        await ui.until("X retire")
        await ui.press("X")
        await ui.until("Retired: Kiln")
    assert not note.exists()


async def test_a_key_given_to_another_action_is_not_offered(vault, home):
    async with desk(configured(vault, home, '[keys]\ndone = "p"\n'), (120, 30)) as ui:
        assert ui.shows("'promote' has lost its key p to 'done'") and not ui.shows("p promote")
        await ui.press("h", "p")
        assert ui.shows("p reopen")


@pytest.mark.parametrize(
    ("keys", "opening", "loser"),
    [
        ('"triage.skip" = "Z"', "t", "'triage.day' has lost its key Z to 'triage.skip'"),
        ('edit_text = "f"', "p", "'pick_file' has lost its key f to 'edit_text'"),
        ('"lessons.add" = "m"', "2", "'lessons.share' has lost its key m to 'lessons.add'"),
        ('done = "f7"\npromote = "f7"', "j", "'promote' has lost its key f7 to 'done'"),
    ],
)
async def test_a_lost_key_is_reported_for_every_screen(vault, home, keys, opening, loser):
    async with desk(configured(vault, home, f"[keys]\n{keys}\n"), (120, 30)) as ui:
        await ui.press(opening)
        assert ui.shows(loser)
        await ui.press("escape")
        assert ui.lines[1].startswith(" !") and ui.shows(loser)


async def test_messages_name_the_users_own_keys(empty, home):
    keys = '[keys]\ninit = "I"\nnotices = "E"\n"lessons.add" = "+"\nfinish = "f"\n'
    async with desk(configured(empty, home, keys), (120, 30)) as ui:
        assert ui.shows("Press I (or") and ui.lines[1].startswith(" E  config.toml")
        await ui.press("2")
        await ui.until("No lessons yet. Press + to add one.")


async def test_a_gate_and_midnight_each_ring_once(vault, monkeypatch):
    vault.write(vault.memory, MEMORY + "\n" + entry("支払い", action="11/17 以降に払う"))
    async with desk(vault.workspace()) as ui:
        rung = []
        monkeypatch.setattr(ui.app, "bell", lambda: rung.append(1))
        await ui.until("1 due 1 action")
        waiting = LEDGER.replace("進行中", "人間ゲート待ち").replace(
            "直す\n人間ゲート: （未到達）", "直す\n人間ゲート: 承認待ち"
        )
        vault.write(vault.ledger, waiting)
        await ui.until("Waiting for you: 料金ページ改訂")
        vault.write(vault.ledger, waiting.replace("比較表", "価格表"))
        monkeypatch.setenv("TASUKI_NOW", "2026-11-17T00:01+09:00")
        await ui.until("Now due: 支払い")
        assert len(rung) == 2 and ui.app.title == "2 due 2 action tasuki: vault"


def test_no_color_sends_no_colour_and_the_title_is_put_back(vault, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with Terminal(TASUKI) as terminal:
        terminal.until(lambda: terminal.screen.title == "1 due 1 action tasuki: vault")
        terminal.send("a")
        terminal.until("Add to")
        terminal.send("\x03")
        terminal.until(lambda: b"\x1b[23;0t" in terminal.raw)
    codes = {code for group in re.findall(rb"\x1b\[([\d;]+)m", terminal.raw) for code in group.split(b";")}
    assert b"7" in codes and codes <= {b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_rows_fit_a_terminal_that_draws_ambiguous_characters_wide(empty):
    empty.write(empty.memory, entry("①→②→③※○"))

    def row():
        return next((line for line in terminal.text.split("\n") if line.startswith("▸")), "")

    with Terminal(TASUKI) as terminal:
        terminal.until(lambda: row().find("1d") == 41 and b"\x1b[6n" in terminal.raw)
        terminal.send("\x1b[2;3R")
        # This emulator draws them narrow, so here the row comes out shorter by one cell for each.
        terminal.until(lambda: row().index("1d") == 41 - 7)


def test_no_character_of_the_chrome_has_an_ambiguous_width():
    package = bundled_folder().parent / "tui/tasuki/ui"
    chrome = "".join(path.read_text() for path in package.rglob("*.py") if path.name != "widths.py")
    assert {character for character in chrome if east_asian_width(character) == "A"} == set()


async def test_a_double_click_on_the_hint_undoes_and_redoes(vault):
    before = vault.memory.read_bytes()
    async with desk(vault.workspace()) as ui:
        await ui.press("d")
        for hint, x, times, is_undone in [
            ("u undoes", 40, 1, False),
            ("u undoes", 2, 2, False),
            ("u undoes", 40, 2, True),
            ("ctrl+r redoes", 40, 2, False),
        ]:
            y = next(y for y, line in enumerate(ui.lines) if hint in line)
            await ui.pilot.click(offset=(x, y), times=times)
            await ui.settle()
            assert (vault.memory.read_bytes() == before) == is_undone
