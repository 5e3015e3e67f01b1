import pytest

from samples import MEMORY, entry
from tasuki.desk_state.snapshot import read_snapshot

OTHER = "\n## 2026-07-01 未対応の請求を直す\n- 種別: 未完了タスク\n- 次アクション: 直す\n"
SHAPES = {
    "record": "## 2026-07-02 pay rent\n- Kind: Unfinished task\n- Next action: pay\n",
    "item": "# Todo\n\n- [ ] pay rent\n- [ ] call\n",
    "item with notes": "# Todo\n\n- [ ] pay rent\n  - Done: the first half\n- [ ] call\n",
    "last item": "# Todo\n\n- [ ] call\n- [ ] pay rent",
    "row with notes": "| Task | Status | Notes |\n|---|---|---|\n| pay rent | Todo | soon |\n",
    "row": "| Task | Status |\n|---|---|\n| pay rent | Todo |\n| call | Todo |\n",
}
ENDINGS = [
    (["--as", "dropped"], "dropped"),
    (["--as", "dropped", "--note", "not needed [yet] | ever"], "dropped — not needed"),
    (["--as", "duplicate", "--by", "未対応の請求"], "duplicate of “未対応の請求を直す”"),
    (["--as", "superseded", "--by", "未対応の請求"], "superseded by “未対応の請求を直す”"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("options", "words"), ENDINGS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_reason_stays_readable_until_the_entry_is_reopened(empty, shape, options, words, newline):
    text, files = SHAPES[shape].replace("\n", newline), ("--file", "todo.md", "--file", "other.md")
    (empty.root / "todo.md").write_bytes(text.encode())
    empty.write("other.md", OTHER)
    id = empty.json("done", "pay rent", *options, *files)["id"]
    assert words in empty.read("todo.md")
    assert empty.json("show", id, *files)["status"] == "done"
    empty.ok("reopen", id, *files)
    assert (empty.root / "todo.md").read_bytes() == text.encode()


def test_the_heading_gets_the_usual_tag(vault):
    vault.ok("done", "旧証明書", "--as", "duplicate", "--by", "キャッシュ")
    text = vault.read(vault.memory)
    assert "[完了 2026-11-16]\n" in text
    assert "- 完了: 重複 → 「" in text
    vault.ok("reopen", "旧証明書")
    assert vault.read(vault.memory) == MEMORY


def test_a_case_keeps_four_fields(empty):
    fields = (
        "状態: 進行中（先方と調整）\n次の一手: 送る\n人間ゲート: なし\n最終更新: 2026-07-20T10:00:00+09:00\n"
    )
    empty.write(empty.ledger, f"## 20260720_見積\n{fields}")
    empty.ok("done", "見積", "--as", "dropped", "--note", "予算が未定")
    shown = empty.json("show", "20260720_見積")
    assert shown["state"] == "done"
    assert "状態: 完了（先方と調整） — 2026-11-16: 取り下げ — 予算が未定\n" in shown["text"]
    assert len(shown["text"].splitlines()) == 5
    empty.ok("reopen", "見積")
    assert "状態: 進行中（先方と調整）\n" in empty.read(empty.ledger)


def test_two_entries_are_never_closed_in_favour_of_each_other(vault):
    assert vault.run("done", "旧証明書", "--as", "duplicate", "--by", "旧証明書").code == 1
    assert vault.run("done", "旧証明書", "--by", "キャッシュ").code == 1
    assert vault.read(vault.memory) == MEMORY
    vault.ok("done", "旧証明書", "--as", "duplicate", "--by", "キャッシュ")
    assert vault.run("done", "キャッシュ", "--as", "duplicate", "--by", "旧証明書").code == 1


def test_a_reason_is_written_and_read_in_shift_jis(vault):
    for path in (vault.memory, vault.ledger):
        path.write_bytes((vault.read(path) + OTHER * (path == vault.memory)).encode("cp932"))
    before, case = vault.memory.read_bytes(), vault.json("case", "list")[0]["id"]
    vault.ok("done", "未対応の請求", case, "--as", "dropped", "--note", "不要になった")
    assert "完了: 取り下げ ― 不要になった" in vault.memory.read_bytes().decode("cp932")
    vault.ok("reopen", "未対応の請求", case)
    assert vault.memory.read_bytes() == before
    assert "取り下げ" not in vault.ledger.read_bytes().decode("cp932")


@pytest.mark.parametrize(("ending", "is_named"), [([], True), (["--as", "dropped"], False)])
def test_compact_asks_for_no_promotion_of_what_was_given_up(empty, ending, is_named):
    empty.write(empty.memory, OTHER.replace("未完了タスク", "ADR候補"))
    empty.ok("done", "請求", *ending)
    assert bool(empty.json("compact")["notes"]) == is_named


def test_an_entry_that_two_files_have_is_named_by_ids_that_commands_accept(empty):
    for name in (empty.memory, "TODO.md"):
        empty.write(name, entry("夜間バッチの認証エラーを調べる", action="2026-11-01 までに直す"))
    own, copy = empty.json("evidence")
    assert [one["id"] for one in own["related"]] == [copy["id"]]
    assert f"- {own['id']} " in empty.ok("brief").out
    assert {row["id"] for row in empty.json("review")["rows"] if row["id"]} == {own["id"], copy["id"]}
    shown = read_snapshot(empty.workspace(), archives=False).documents
    assert [one.entries[0].id for one in shown] == [own["id"], copy["id"]]
    empty.ok("done", copy["id"], "--as", "duplicate", "--by", own["id"])
    assert "重複" in empty.read("TODO.md")
