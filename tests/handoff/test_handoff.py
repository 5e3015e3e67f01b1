from unicodedata import normalize

import pytest

from hooked import BATON, CASE, KEY, Session, committed
from samples import LEDGER, case


def save(vault, *more):
    return vault.json("baton", "save", *BATON, *more)


def test_a_baton_is_markdown_with_all_its_parts(vault):
    vault.ok("stash", "put", "調査ログ", "長い話")
    more = (
        "--decision",
        "税込で書く",
        "--decision",
        "年額は載せない",
        "--blocker",
        "法務の確認",
        "--validation",
        "目視のみ",
    )
    assert save(vault, *more, "--stash", "調査ログ", "--case", "料金")["files"] == [
        f"memory/handoff/{CASE}.md"
    ]
    assert "## 決定事項\n\n- 税込で書く\n- 年額は載せない\n" in vault.read(f"memory/handoff/{CASE}.md")
    baton = vault.json("baton", "show")
    assert (baton["case"], baton["next"], baton["stash"]) == (CASE, "3列目を書く", ["調査ログ"])
    assert baton["saved"] == "2026-11-16T10:00:00+09:00"
    assert (baton["blockers"], baton["validation"]) == ("- 法務の確認", "目視のみ")


@pytest.mark.parametrize("text", ["a\n## Next action\nb", "x\n```\nopen", "<!-- c", "Goal: y\n---\n- [ ] z"])
def test_text_stays_in_its_part(vault, text):
    save(vault, "--state", text)
    baton = vault.json("baton", "show")
    assert (baton["goal"], baton["state"], baton["next"]) == ("比較表を公開する", text, "3列目を書く")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("baton", "save", *BATON, "--validation", "長" * 1400), "“Validation” (4200 bytes). Move logs"),
        (("baton", "save", *BATON, "--stash", "nowhere"), "no stash “nowhere”"),
        (("baton", "save", *BATON, "--goal", " "), "needs: Goal"),
        (("baton", "save", *BATON, "--blocker", KEY), "API key"),
        (("baton", "save", *BATON, "--topic", KEY), "API key"),
        (("baton", "save", *BATON, "--case", "旧証明書"), "旧証明書"),
        (("stash", "put", "log", f"key is {KEY}"), "API key"),
        (("stash", "put", "../../escape", "x"), "cannot be a stash key"),
        (("stash", "put", "log", " "), "needs some text"),
        (("stash", "get", "log"), "no stash"),
        (("baton", "show"), "No such baton"),
    ],
)
def test_refusals_write_nothing(vault, arguments, message):
    before, result = vault.files(), vault.run(*arguments)
    assert (result.code, vault.files()) == (1, before)
    assert message in result.err
    assert KEY not in result.err


def test_earlier_versions_are_kept_byte_for_byte_and_undo_reverses_a_save(vault):
    (name,) = save(vault)["files"]
    edited = vault.write(name, (vault.read(name) + "\n手で足した行\n").replace("\n", "\r\n").encode("cp932"))
    before = vault.files()
    save(vault, "--next", "公開する")
    assert vault.files()["memory/handoff/earlier/baton/001.md"] == before[name]
    assert "公開する\r\n".encode("cp932") in edited.read_bytes()
    assert "手で足した行" in vault.ok("baton", "show", "--earlier", "1").out
    assert save(vault, "--next", "公開する")["files"] == []
    vault.ok("undo")
    assert vault.files() == before


def test_parallel_cases_branches_and_sessions_keep_their_own(vault):
    vault.write(vault.ledger, LEDGER + "\n" + case("別件"))
    committed(vault)
    files = save(vault, "--case", "料金")["files"] + save(vault, "--case", "別件")["files"]
    for branch in ("fix/a", "fix-a"):
        vault.git("checkout", "--quiet", "-b", branch)
        files += save(vault, "--goal", branch)["files"]
    assert len(set(files)) == len(files) == 4

    one, other = Session(vault).start(), Session(vault, "codex").start()
    one.tasuki("baton", "save", *BATON, "--goal", "一つ目")
    other.tasuki("baton", "save", *BATON, "--goal", "二つ目")
    one.tasuki("baton", "save", *BATON, "--goal", "一つ目の続き")
    goals = [baton["goal"] for baton in vault.json("baton", "list") if baton["branch"] == "fix-a"]
    assert sorted(goals) == ["一つ目の続き", "二つ目"]
    assert "二つ目" in other.tasuki("baton", "show").out


