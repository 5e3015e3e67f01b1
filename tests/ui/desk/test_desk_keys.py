import pytest

from driver import desk
from samples import LEDGER, MEMORY, entry
from tasuki.ui.desk_keys import DESK_ACTIONS

CERTIFICATE_DONE = MEMORY.replace("削除予約\n", "削除予約 [完了 2026-11-16]\n")


async def test_it_opens_on_the_first_memory_row_and_writes_nothing(vault):
    before = vault.files()
    async with desk(vault.workspace()) as ui:
        await ui.until("1 due 1 action 1 stale")
        assert "キャッシュ方針の候補" in ui.cursor
        for words in (
            "3 open, 2 done: c compacts",
            "1 active, 1 waiting",
            "見積書の送付 承認待ち",
            "商品一覧が遅い",
        ):
            assert ui.shows(words)
        assert not any(ui.shows(words) for words in ("記入例", "役割", "画像の遅延"))
        await ui.press("j", "tab", "h", "enter", "escape", "?", "escape", "p", "escape", "c", "escape")
    assert vault.files() == before
    assert not (vault.root / ".tasuki").exists()


async def test_done_undo_redo(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "d")
        assert vault.read(vault.memory) == CERTIFICATE_DONE
        assert ui.shows("Done: 旧証明書の削除予約") and ui.shows("u undoes")
        assert "夜間バッチ" in ui.cursor
        await ui.press("u")
        assert vault.read(vault.memory) == MEMORY
        assert "旧証明書" in ui.cursor
        await ui.press("ctrl+r")
        assert vault.read(vault.memory) == CERTIFICATE_DONE


