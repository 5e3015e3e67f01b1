import pytest

from driver import desk
from editing import rewrite
from samples import MEMORY, entry

BLOCK = MEMORY[MEMORY.index("## 2026-11-09") : MEMORY.index("## 2026-10-28")]
MANY = "".join(entry(f"項目{number}", action=f"手順{number}を見る") for number in range(40))


async def test_an_edit_far_down_is_on_the_desk_and_one_key_takes_it_back(empty):
    empty.write(empty.memory, MANY)
    async with desk(empty.workspace()) as ui:
        rewrite(empty.memory, "手順35を見る", "本番を上書きする")
        await ui.until("C edited 項目35")
        assert ui.shows("本番を上書きする")
        await ui.press("C")
        assert ui.shows("- - 次アクション: 手順35を見る + - 次アクション: 本番を上書きする")
        await ui.press("R")
        assert empty.read(empty.memory) == MANY and ui.shows("Nobody else has changed anything")
        await ui.press("u")
        assert "項目35" in ui.cursor


async def test_the_row_of_a_removed_entry_brings_it_back(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("j")
        rewrite(vault.memory, BLOCK, "")
        await ui.until("C removed 旧証明書")
        await ui.press("R")
        assert vault.read(vault.memory) == MEMORY and not ui.shows("removed")


async def test_what_happened_while_it_was_closed_waits_for_an_answer(vault):
    vault.ok("list")
    rewrite(vault.memory, BLOCK, "")
    async with desk(vault.workspace()) as ui:
        await ui.press("C")
        assert ui.shows("1 to check") and ui.shows("予備として残している")
        await ui.press("x")
        assert not ui.shows("to check")
    assert [
        row["open"] for row in vault.run("review", "--json").json["rows"] if row["kind"] == "removed"
    ] == [False]


async def test_the_review_brings_a_removed_entry_back(vault):
    async with desk(vault.workspace()) as ui:
        rewrite(vault.memory, BLOCK, "")
        await ui.until("C removed")
        await ui.press("w")
        await ui.until(lambda: "旧証明書" in ui.cursor)
        await ui.press("r")
    assert vault.read(vault.memory) == MEMORY


async def test_a_lesson_is_followed_though_the_desk_does_not_list_it(vault):
    lesson = vault.write("memory/feedback_push.md", "# 力ずくで push しない\n\n履歴が消えた。\n")
    async with desk(vault.workspace()) as ui:
        lesson.unlink()
        await ui.until("removed 力ずくで push しない")


async def test_an_added_line_does_not_look_removed(empty):
    empty.write(empty.memory, MANY)
    async with desk(empty.workspace()) as ui:
        rewrite(empty.memory, "手順35を見る\n", "手順35を見る\n- 担当: 外注\n")
        await ui.until("担当: 外注")
        assert not ui.shows("- 担当")


@pytest.mark.parametrize(("opening", "key"), [("", "R"), ("C", "R"), ("w", "r")])
async def test_an_entry_that_would_come_back_masked_is_shown_first(vault, opening, key):
    rewrite(vault.memory, "予備として残している", "パスワード: Kx7mQ2vLp9zz")
    async with desk(vault.workspace()) as ui:
        await ui.press("j")
        rewrite(vault.memory, BLOCK.replace("予備として残している", "パスワード: Kx7mQ2vLp9zz"), "")
        await ui.until("C removed")
        await ui.press(*opening)
        await ui.until(lambda: "旧証明書" in ui.cursor)
        await ui.press(key)
        assert ui.shows("It held a secret") and "旧証明書" not in vault.read(vault.memory)
        await ui.press("enter")
    assert vault.read(vault.memory) == MEMORY.replace("予備として残している", "パスワード: [masked]")
