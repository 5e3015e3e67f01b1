import pytest

from driver import desk

NAME = "memory/working-memory.md"


def entry(day, title, step="続きをやる", kind="未完了タスク", more=""):
    fields = f"- 種別: {kind}\n- 背景: {day} の件\n- 次アクション: {step}\n- 昇格先候補: なし\n"
    return f"## 2026-{day} 10:00 JST - {title}\n\n{fields}{more}\n"


MEMORY = "# WM\n\n" + "".join(
    [
        entry("11-15", "[shop] 返金", more="- [ ] 仕様\n- [ ] 実装\n"),
        entry("11-14", "【blog】画像", kind="失敗学習"),
        entry("11-05", "[blog] 見積", "11/9 までに催促"),
        entry("09-01", "[Shop] seed"),
    ]
)


@pytest.fixture
def folder(empty):
    empty.write(NAME, MEMORY)
    return empty


def titles(ui):
    return [row.title.rpartition(" ")[2] for row in ui.app.desk.memory.cursor.rows]


async def test_lines_are_fixed_on_the_desk(folder):
    async with desk(folder.workspace()) as ui:
        await ui.press("n", *"電話", "enter", "E", "3", *"する", "enter", "E", "8", "E", "2", *"3d", "enter")
        assert "返金する" in ui.cursor
    changed = (
        MEMORY.replace("続きをやる", "電話", 1).replace("返金", "返金する").replace("[ ] 実装", "[x] 実装")
    )
    assert folder.read(NAME) == changed.replace("なし\n", "なし\n- 期限: 2026-11-19\n", 1)


async def test_triage_stays_on_a_retitled_card_and_offers_to_move_a_deadline(folder):
    async with desk(folder.workspace()) as ui:
        await ui.press("t", "E", "3", *"書", "enter")
        assert ui.shows("1 of 2")
        await ui.press("z")
        assert ui.shows("2 of 2")
        assert ui.shows("m deadline too")
        await ui.press("m")
        assert ui.shows("The deadline is now 2026-11-23.")
        assert "2026-11-23 までに催促" in folder.read(NAME)
        await ui.press("s")
        assert ui.shows("1 decided, 1 left as")
        await ui.press("u", "u", "u", "u")
    assert folder.read(NAME) == MEMORY


async def test_the_review_has_the_same_keys(folder):
    async with desk(folder.workspace()) as ui:
        await ui.press("w")
        await ui.until(lambda: "見積" in ui.cursor)
        await ui.press("z", "enter", "m")
        assert "2026-11-17 までに催促" in folder.read(NAME)
        await ui.until(lambda: ui.shows("the deadline is 2026-11-17") or "見積" in ui.text)


async def test_a_filter_narrows_the_desk_and_triage(folder):
    async with desk(folder.workspace()) as ui:
        await ui.press("f", *"shop", "enter")
        assert titles(ui) == ["返金", "seed"]
        await ui.press("t")
        assert ui.shows("1 of 1 shop")
        await ui.press("escape", "f", *"stale", "enter")
        assert titles(ui) == ["seed"]
        await ui.press("escape", "f", *"失敗", "enter")
        assert titles(ui) == ["【blog】画像"]


async def test_by_urgency_the_cursor_does_not_sink_with_a_snoozed_entry(folder):
    async with desk(folder.workspace()) as ui:
        await ui.press("s")
        assert titles(ui) == ["見積", "seed", "【blog】画像", "返金"]
        await ui.press("z", "enter")
        assert titles(ui)[-1] == "見積"
        assert "seed" in ui.cursor


async def test_the_cursor_stays_on_an_entry_that_is_retitled_by_hand(folder):
    async with desk(folder.workspace()) as ui:
        folder.write(NAME, MEMORY.replace("返金", "払い戻し"))
        await ui.until(lambda: "払い戻し" in ui.cursor)
        assert len(titles(ui)) == 4


async def test_a_click_on_the_notice_in_the_header_opens_the_notices(folder):
    folder.write(NAME, MEMORY + "```\n")
    async with desk(folder.workspace()) as ui:
        await ui.until(lambda: ui.lines[1].startswith(" ! "))
        await ui.pilot.click(offset=(2, 0))
        await ui.settle()
        assert ui.app.front is ui.app.desk
        await ui.pilot.click(offset=(2, 1))
        await ui.settle()
        assert ui.app.front is not ui.app.desk


async def test_a_filters_name_stands_apart_from_its_count(folder):
    async with desk(folder.workspace()) as ui:
        await ui.until("1 stale")
        await ui.pilot.click(offset=(ui.lines[0].index("stale"), 0))
        await ui.until("1 in “stale”")


async def test_a_click_on_a_count_filters_by_its_flag(folder):
    async with desk(folder.workspace()) as ui:
        await ui.until("1 stale")
        for word, left in [("overdue", ["見積"]), ("stale", ["seed"])]:
            await ui.pilot.click(offset=(ui.lines[0].index(word), 0))
            await ui.settle()
            assert titles(ui) == left
