"""Text is never garbled: it is read as it was written, or the line that prevents that is named."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import MEMORY
from tasuki.base.errors import Refusal
from tasuki.markdown.source import Source, Splice, unix_lines

NAME = "memory/working-memory.md"
WORDS = [
    "npm→pnpm",
    "Müller",
    "café",
    "don’t",
    "—",
    "20°C",
    "…",
    "≤",
    "✅",
    "更新",
    "ﾒﾓ",
    "\x1b$B",
    "~{",
    "\n",
    " ",
]
ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))
TEXTS = ANY_TEXT | st.lists(st.sampled_from(WORDS), max_size=6).map("".join)
FORMS = [
    (b"", "utf_8"),
    (codecs.BOM_UTF8, "utf_8"),
    (codecs.BOM_UTF16_LE, "utf_16_le"),
    (codecs.BOM_UTF16_BE, "utf_16_be"),
]


@given(TEXTS, TEXTS, st.sampled_from(FORMS))
def test_unicode_text_survives_reading_writing_and_reading_again(text, added, form):
    bom, codec = form
    added = "x" + unix_lines(added)
    source = Source.decode("a.md", bom + text.encode(codec))
    assert (source.text, source.codec, source.apply([])) == (unix_lines(text), codec, source.data)
    written = source.apply([Splice(len(source.text), len(source.text), added)])
    assert written == source.data + added.replace("\n", source.newline).encode(codec)
    assert Source.decode("a.md", written).text == source.text + added


@given(
    st.lists(st.sampled_from(["証明書の更新", "髙橋さん", "ﾒﾓ", "①", "表示", "ソ", "npm", "\n"]), max_size=8)
)
def test_shift_jis_survives_an_edit(words):
    source, added = Source.decode("a.md", MEMORY.encode("cp932")), "".join(words)
    written = source.apply([Splice(0, 0, added)])
    assert written == (added + MEMORY).encode("cp932")
    assert Source.decode("a.md", written).text == added + MEMORY


@pytest.mark.parametrize("title", ["証明書の更新", "請求書を送る", "買い物", "テスト", "在庫の同期が止まる"])
def test_a_one_line_shift_jis_file_is_read(empty, title):
    empty.write(NAME, f"- [ ] {title}\r\n".encode("cp932"))
    assert [row["title"] for row in empty.json("list")] == [title]


@pytest.mark.parametrize("title", ["plain", "Müller café don’t", "証明書の更新"])
@pytest.mark.parametrize("damage", [b"20\xb0C", b"don\x92t", "あいう".encode()[:-1], b"\xff"])
def test_a_broken_byte_is_named_by_line_and_nothing_is_written(empty, title, damage):
    data = (
        f"# WM\r\n\r\n## 2026-11-01 - {title}\r\n\r\n- Next action: ask\r\n- log: ".encode()
        + damage
        + b"\r\n"
    )
    empty.write(NAME, data)
    (problem,) = empty.run("check", "--json").json["problems"]
    assert (problem["file"], problem["line"], problem["code"]) == (NAME, 6, "not_text")
    for command in (["list"], ["add", "請求書を送る"]):
        result = empty.run(*command)
        assert result.code == 1 and result.err.count(f"{NAME}:6: byte 0x") == 1
    assert empty.files() == {NAME: data}


def test_a_nul_is_named_by_line():
    with pytest.raises(Refusal, match=r"a\.md:3: .* NUL"):
        Source.decode("a.md", "一\n二\n三\0".encode())


def test_utf_16_that_is_cut_short_is_named_by_line():
    with pytest.raises(Refusal, match=r"a\.md:2: .* UTF-16"):
        Source.decode("a.md", "一\n二".encode("utf-16")[:-1])


def test_an_edit_never_leaves_shift_jis_that_cannot_be_recognised(empty):
    data = "# 台帳\n\n## 2026-11-01 - 請求書を送って入金を確かめる [完了 2026-11-02]\n".encode("cp932")
    empty.write(NAME, data)
    result = empty.run("compact")
    assert result.code == 1 and "save it as UTF-8" in result.err
    assert empty.files() == {NAME: data}


def test_settings_and_stdin_are_decoded_like_files(empty):
    empty.write("tasuki.toml", 'memory = ["npm→pnpm.md"]\n')
    empty.write("npm→pnpm.md", "- [ ] a→b\n")
    assert [(row["file"], row["title"]) for row in empty.json("list")] == [("npm→pnpm.md", "a→b")]
    assert empty.spawn("stash", "put", "log", input="npm→pnpm\n").code == 0
    assert empty.read("memory/handoff/stash/log.md").endswith("\nnpm→pnpm\n")
    empty.write("tasuki.toml", b"stale_days = 3\n# 20\xb0C\n")
    assert "tasuki.toml:2: byte 0xB0" in empty.run("list").err


def test_what_lies_far_down_a_file_still_counts():
    english, japanese = "- [ ] task\n" * 5000, "- [ ] 税計算の旧コードを消す\n"
    assert Source.decode("x.md", (english + japanese).encode("cp932")).text == english + japanese
    with pytest.raises(Refusal, match=r"x\.md:5001"):
        Source.decode("x.md", japanese.encode() * 5000 + japanese.encode("cp932"))


@pytest.mark.parametrize("codec", ["utf_8", "cp932"])
@pytest.mark.parametrize("lead", range(3))
def test_one_very_long_line_is_sampled_in_whole_letters(codec, lead):
    text = "あ" + "a" * lead + ("表示の設定を見直す。" * 70 + " ") * 200
    source = Source.decode("x.md", text.encode(codec))
    assert (source.codec, source.text) == (codec, text)
