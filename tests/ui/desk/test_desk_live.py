import shutil

import pytest

from driver import desk
from samples import MEMORY, case, entry
from tasuki.ui.desk import pane

FIRST = "## 2026-11-16 09:58"


def with_new(title="割り込み", text=MEMORY):
    return text.replace(FIRST, entry(title, "2026-11-16") + FIRST)


def save_by_rename(path, text):
    draft = path.with_name("draft.tmp.1")
    draft.write_text(text)
    draft.replace(path)


async def test_it_follows_writes_in_place_and_by_rename(vault):
    async with desk(vault.workspace()) as ui:
        for number, save in enumerate([vault.write, save_by_rename, save_by_rename, vault.write]):
            save(vault.memory, with_new(f"版{number}"))
            await ui.until(f"版{number}")
            assert "キャッシュ方針" in ui.cursor


async def test_it_follows_a_links_target(empty, tmp_path):
    target = tmp_path / "far/real.md"
    target.parent.mkdir()
    target.write_text(MEMORY)
    empty.memory.parent.mkdir()
    empty.memory.symlink_to(target)
    async with desk(empty.workspace()) as ui:
        save_by_rename(target, with_new())
        await ui.until("割り込み")


async def test_folders_appear_vanish_and_return(empty):
    async with desk(empty.workspace()) as ui:
        for title in ("一度目", "二度目"):
            empty.write(empty.memory, entry(title))
            empty.write("06-todo/deep/x.md", case(f"{title}の案件"))
            await ui.until(lambda title=title: ui.app.desk.ledger.cursor.rows and ui.text.count(title) > 1)
            shutil.rmtree(empty.memory.parent)
            shutil.rmtree(empty.ledger.parent)
            await ui.until(lambda: not ui.app.desk.ledger.cursor.rows)


async def test_a_new_row_is_marked_until_seen(vault):
    async with desk(vault.workspace()) as ui:
        vault.write(vault.memory, with_new().replace("予備として", "念のため"))
        await ui.until("new 割り込み")
        assert [
            title
            for title in ("割り込み", "旧証明書", "夜間")
            if any(title in x and "*" in x for x in ui.lines)
        ] == [
            "割り込み",
            "旧証明書",
        ]
        await ui.press("k")
        assert "割り込み" in ui.cursor and "*" not in ui.cursor


@pytest.mark.parametrize("meanwhile", ["gone キャッシュ方針", "removed 旧証明書"])
async def test_a_file_emptied_and_written_again_is_not_news(vault, meanwhile):
    async with desk(vault.workspace()) as ui:
        vault.write(vault.memory, "")
        await ui.until(meanwhile)  # The pane shows the empty file first, and the list of changes later.
        vault.write(vault.memory, MEMORY)
        await ui.until(lambda: "ADR キャッシュ方針" in " ".join(ui.cursor.split()) and "*" not in ui.text)
        await ui.app.list_changes()
        await ui.settle()
        assert ui.shows("旧証明書") and "*" not in ui.text


async def test_what_came_while_it_was_closed_is_new_until_seen(vault):
    async with desk(vault.workspace()) as ui:
        await ui.until("1 due")
        assert "*" not in ui.text
    vault.write(vault.memory, MEMORY.replace("## 2026-11-09", entry("夜の追加") + "## 2026-11-09"))
    for keys in ([], ["j"]):
        async with desk(vault.workspace()) as ui:
            # In its row, and among the changes, whose strip gets its height a frame later.
            await ui.until(lambda: ui.shows("new 夜の追加") and ui.text.count("*") == 2)
            await ui.press(*keys)
    async with desk(vault.workspace()) as ui:
        await ui.until("1 due")
        assert "*" not in ui.text