def test_a_stash_comes_back_as_it_was_put(vault):
    text = "---\ntitle: x\n---\n\n# 調査\n```\nopen fence\n\n"
    assert vault.spawn("stash", "put", "log", input=text).code == 0
    assert vault.json("stash", "get", "log")["text"] == text
    vault.ok("stash", "put", "log", "second")
    assert vault.json("stash", "get", "log", "--earlier", "1")["text"] == text
    assert [stash["entry_key"] for stash in vault.json("stash", "list")] == ["log"]
    assert vault.json("baton", "list") == []


def test_a_stash_of_another_case_is_not_overwritten(vault):
    vault.ok("stash", "put", "log", "mine", "--case", "料金")
    assert CASE in vault.run("stash", "put", "log", "theirs", "--case", "見積書").err
    assert vault.run("stash", "put", "LOG", "theirs").code == 1
    assert vault.ok("stash", "get", "log").out == "mine\n"


def test_handoff_files_written_without_tasuki_are_read(vault):
    vault.write("引き継ぎ.md", "# 金曜の引き継ぎ\n\n自由な文章。\n")
    vault.write(
        "HANDOFF.md",
        "The tag is signed.\n\n"
        "Goal:\nShip it.\n\nNext action: tag the release\nWorkStash:\nsee entry_key=notes.\n",
    )
    labelled, free = vault.json("baton", "list")
    assert (labelled["goal"], labelled["next"], labelled["stash"]) == (
        "Ship it.",
        "tag the release",
        ["notes"],
    )
    assert (free["file"], free["goal"]) == ("引き継ぎ.md", None)
    assert "自由な文章。" in vault.ok("baton", "show", "引き継ぎ").out
    assert "The tag is signed" in vault.ok("brief").out


def test_an_earlier_version_goes_by_its_own_name(vault):
    for text in ("old", "new"):
        vault.ok("stash", "put", "log", text)
        vault.ok("baton", "save", *BATON, "--goal", text, "--topic", "pricing")
    assert vault.json("stash", "get", "log", "--earlier", "1")["entry_key"] == "log"
    assert vault.ok("baton", "show", "pricing", "--earlier", "1").out.startswith("pricing (")


def test_a_coloured_log_is_stashed_as_a_plain_one(vault):
    vault.ok("stash", "put", "log", "\x1b[1;31mFAILED\x1b[0m\x1b[K test_a")
    assert vault.ok("stash", "get", "log").out == "FAILED test_a\n"
    before = vault.files()
    assert "secret" in vault.run("stash", "put", "leak", f"\x1b[31m{KEY}\x1b[0m").err
    assert vault.files() == before


def test_front_matter_that_is_typed_without_quotes_is_read(vault):
    front = f"type: baton\ncase: {CASE}\ntopic: fix: login\nbranch: issue #44\nsaved: 2026-11-16 09:00"
    vault.write("memory/handoff/login.md", f"---\n{front}\n---\n\n## Goal\nLog in\n## Next action\nTest\n")
    (baton,) = vault.json("baton", "list")
    assert (baton["case"], baton["branch"]) == (CASE, "issue #44")
    assert baton["saved"] == "2026-11-16T09:00:00+09:00"
    vault.write("memory/handoff/stash/log.md", f"---\ncase: {CASE}\nabout: a: b\n---\n\nmine\n")
    assert CASE in vault.run("stash", "put", "log", "theirs", "--case", "見積書").err


def test_a_stash_whose_name_is_decomposed_stays_on_its_baton(vault):
    decomposed = normalize("NFD", "調査ログ")
    vault.write(f"memory/handoff/stash/{decomposed}.md", "長い話\n")
    (name,) = save(vault, "--stash", "調査ログ")["files"]
    assert vault.json("baton", "show")["stash"] == ["調査ログ"]
    vault.write(name, normalize("NFD", vault.read(name)))
    assert vault.json("baton", "show")["stash"] == ["調査ログ"]


def test_a_headline_that_is_cut_shows_no_part_of_a_token(vault):
    vault.write("HANDOFF.md", "word " * 75 + "ghp_" + "a1" * 18)
    listed = vault.ok("baton", "list").out
    assert "word" in listed and "a1a1" not in listed


def test_a_stash_that_cannot_be_read_is_named(vault):
    [name] = vault.json("stash", "put", "log", "text")["files"]
    vault.ok("stash", "put", "other", "text")
    vault.write(name, b"\0\xff\0\0\x01")
    result = vault.run("stash", "list")
    assert result.code == 1 and "other" in result.out and f"{name}:1: not text" in result.err


def test_a_key_in_a_long_gate_is_masked_before_the_gate_is_cut(vault):
    save(vault, "--case", "料金")
    gate = f"承認待ち {'あ' * 75} {KEY}"
    vault.write(vault.ledger, LEDGER.replace("（未到達）", gate))
    shown = vault.ok("baton", "show", CASE).out
    assert "あ [masked]" in shown and KEY[:12] not in shown
