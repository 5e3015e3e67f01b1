from unicodedata import normalize

import pytest

from samples import case
from workday import commit_all


def findings(folder):
    return {check["path"]: check["finding"] for check in folder.json("resume", "改訂")["checks"]}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("docs/料金.mdを直す", {"docs/料金.md": "undated"}),
        ("比較表をdocs/料金.mdに足す", {"docs/料金.md": "undated"}),
        ("料金.mdとdocs/無い.mdを見比べる", {"料金.md": "undated", "docs/無い.md": "missing"}),
        ("結果をout/report.mdにまとめる", {"out/report.md": "planned"}),
        ("a.mdとb.mdを作成する", {"a.md": "planned", "b.md": "planned"}),
        ("spec.md を読んで out/a.csv を出力", {"spec.md": "missing", "out/a.csv": "planned"}),
        ("Create a summary in out/a.md", {"out/a.md": "planned"}),
        ("翻訳ファイルの作成（`locales/ja.json`）", {"locales/ja.json": "planned"}),
        ("Add gone.md to the menu", {"gone.md": "missing"}),
        ("draft.md を書き直す", {"draft.md": "missing"}),
        ("draft.md の続きを書く", {"draft.md": "missing"}),
        ("tests/test_a.py を追加する", {"tests/test_a.py": "planned"}),
        ("見積書_A社.pdf を送る", {"見積書_A社.pdf": "missing"}),
        ("問い合わせの一覧.xlsx を確認", {"問い合わせの一覧.xlsx": "missing"}),
        ("Write out/a.md from notes/b.md.", {"out/a.md": "planned", "notes/b.md": "missing"}),
        ("Add a row to docs/gone.md", {"docs/gone.md": "missing"}),
        ("`docs/my notes.md` を確認", {"docs/my notes.md": "undated"}),
        ("`pytest docs/料金.md` を実行", {"docs/料金.md": "undated"}),
        ("[表](../docs/my%20notes.md) と [[料金]]", {"../docs/my notes.md": "undated", "料金.md": "undated"}),
        ("docs/に置いたものを見る", {"docs/": "undated"}),
        ("https://example.com/a.htmlを確認", {"https://example.com/a.html": "unchecked"}),
        ("(see example.com/pricing).", {"example.com/pricing": "unchecked"}),
        ("11/20 に A/B テスト、CI/CD、Node.js v1.2、a@example.com、e.g. /pricing、1.5倍", {}),
    ],
)
def test_paths_in_prose(empty, step, expected):
    empty.write("docs/料金.md", "")
    empty.write("docs/my notes.md", "")
    empty.write(empty.ledger, case("改訂", step=step))
    assert findings(empty) == expected


def test_a_case_that_names_thousands_of_paths(empty):
    names = [f"out/{number}.md" for number in range(2000)]
    empty.write(empty.ledger, case("改訂", step="[[" * 2000 + " ".join(f"{name} を作成。" for name in names)))
    assert findings(empty) == dict.fromkeys(names, "planned")


def test_which_is_newer(empty):
    ledger = case("改訂", step="old.md new.md both.md dirty.md same.md を確認", updated="2026-11-13 15:00")
    empty.write(empty.ledger, ledger)
    for name in ("old", "new", "both", "dirty", "same"):
        empty.write(f"{name}.md", "1")
    commit_all(empty.root)
    empty.write("same.md", "2")
    commit_all(empty.root, "2026-11-13T15:00:40+09:00")
    assert empty.json("resume", "改訂")["newer"] == "ledger"
    empty.write("both.md", "2")
    empty.write(empty.ledger, ledger + case("別件"))
    commit_all(empty.root, "2026-11-13T16:00:00+09:00")
    empty.write("dirty.md", "2")
    assert empty.json("resume", "改訂")["newer"] == "unknown"
    empty.git("stash")
    empty.write("new.md", "2")
    commit_all(empty.root, "2026-11-13T06:05:00+00:00", "Rewrite the table")
    empty.git("stash", "pop")
    assert findings(empty) == {
        "old.md": "unchanged", "new.md": "committed", "both.md": "unchanged", "dirty.md": "uncommitted",
        "same.md": "unchanged",
    }  # fmt: skip
    result = empty.json("resume", "改訂")
    assert result["newer"] == "world" and "15:05 Rewrite the table" in result["prompt"]


def test_the_id_links_folders_and_logs(empty):
    empty.write(empty.ledger, case("改訂"))
    for name in (
        "out/20261101_改訂/20261101_改訂.md",
        "logs/run-20261101_改訂.log",
        "out/20261101_改訂版/a.md",
    ):
        empty.write(name, "")
    empty.git("init")
    assert findings(empty) == {
        "logs/run-20261101_改訂.log": "uncommitted",
        "out/20261101_改訂": "uncommitted",
    }


def test_a_gate_stops_at_step_four(vault):
    going, waiting = vault.json("resume", "料金"), vault.json("resume", "見積書")
    assert [step["number"] for step in going["steps"]] == [1, 2, 3, 4, 5]
    assert going["steps"][0]["lines"] == ["1 in progress, 1 at a gate"]
    assert going["steps"][4]["lines"] == ["比較表を直す"]
    assert len(waiting["steps"]) == 4 and waiting["stopped_at_gate"]
    assert "Do not take its next step" in vault.ok("resume", "見積書").out
    assert vault.run("resume", "採用").code == vault.run("resume", "旧証明書").code == 1


def test_the_prompt_is_masked(empty):
    from tasuki.workflows.entries.cases import find_case
    from tasuki.workflows.resume import resume

    token = "ghp_" + "aB3dE6gH9" * 4
    step = f"{token} と https://me:hunter2hunter2@example.com/x で\x1b[2J試す"
    empty.write(empty.ledger, case("改訂", step=step))
    workspace = empty.workspace()
    prompt = resume(workspace, find_case(workspace, "改訂")).prompt
    assert "試す" in prompt and not any(part in prompt for part in (token, "hunter2", "\x1b"))


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_ledger", ["NFC", "NFD"])
def test_names_as_macos_lists_them(empty, on_disk, in_ledger):
    names = ["docs/ガイド.md", ".notes/café.md"]
    for name in names:
        empty.write(normalize(on_disk, name), "")
    step = normalize(in_ledger, "これでdocs/ガイド.mdと .notes/café.md を読んで、ログ.md を作成")
    empty.write(empty.ledger, case("改訂", step=step))
    assert findings(empty) == dict.fromkeys(names, "undated") | {"ログ.md": "planned"}
