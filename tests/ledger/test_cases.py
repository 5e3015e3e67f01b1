from unicodedata import normalize

import pytest
import yaml

from samples import LEDGER, case

PRICING, QUOTE = "20261109_料金ページ改訂", "20261112_見積書の送付"


def test_a_case_from_start_to_archive(empty):
    def written(state, step, gate):
        fields = f"状態: {state}\n次の一手: {step}\n人間ゲート: {gate}"
        return f"## 20261116_商談_A社\n{fields}\n最終更新: 2026-11-16 10:00 JST\n"

    rejected, sent = "（2026-11-16 差し戻し: 金額）", "（2026-11-16 送信済み: 提案メール）"
    steps = [
        (("start", "商談 A社", "--next", "下調べ"), ("進行中", "下調べ", "（未到達）")),
        (("next", "商談", "提案書"), ("進行中", "提案書", "（未到達）")),
        (("gate", "商談", "approval", "金額"), ("人間ゲート待ち", "提案書", "承認待ち（金額）")),
        (("reject", "商談", "--next", "値引き"), ("進行中", "値引き", f"（未到達）{rejected}")),
        (
            ("gate", "商談", "send", "送信待ち（提案メール）"),
            ("人間ゲート待ち", "値引き", f"送信待ち（提案メール）{rejected}"),
        ),
        (("pass", "商談", "--next", "記録"), ("進行中", "記録", f"（未到達）{rejected}{sent}")),
    ]
    for arguments, fields in steps:
        assert empty.json("case", *arguments)["id"] == "20261116_商談_A社"
        assert empty.read(empty.ledger) == "# タスク台帳\n\n" + written(*fields)
    before = empty.files()
    empty.ok("case", "done", "商談")
    assert empty.read("06-todo/archive/2026-11.md").endswith(
        written("完了", "記録", f"（未到達）{rejected}{sent}")
    )
    assert empty.json("case", "list") == []
    assert [record["state"] for record in empty.json("case", "list", "--all")] == ["done"]
    assert empty.run("case", "start", "20261116_商談 A社", "--next", "もう一度").code == 1
    empty.ok("undo")
    assert empty.files() == before


@pytest.mark.parametrize(
    "arguments",
    [
        ("next", QUOTE, "送る"),
        ("done", QUOTE),
        ("pass", PRICING, "--next", "x"),
        ("reject", PRICING, "--next", "x"),
        ("pass", QUOTE, "--next", " "),
        ("gate", PRICING, "approval", " "),
        ("gate", PRICING, "approval", "承認待ち"),
        ("gate", PRICING, "reply", "なし"),
        ("next", PRICING, ""),
        ("next", "採用ページ", "x"),
        ("next", "旧証明書", "x"),
        ("done", "旧証明書"),
        ("next", PRICING, "ghp_" + "aB3dE6gH9" * 4),
    ],
)
def test_refusals_change_nothing(vault, arguments):
    before = vault.files()
    result = vault.run("case", *arguments)
    assert result.code == 1 and ".py" not in result.err
    assert vault.files() == before