async def test_holding_d_clears_the_pane_and_stops_short_of_the_ledger(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press(*"dddddd")
        assert ui.shows("All clear.") and ui.shows("There is no entry here.")
    assert vault.read(vault.memory).count("[完了 2026-11-16]") == 3
    assert vault.read(vault.ledger) == LEDGER


async def test_h_shows_done_entries_and_d_reopens(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("h")
        assert ui.shows("役割") and "キャッシュ方針" in ui.cursor
        await ui.press("j", "j", "j", "d")
        assert "画像の遅延読み込み" in ui.cursor
    assert vault.read(vault.memory) == MEMORY.replace(" [完了 2026-11-02]", "")


async def test_several_are_done_and_undone_together(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("space", "j", "space")
        assert ui.shows("2 selected")
        await ui.press("d")
        assert vault.read(vault.memory) == MEMORY.replace(
            "方針の候補\n", "方針の候補 [完了 2026-11-16]\n"
        ).replace("認証エラー\n", "認証エラー [完了 2026-11-16]\n")
        await ui.press("u")
    assert vault.read(vault.memory) == MEMORY


async def test_a_waiting_case_says_why_it_cannot_be_done(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("tab", "d")
        assert ui.shows("waits at a human gate")
    assert vault.read(vault.ledger) == LEDGER


async def test_typing_ahead_of_the_form_lands_in_the_form(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("a", *"du 全角\u3000空白x", "backspace", "enter", "down", "enter")
        await ui.paste("一行目\n二行目")
        await ui.press("enter", *"11/17 までに直す", "enter", "enter")
        assert "du 全角\u3000空白" in ui.cursor and "due" in ui.cursor
    added = (
        "## 2026-11-16 10:00 JST - du 全角\u3000空白\n\n- 種別: 失敗学習\n- 背景: 一行目 二行目\n"
        "- 次アクション: 11/17 までに直す\n- 昇格先候補: 不明・次回判断\n\n"
    )
    assert vault.read(vault.memory) == MEMORY.replace("## 2026-11-16 09:58", added + "## 2026-11-16 09:58")


async def test_a_refused_form_keeps_its_text(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("a", *"鍵", "tab", "tab", *"ghp_" + "a1" * 18, "ctrl+s")
        assert ui.shows("holds a secret (a token)") and ui.shows("Add to")
        assert vault.read(vault.memory) == MEMORY
        await ui.press("ctrl+u", "ctrl+s")
        assert "鍵" in ui.cursor


async def test_full_width_keys_work_and_kana_explains_itself(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("ｊ", "ｄ")
        assert vault.read(vault.memory) == CERTIFICATE_DONE
        await ui.press("あ")
        assert ui.shows("Switch off the IME")
        await ui.press("？")
        assert ui.shows("Keys and badges")


async def test_a_paste_outside_a_text_box_presses_no_keys(vault):
    async with desk(vault.workspace()) as ui:
        await ui.paste("d")
    assert vault.read(vault.memory) == MEMORY


@pytest.mark.parametrize(
    ("keys", "day"), [(["enter"], "17"), (["down", "enter"], "23"), ([*"3d", "enter"], "19")]
)
async def test_snooze(vault, keys, day):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "z", *keys)
        assert "on hold" in ui.cursor
    assert vault.read(vault.memory) == MEMORY.replace(
        "候補: PJメモ\n", f"候補: PJメモ\n- 再確認: 2026-11-{day}\n"
    )


async def test_compact_previews_then_search_reaches_the_archive_and_restores(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("c")
        assert ui.shows("Never promoted (ADR候補): ログの保存期間") and ui.shows("archive-2026-10.md")
        assert ui.shows("画像の遅延") and not ui.shows("- 種別")
        await ui.press("d")
        assert ui.shows("+ - 種別")
        assert vault.read(vault.memory) == MEMORY
        await ui.press("enter")
        assert "ログの保存期間" not in vault.read(vault.memory)
        await ui.press("/", *"ﾛｸﾞ", "enter")
        assert "archive" in ui.cursor and "ログの保存期間" in ui.cursor
        await ui.press("R")
        assert "done" in ui.cursor
        await ui.press("escape")
        assert ui.shows("3 open, 1 done")
    assert MEMORY.endswith(vault.read(vault.memory)[-100:])


@pytest.mark.parametrize("query", ["ｃｄｎ", "きゃっしゅ", "ｷｬｯｼｭ 方針"])
async def test_search_folds_width_case_and_kana(vault, query):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "/", *query)
        assert ui.shows("1 found") and "キャッシュ方針" in ui.cursor and not ui.shows("旧証明書")
        await ui.press("escape")
        assert ui.shows("旧証明書") and "キャッシュ方針" in ui.cursor


async def test_y_copies_a_masked_prompt_through_tmux(empty, home, monkeypatch):
    empty.write(empty.memory, entry("鍵", action="postgres://app:s3cret@db/x を替える"))
    (home / "bin/tmux").write_text(f'#!/bin/sh\necho "$@" > {home}/args\ncat > {home}/copied\n')
    (home / "bin/tmux").chmod(0o755)
    monkeypatch.setenv("TMUX", "fake")
    async with desk(empty.workspace()) as ui:
        await ui.press("y")
        assert ui.shows("Copied.") and not ui.shows("s3cret")
        copied = (home / "copied").read_text()
        assert ui.app.clipboard == copied
    assert (home / "args").read_text() == "load-buffer -w -\n"
    assert "memory/working-memory.md:1" in copied and "postgres://app:[masked]@db/x" in copied


async def test_a_missing_editor_is_named(vault, monkeypatch):
    monkeypatch.setenv("EDITOR", "no-such-editor")
    async with desk(vault.workspace()) as ui:
        await ui.press("e")
        assert ui.shows("Cannot find the editor 'no-such-editor'")


async def test_an_empty_folder_explains_itself_and_offers_init(empty):
    async with desk(empty.workspace()) as ui:
        assert ui.shows("This folder has none yet") and ui.shows("i init")
        await ui.press("i")
        assert ui.shows("Roles")
    assert set(empty.files()) == {"memory/working-memory.md", "06-todo/ledger.md"}


async def test_the_palette_runs_an_action(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "ctrl+p", *"mark done", "enter")
    assert vault.read(vault.memory) == CERTIFICATE_DONE


async def test_help_lists_every_key(vault):
    async with desk(vault.workspace(), (100, 90)) as ui:
        await ui.press("?")
        assert all(ui.shows(action.description) for action in DESK_ACTIONS if action.keys)


async def test_the_mouse_picks_a_row_and_a_footer_key(vault):
    async with desk(vault.workspace()) as ui:
        await ui.pilot.click(offset=(12, next(y for y, line in enumerate(ui.lines) if "旧証明書" in line)))
        await ui.settle()
        await ui.pilot.click(offset=(3, 27), times=2)
        await ui.settle()
    assert vault.read(vault.memory) == CERTIFICATE_DONE


async def test_a_link_that_leads_outside_is_asked_about_once(empty, tmp_path):
    target = tmp_path / "elsewhere.md"
    target.write_text(entry("一") + entry("二"))
    empty.memory.parent.mkdir()
    empty.memory.symlink_to(target)
    assert "writable" in empty.run("done", "一").err
    async with desk(empty.workspace()) as ui:
        await ui.press("d")
        assert ui.shows("Write outside the workspace?") and "完了 " not in target.read_text()
        await ui.press("enter", "d")
    assert target.read_text().count("[完了 ") == 2 and empty.memory.is_symlink()
    empty.ok("reopen", "一")


async def test_an_undo_that_no_longer_fits_can_be_passed_over(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "d", "z", "enter")
        vault.write(vault.memory, vault.read(vault.memory).replace("夜間バッチ", "深夜バッチ"))
        await ui.press("u")
        assert ui.shows("Cannot undo")
        await ui.press("enter", "u")
    assert "削除予約\n" in vault.read(vault.memory) and "再確認" in vault.read(vault.memory)


async def test_the_number_keys_lead_from_any_view_to_any_other(vault):
    async with desk(vault.workspace()) as ui:
        for key, title in zip("32431", ("Handoff", "Lessons", "Library", "Handoff", "vault"), strict=True):
            await ui.press(key)
            assert ui.lines[0].startswith(f" {title}") and len(ui.app.screen_stack) == 1 + (key != "1")


async def test_a_new_search_replaces_the_last(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("/", *"旧証明書", "enter", "/", *"どこにもない", "enter", "d")
        assert ui.app.desk.search_box.value == "どこにもない" and not ui.shows("adds one")


async def test_compact_is_offered_among_search_results(vault):
    async with desk(vault.workspace(), (120, 30)) as ui:
        await ui.press("/", *"旧証明書", "enter")
        assert ui.shows("found") and "c compact" in ui.lines[-2]


async def test_snooze_refuses_a_read_only_file_before_it_asks(vault):
    vault.memory.chmod(0o444)
    async with desk(vault.workspace()) as ui:
        await ui.press("z")
        assert ui.app.front is ui.app.desk and ui.shows("read-only")
