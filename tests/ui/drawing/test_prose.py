import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import desk
from samples import entry
from tasuki.ui.drawing import markdown_lines
from tasuki.ui.drawing.lines import width_of
from tasuki.ui.drawing.prose import prose_lines, without_marks


def drawn(text, width=40):
    return ["".join(piece for piece, _ in line)[1:].rstrip() for line in prose_lines(text, width)]


@pytest.mark.parametrize(
    ("text", "words", "role"),
    [
        ("a **b** c", "b", "bold"),
        ("**注意：**本文", "注意：", "bold"),
        ("これは**「重要」**です", "「重要」", "bold"),
        ("API**必須**です", "必須", "bold"),
        ("a *b* _c_", "c", "italic"),
        ("~~済み。~~次へ", "済み。", "strike"),
        ("run `a *b*`", "a *b*", "accent"),
        ("[手順](docs/手順.md)", "手順", "underline"),
        ("[手順](docs/手順.md)", " (docs/手順.md)", "muted"),
        ("### 見出し", "見出し", "bold"),
    ],
)
def test_marks_become_looks(text, words, role):
    [line] = prose_lines(text, 40)
    assert any(piece == words and role in roles.split() for piece, roles in line)


@pytest.mark.parametrize(
    "text",
    [
        "src/*.py and tests/*.py",
        "feedback_*.mdと*.toml",
        "2*3*4 in __init__.py",
        "* [x] [WIP] [[wiki]] <b>a</b> [/x]",
        r"* C:\me\.claude \\server end" + "\\",
        "[a]: https://example.com/*",
    ],
)
def test_what_only_looks_like_a_mark_stays(text):
    assert drawn(text, 60) == [text]


def test_blocks_keep_their_shape_and_wrap_as_japanese():
    text = "1. **週次**のサーバーが止まった。再起動\n   - 下\n\n> 引用\n\n```sh\nls *\n```"
    assert drawn(text, 20) == [
        "1. 週次のサーバーが",
        "   止まった。再起動",
        "   - 下",
        "",
        "> 引用",
        "",
        "  ls *",
    ]


def test_a_table_has_columns_where_they_fit_and_loses_no_cell():
    text = "| 名前 | 状態 |\n|---|---|\n| ab | **済み** |\n| サーバー | x | extra |"
    assert drawn(text) == ["名前      状態", "ab        済み", "サーバー  x     extra"]
    assert drawn(text, 16) == ["名前: ab", "状態: 済み", "", "名前: サーバー", "状態: x", "extra"]


@pytest.mark.parametrize(
    "text", ["ghp\\_" + "a1" * 18, "ghp&#95;" + "a1" * 18, "**ghp_**" + "a1" * 18 + "です"]
)
def test_no_secret_is_spelled_by_dropping_marks(text):
    assert "ghp_a1" not in "".join(drawn(text, 80))


BLOCKS = [
    "# 題",
    "本文 *a*",
    "- 一",
    "  - 二",
    "1. 三",
    "",
    "```",
    "> 引用",
    "| a | b |\n|-|-|\n| c | d |",
    "-",
]


@given(st.lists(st.sampled_from(BLOCKS), max_size=30).map("\n".join), st.integers(20, 50))
def test_any_text_fits_and_keeps_its_words_wherever_parsing_pauses(text, width):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markdown_lines, "_LINES_AT_ONCE", 3)
        lines = list(prose_lines(text, width))
    assert all(width_of(line) <= width for line in lines)
    shown = "".join(piece for line in lines for piece, _ in line)
    assert all(shown.count(word) == text.count(word) for word in "題本一二三引d")


async def test_the_detail_renders_markdown(empty):
    empty.write(empty.memory, entry("題", action="[手順](a.md)は~~不要~~"))
    async with desk(empty.workspace()) as ui:
        await ui.until("手順 (a.md)は不要")


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("fix `a` in [the guide](docs/a.md) and [#4](https://example.com/4)", "fix a in the guide and #4"),
        ("[手順](<docs/新 手順.md>)を直す", "手順を直す"),
        ("quote `[a](b.md)`", "quote [a](b.md)"),
        ("call rows[0](x.y)", "call rows[0](x.y)"),
        ("[要確認](経理)", "[要確認](経理)"),
    ],
)
def test_a_title_is_shown_as_its_words(title, shown):
    assert without_marks(title) == shown
