import pytest

from backlog import backlog  # noqa: F401
from driver import desk
from tasuki.ui.drawing.evidence import fitted
from tasuki.ui.drawing.lines import width_of


async def test_a_backlog_is_cleared_on_its_evidence(empty, backlog):  # noqa: F811
    before = empty.files()
    async with desk(empty.workspace()) as ui:
        await ui.until("2 done?")
        assert empty.files() == before
        await ui.press("t")
        assert all(map(ui.shows, ("7/8 legacy_tax.py deleted", "PR #140 merged", backlog[:7], "7/9 claude")))
        await ui.press("enter", "enter")
        assert ui.shows("src/legacy_tax.py deleted @@ -1 +0,0 @@ - -- old rates docs/料金表.md deleted")
        await ui.press("escape", "end", "enter")
        await ui.until("削除まで完了しました")
        assert ui.shows("Later session")
        await ui.press("escape", "escape", "d")
        assert backlog[:7] in empty.read(empty.memory)
        await ui.press("s", "s", "s", "=")
        assert "重複 → 「夜間バッチの認証失敗」" in empty.read(empty.memory)
        assert ui.shows("7 of 7") and ui.shows("ドメインの更新") and ui.shows("nothing found")
        await ui.press(*"u" * 5)
    assert empty.files() == before


@pytest.mark.parametrize("count", range(1, 6))
@pytest.mark.parametrize(
    "words", ["旧税計算を削除して新 API に寄せる。" * 9, "a few short words " * 20, "x" * 300]
)
def test_the_evidence_fills_five_lines_and_shows_where_it_is_cut(count, words):
    lines = list(fitted([((" label ", ""), [(words, "")])] * count, 44))
    texts = ["".join(text for text, _ in line) for line in lines]
    assert len(lines) == 5 and max(map(width_of, lines)) <= 44
    assert (
        sum(text.startswith(" label") for text in texts) == sum(text.endswith("⋯") for text in texts) == count
    )