@pytest.mark.parametrize("variable", ["CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "TASUKI_PATROL"])
def test_an_agent_cannot_pass_a_gate(vault, monkeypatch, variable):
    monkeypatch.setenv(variable, "1234")
    result = vault.run("case", "pass", QUOTE, "--next", "送る")
    assert result.code == 1 and variable in result.err
    assert vault.read(vault.ledger) == LEDGER
    vault.ok("case", "gate", PRICING, "approval", "表の確認")


@pytest.mark.parametrize(("gate", "flag"), [("approval", "gate"), ("send", "gate"), ("reply", "reply")])
@pytest.mark.parametrize("name", ["launch", "公開"])
def test_each_gate_reads_back_whatever_its_line_says(empty, name, gate, flag):
    empty.ok("case", "start", name, "--next", "draft")
    empty.ok("case", "gate", name, gate, "reply to the approval mail\n## x")
    [record] = empty.json("case", "list")
    assert (record["state"], record["flags"]) == ("waiting", [flag])
    assert empty.read(empty.ledger).isascii() == name.isascii()


def test_text_stays_in_its_field(vault):
    vault.ok("case", "next", PRICING, "直す\n## 20261116_偽物\n状態: 完了\n```")
    assert [(r["id"], r["state"]) for r in vault.json("case", "list")] == [
        (PRICING, "active"),
        (QUOTE, "waiting"),
    ]
    vault.ok("check")


@pytest.mark.parametrize("codec", ["cp932", "utf-8-sig", "utf-16"])
def test_encoding_and_line_ends_are_kept(empty, codec):
    empty.write(empty.ledger, LEDGER.replace("\n", "\r\n").encode(codec))
    empty.ok("case", "next", PRICING, "公開する")
    expected = LEDGER.replace("比較表を直す", "公開する").replace("07:00", "10:00 JST")
    assert empty.ledger.read_bytes() == expected.replace("\n", "\r\n").encode(codec)
    empty.ok("case", "done", PRICING)
    assert f"## {PRICING}\r\n状態: 完了\r\n" in empty.files()["06-todo/archive/2026-11.md"].decode(codec)


@pytest.mark.parametrize("body", ["", "\n", "\n状態: 進行中\n次の一手:", "\n- **状態**: 進行中\n"])
def test_a_half_written_case_gets_its_four_fields(empty, body):
    empty.write(empty.ledger, "# 台帳\n\n## 20261101_途中" + body)
    empty.ok("case", "next", "途中", "続ける")
    [record] = empty.json("case", "list")
    assert (record["state"], record["next"], record["flags"]) == ("active", "続ける", [])
    assert "\n\n" not in empty.read(empty.ledger).partition("状態")[2]


def test_a_case_kept_in_front_matter_stays_valid(empty):
    front = "---\nstatus: 進行中\nnext: 調べる\nHuman gate: なし\nupdated: 2026-11-10 09:00\n---\n"
    path = empty.write("06-todo/単票.md", front + "# 単票\n\n本文\n")
    empty.ok("case", "next", "単票", "確認: a #b")
    assert yaml.safe_load(path.read_text().split("---")[1])["next"] == "確認: a #b"
    empty.ok("case", "done", "単票")
    assert "status: 完了" in path.read_text()


def test_a_finished_case_leaves_its_section_heading_behind(empty):
    empty.write(empty.ledger, "# 台帳\n\n## 進行中\n\n#" + case("深い"))
    empty.ok("case", "done", "深い")
    assert "進行中" not in empty.read("06-todo/archive/2026-11.md")


def test_a_dry_run_writes_nothing_and_a_named_file_gets_the_case(empty):
    empty.write("plans.md", case("既存"))
    assert "+## 20261116_新規" in empty.ok("case", "start", "新規", "--next", "x", "--dry-run").out
    assert list(empty.files()) == ["plans.md"]
    assert empty.json("case", "start", "新規", "--next", "x", "--file", "plans.md")["files"] == ["plans.md"]


def test_a_name_pasted_from_a_macos_folder_keeps_its_letters(empty):
    started = empty.json("case", "start", normalize("NFD", "ガイド改訂"), "--next", "下調べ")
    assert started["id"] == "20261116_ガイド改訂"


@pytest.mark.parametrize("command", [["done"], ["case", "done"]])
def test_a_case_with_an_unticked_box_is_not_archived_by_done(empty, command):
    empty.write(empty.ledger, case("見積") + "- [x] 送る\n- [ ] 請求する\n")
    assert "not ticked" in empty.ok(*command, "見積").err
    assert list(empty.files()) == ["06-todo/ledger.md"]
    assert "状態: 完了" in empty.read(empty.ledger)
    assert [row["title"] for row in empty.json("case", "list")] == ["請求する"]
    empty.ok("done", "請求する")
    empty.ok("compact")
    assert "請求する" in empty.read("06-todo/archive/2026-11.md")


def test_a_state_is_written_with_the_sign_that_other_cases_give_it(empty):
    others = case("甲", "🔴進行中") + case("乙", "🟡 人間ゲート待ち", "承認待ち（見積）")
    empty.write(empty.ledger, "# 台帳\n\n" + others)
    for command, running, waiting in [
        (("start", "丁", "--next", "書く"), 2, 1),
        (("gate", "丁", "send", "原稿"), 1, 2),
        (("pass", "乙", "--next", "送る"), 2, 1),
    ]:
        empty.ok("case", *command)
        text = empty.read(empty.ledger)
        assert (text.count("状態: 🔴進行中\n"), text.count("状態: 🟡 人間ゲート待ち\n")) == (running, waiting)