async def test_a_key_hits_the_entry_on_screen_though_the_file_has_moved(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j")
        vault.write(vault.memory, with_new())
        await ui.press("d")
    assert vault.read(vault.memory) == with_new().replace("削除予約\n", "削除予約 [完了 2026-11-16]\n")


async def test_an_entry_changed_unseen_is_shown_instead_of_changed(vault):
    edited = MEMORY.replace("商品一覧が遅い", "実はもう速い")
    async with desk(vault.workspace()) as ui:
        ui.app.watcher.stop()  # As if the key came before the file event.
        vault.write(vault.memory, edited)
        ui.app.workers.cancel_all()
        await ui.press("d")
        assert ui.shows("has changed since you saw it") and ui.shows("実はもう速い")
    assert vault.read(vault.memory) == edited


async def test_when_the_entry_goes_no_key_lands_on_its_neighbour(empty):
    empty.write(empty.memory, entry("一") + entry("二"))
    async with desk(empty.workspace()) as ui:
        empty.write(empty.memory, entry("二"))
        await ui.until("gone 一")
        await ui.press("d")
        assert ui.shows("is no longer in") and empty.read(empty.memory) == entry("二")
        await ui.press("j")
        assert "二" in ui.cursor and not ui.shows("gone")


async def test_d_does_not_reopen_what_the_agent_has_just_closed(empty):
    empty.write(empty.memory, entry("一") + entry("二"))
    closed = entry("一", tail=" [完了 2026-11-16]") + entry("二")
    async with desk(empty.workspace()) as ui:
        empty.write(empty.memory, closed)
        await ui.until("done 一")
        await ui.press("d")
    assert empty.read(empty.memory) == closed


async def test_the_cursor_stays_with_its_twin(empty):
    empty.write(empty.memory, entry("同じ", action="甲") + entry("同じ", action="乙"))
    async with desk(empty.workspace()) as ui:
        empty.write(empty.memory, "".join(entry("同じ", action=action) for action in "丙甲丁乙"))
        await ui.until("4 open")
        await ui.press("d")
    assert [row["next"] for row in empty.json("list")] == ["丙", "丁", "乙"]


async def test_an_update_keeps_the_scroll_position_and_a_half_typed_form(empty):
    text = "".join(entry(f"項目{number}") for number in range(200))
    empty.write(empty.memory, text)
    async with desk(empty.workspace()) as ui:
        await ui.press(*"j" * 60, *"k" * 3)
        rows = ui.lines[2:14]  # Down to the cursor's two lines: the list of changes takes a row below.
        await ui.press("a", *"書きかけ")
        empty.write(empty.memory, entry("割り込み") + text)
        await ui.until("201 open")
        assert ui.lines[2:14] == rows
        await ui.app.list_changes()
        await ui.settle()
        assert ui.lines[2:14] == rows and "項目57" in ui.cursor and ui.shows("書きかけ")


async def test_keys_scroll_the_list_as_far_with_no_frame_between_them(empty):
    empty.write(empty.memory, "".join(entry(f"項目{number}") for number in range(200)))
    keys = "j" * 20 + "k" * 3
    async with desk(empty.workspace()) as ui:
        for key in keys:
            await ui.press(key)
            rows = ui.lines
        await ui.press("home")
        assert "項目0" in ui.lines[2]
        with ui.app.batch_update():
            await ui.press(*keys)
        assert ui.lines == rows


async def test_an_overwritten_change_is_offered_again(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("d")
        save_by_rename(vault.memory, with_new())
        await ui.until("lost キャッシュ方針")
        assert vault.read(vault.memory) == with_new()
        await ui.press("C")
        assert ui.shows("Overwritten by another writer")
        await ui.press("R")
        assert not ui.shows("Overwritten")
    assert vault.read(vault.memory) == with_new().replace("方針の候補\n", "方針の候補 [完了 2026-11-16]\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\xff\xfe", "NUL"),
        (entry("一").encode() + b"```\n", "8: this code fence is never"),
    ],
)
async def test_a_broken_file_is_named_and_the_rest_works(vault, content, cause):
    async with desk(vault.workspace(), (120, 30)) as ui:
        vault.write(vault.memory, content)
        await ui.until(cause)
        assert ui.shows("memory/working-memory.md") and ui.shows("料金ページ改訂")
        vault.write(vault.memory, MEMORY)
        await ui.until(lambda: not ui.shows(cause))


async def test_only_visible_rows_are_drawn(empty, monkeypatch):
    empty.write(empty.memory, "".join(entry(f"項目{number}") for number in range(10_000)))
    drawn = set()
    row_title = pane.row_title
    monkeypatch.setattr(pane, "row_title", lambda entry: drawn.add(entry.id) or row_title(entry))
    async with desk(empty.workspace()) as ui:
        await ui.press("end")
        assert "項目9999" in ui.cursor
    assert 10 < len(drawn) < 60
