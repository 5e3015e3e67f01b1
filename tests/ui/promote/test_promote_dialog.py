from driver import desk
from samples import MEMORY, entry


async def test_p_shows_the_diff_and_enter_applies_it(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("p")
        assert "docs/decisions/0001-" in ui.cursor and ui.shows("+ # ADR-0001: キャッシュ方針の候補")
        assert vault.read(vault.memory) == MEMORY
        await ui.press("enter")
        assert "Proposed" in vault.read("docs/decisions/0001-キャッシュ方針の候補.md")
        assert ui.shows("2 open, 3 done")
        await ui.press("u")
    assert vault.read(vault.memory) == MEMORY and not (vault.root / "docs").exists()


async def test_the_text_can_be_edited_and_closing_flipped(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("p", "e", *"決定済み\u3000です", "enter", "escape", "d", "enter")
    assert "\n決定済み\u3000です\n## 背景" in vault.read("docs/decisions/0001-キャッシュ方針の候補.md")
    assert vault.json("show", "キャッシュ")["status"] == "open"


async def test_a_label_asks_for_a_file_and_remembers_it(empty):
    empty.write(empty.memory, entry("一") + entry("二"))
    empty.write("projects/shop/notes.md", "# 店\n")
    empty.write("README.md", "x\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("p")
        assert "PJメモ (pick a file)" in ui.cursor
        await ui.press("enter", *"shnt", "enter", "enter", "j", "p")
        assert "projects/shop/notes.md" in ui.cursor
        await ui.press("enter")
    assert [line for line in empty.read("projects/shop/notes.md").split("\n") if line[:1] == "#"] == [
        "# 店",
        "## 一",
        "## 二",
    ]


async def test_a_lesson_needs_its_trigger_and_wire(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j", "j", "p")
        assert "memory/knowledge/token_expiry.md" in ui.cursor and ui.shows("Filed as knowledge")
        await ui.press("w")
        assert ui.shows("通知先が未設定だった") and ui.shows("「夜間 バッチ」について頼まれたとき")
        await ui.press("ctrl+s")
        assert "memory/feedback_token_expiry.md" in ui.cursor and not ui.shows("Filed as knowledge")
        assert ui.shows("d will be done")
        await ui.press("d")
        assert ui.shows("d stays open")
        await ui.press("enter")
    assert "wire: prompt\nmatch: 夜間 バッチ\n" in vault.read("memory/feedback_token_expiry.md")


async def test_an_entry_changed_during_the_preview_is_shown_again(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("p")
        vault.write(vault.memory, MEMORY.replace("60秒", "5分"))
        await ui.press("enter")
        assert ui.shows("has changed since you saw it") and ui.shows("5分")
        assert not (vault.root / "docs").exists()
        await ui.press("enter")
    assert "5分" in vault.read("docs/decisions/0001-キャッシュ方針の候補.md")


async def test_a_path_out_of_the_workspace_is_refused(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("p", "f", *"../out.md", "enter", "enter")
        assert ui.shows("outside the workspace")
    assert not (vault.root.parent / "out.md").exists() and vault.read(vault.memory) == MEMORY


async def test_the_editor_fills_japanese_lines_and_keeps_the_text(empty):
    long = "週次の集計が月曜の朝に止まるので、原因を調べて、再実行の手順を決めてから担当に知らせる。"
    empty.write(empty.memory, entry("題", action=f"手順: {long}").replace("PJメモ", "ADR"))
    async with desk(empty.workspace()) as ui:
        await ui.press("p", "e")
        assert any("手順: 週次の集計" in line for line in ui.lines) and ui.shows(long)
        assert not any(line.strip().startswith(("、", "。")) for line in ui.lines)
        await ui.press("!", "escape", "enter")
    assert any(long in data.decode() for name, data in empty.files().items() if "working-memory" not in name)


async def test_a_very_long_line_is_edited_without_wrapping_and_kept_whole(empty):
    empty.write(empty.memory, entry("件", action=(long := "長い説明。" * 2500)))
    async with desk(empty.workspace()) as ui:
        await ui.press("p", "e")
        assert ui.app.screen.box.wrapped_document.height < 30
        await ui.press(*"追記", "escape", "j", "j", "enter")
    assert [text for data in empty.files().values() if "追記" in (text := data.decode()) and long in text]
