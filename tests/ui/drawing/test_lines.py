from hypothesis import given
from hypothesis import strategies as st

from tasuki.ui.drawing.lines import spread, width_of, wrap

WORDS = [
    "週次クローラ",
    "が",
    "「停止」",
    "。",
    "、",
    "サーバー",
    " ",
    "word",
    "https://example.com/a/b",
    "👨‍👩‍👧",
    "（注）",
]
texts = st.lists(st.sampled_from(WORDS), max_size=40).map("".join)


def wrapped(text, width):
    return ["".join(piece for piece, _ in line) for line in wrap([(text, "")], width)]


def test_japanese_fills_the_line_and_no_line_starts_with_punctuation():
    assert wrapped("背景: 週次のサーバーが止まった。「再起動」する", 16) == [
        "背景: 週次のサー",
        "バーが止まった。",
        "「再起動」する",
    ]
    assert wrapped("あいうえお。かきくけー", 10) == ["あいうえ", "お。かきく", "けー"]


@given(texts, st.integers(8, 60))
def test_wrapping_fits_and_loses_nothing(text, width):
    assert all(width_of(line) <= width for line in wrap([(text, "")], width))
    assert "".join(wrapped(text, width)).replace(" ", "") == text.replace(" ", "")


@given(texts, texts, st.integers(1, 60))
def test_a_row_is_exactly_as_wide_as_its_pane(left, right, width):
    assert width_of(spread([("▸ ", ""), (left, "")], [(right, "")], width)) == width
