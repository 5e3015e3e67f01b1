import pytest

from samples import MEMORY, entry
from tasuki.markdown.links import linked_paths
from tasuki.workflows.promote.destinations import suggest
from tasuki.workflows.promote.remembered import markdown_files

NAME = "memory/working-memory.md"
WIRING = ["--trigger", "発行の前: 期限", "--wire", "before-command", "--match", "*token*"]


@pytest.mark.parametrize(
    ("options", "created", "holds"),
    [
        (["adr"], "docs/decisions/0001-夜間バッチの認証エラー.md", "- ステータス: Proposed\n"),
        (["lesson", *WIRING], "memory/feedback_token_expiry.md", 'trigger: "発行の前: 期限"\n'),
        (["lesson"], "memory/knowledge/token_expiry.md", "type: knowledge\n"),
        (["memory/feedback_x.md", *WIRING], "memory/feedback_x.md", 'match: "*token*"\n'),
        (["daily"], "daily/2026-11-16.md", "## 夜間バッチの認証エラー\n\n- 背景:\n  - トークン"),
        (["concept"], "memory/concepts/夜間バッチの認証エラー.md", "status: proposed\n"),
        (["notes/運用 (旧).md"], "notes/運用 (旧).md", "](../memory/working-memory.md) 2026-10-28 ("),
    ],
)
def test_each_destination_gets_its_shape_and_one_undo(vault, options, created, holds):
    before = vault.files()
    result = vault.json("promote", "夜間バッチ", "--to", *options)
    assert (result["files"][0], result["files"][-1]) == (created, NAME)
    assert holds in vault.read(created) and "期限を監視に入れる" in vault.read(created)
    shown = vault.json("show", result["id"])
    assert shown["status"] == "done" and f"- 昇格済み: [{created}](" in shown["text"]
    vault.ok("undo")
    assert vault.files() == before


def test_a_lesson_gets_one_index_line(vault):
    index = (
        "# Index\n\n## Feedback\n\n- [a](feedback_a.md) — x\n"
        "- [b](feedback_b.md) — x\n\n## Other\n\n- [c](c.md) — y\n"
    )
    vault.write("memory/MEMORY.md", index)
    vault.ok("promote", "夜間バッチ", "--to", "memory/feedback_x.md", *WIRING)
    line = "- [夜間バッチの認証エラー](feedback_x.md) — 発行の前: 期限\n"
    assert vault.read("memory/MEMORY.md") == index.replace("\n## Other", f"{line}\n## Other")


def test_a_task_stays_open_unless_it_becomes_a_case(vault):
    vault.ok("promote", "旧証明書", "--to", "daily")
    assert vault.json("show", "旧証明書")["status"] == "open"
    identity = vault.json("promote", "旧証明書", "--to", "case")["id"]
    assert vault.json("show", identity)["status"] == "done"
    case = vault.json("case", "list")[-1]
    assert (case["id"], case["state"], case["next"]) == (
        "20261116_旧証明書の削除予約",
        "active",
        "2026-11-16 以降に2本とも消す",
    )


def test_a_done_entry_is_promoted_and_keeps_its_date(vault):
    vault.ok("promote", "ログの保存", "--to", "adr")
    link = "- 昇格済み: [docs/decisions/0001-ログの保存期間.md](../docs/decisions/0001-ログの保存期間.md)\n"
    assert vault.read(NAME) == MEMORY + link


@pytest.mark.parametrize(
    ("existing", "created"),
    [
        ("docs/adr/007-x.md", "docs/adr/008-use-x.md"),
        ("02_Knowledge/decisions/ADR-0009-x.md", "02_Knowledge/decisions/ADR-0010-use-x.md"),
        ("docs/decisions/DEC-004.md", "docs/decisions/DEC-005.md"),
        ("docs/decisions/2026-04-27-x.md", "docs/decisions/2026-11-16-use-x.md"),
        ("docs/decisions/2026_4_27_x.md", "docs/decisions/2026_11_16_use-x.md"),
        ("docs/decisions/20260427-x.md", "docs/decisions/20261116-use-x.md"),
        ("docs/decisions/2026.04.27 x.md", "docs/decisions/2026.11.16 use-x.md"),
        ("docs/decisions/2026-04-27-a.md 2026-05-01-b.md 0001-c.md", "docs/decisions/2026-11-16-use-x.md"),
        ("docs/decisions/2026-04-27-a.md 0001-b.md 0002-c.md", "docs/decisions/0003-use-x.md"),
        ("docs/decisions/use-a.md use-b.md", "docs/decisions/use-x.md"),
        ("docs/decisions/2026-11-16-use-x.md", "docs/decisions/2026-11-16-use-x-2.md"),
        ("docs/decisions/adr-2026-04-27-x.md", "docs/decisions/adr-2026-11-16-use-x.md"),
        ("docs/decisions/2026年4月27日の会議.md", "docs/decisions/2026年11月16日-use-x.md"),
        ("docs/adr/0007 Use Postgres.md", "docs/adr/0008 use-x.md"),
        ("docs/adr/ADR 007 - Use Postgres.md", "docs/adr/ADR 008 - use-x.md"),
        ("docs/adr/07.認証方式.md", "docs/adr/08.use-x.md"),
        ("docs/adr/007認証方式.md", "docs/adr/008-use-x.md"),
        ("docs/adr/007-x.MD", "docs/adr/008-use-x.md"),
    ],
)
def test_an_adr_is_named_like_its_neighbours(empty, existing, created):
    folder, _, names = existing.rpartition("/")
    for name in names.replace(".md ", ".md/").split("/"):
        empty.write(f"{folder}/{name}", "x")
    empty.write(NAME, entry("Use ../X"))
    assert empty.json("promote", "Use", "--to", "adr")["files"][0] == created


def test_in_a_vault_links_are_wikilinks_and_daily_notes_follow_obsidian(vault):
    vault.write(".obsidian/daily-notes.json", '{"folder": "日記/", "format": "YYYY/MM/[d]DD"}')
    vault.write("日記/2026/11/d16.md", "朝のメモ")
    vault.ok("promote", "旧証明書", "--to", "daily")
    assert vault.read("日記/2026/11/d16.md").startswith("朝のメモ\n\n## 旧証明書の削除予約\n")
    assert "- 昇格済み: [[日記/2026/11/d16]]\n" in vault.read(NAME)


@pytest.mark.parametrize(
    ("to", "code"), [("../out.md", 1), ("/tmp/tasuki-out.md", 1), (".git/x.md", 1), (NAME, 1), ("x.sh", 2)]
)
def test_a_bad_destination_changes_nothing(vault, to, code):
    before = vault.files()
    assert vault.run("promote", "旧証明書", "--to", to).code == code
    assert vault.files() == before and not (vault.root / to).resolve().exists() ^ (to == NAME)


def test_an_entry_with_a_secret_is_not_promoted_but_can_be_put_away(empty):
    empty.write(NAME, entry("鍵", action="パスワード: hunter2hunter2"))
    result = empty.run("promote", "鍵", "--to", "adr")
    assert result.code == 1 and "a password" in result.err and "hunter2" not in result.err
    for command in (["done", "鍵"], ["compact"], ["restore", "鍵"]):
        empty.ok(*command)
    assert "hunter2hunter2" in empty.read(NAME)


@pytest.mark.parametrize(
    ("written", "first"),
    [
        (
            "\n  PJメモ\n  （定着したら feedback_rotation.md を作る）",
            ["PJメモ", "memory/feedback_rotation.md", "daily"],
        ),
        ("恒久化ならdocs/rules.md", ["docs/rules.md", "PJメモ"]),
        ("[[projects/shop]] / ADR", ["projects/shop.md", "adr"]),
        ("[[Warehouse]]、[[新しいノート]]", ["projects/warehouse.md", "新しいノート.md"]),
        ("片づいたらこのエントリごと消してよい", ["PJメモ", "daily", "case"]),
        ("../../etc/x.md、~/x.md", ["PJメモ"]),
    ],
)
def test_destinations_come_best_first(vault, written, first):
    vault.write("projects/warehouse.md", "x")
    vault.write(NAME, MEMORY.replace("昇格先候補: PJメモ", f"昇格先候補: {written}"))
    workspace = vault.workspace()
    document = workspace.read(vault.memory)
    [target] = [candidate for candidate in document.entries if "旧証明書" in candidate.title]
    found = suggest(workspace, document, target)
    names = [
        workspace.name_of(s.destination.path) if s.destination.path else s.label or s.destination.shape
        for s in found
    ]
    assert names[: len(first)] == first


def test_the_ledgers_path_means_a_case(vault):
    vault.ok("promote", "旧証明書", "--to", "06-todo/ledger.md")
    assert vault.json("case", "list")[-1]["id"] == "20261116_旧証明書の削除予約"


def test_relative_links_still_lead_to_their_files(empty):
    empty.write("docs/a.md", "x")
    empty.write(NAME, entry("題", action="[資料](../docs/a.md#top) と [外](https://example.com/a.md) を読む"))
    [created, _] = empty.json("promote", "題", "--to", "adr")["files"]
    assert "[資料](../../docs/a.md#top) と [外](https://example.com/a.md)" in empty.read(created)


def test_a_retry_and_a_broken_destination_are_refused(vault):
    vault.write("notes.md", "# x\n\n```\nopen")
    vault.ok("promote", "旧証明書", "--to", "daily")
    before = vault.files()
    assert "Promoted before" in vault.run("promote", "旧証明書", "--to", "daily").err
    assert "notes.md:3: this code fence" in vault.run("promote", "旧証明書", "--to", "notes.md").err
    assert vault.files() == before


def test_a_link_by_reference_still_leads_to_its_file(empty):
    empty.write("docs/a.md", "x")
    empty.write(NAME, entry("題", action="[資料][a] を読む") + "[a]: ../docs/a.md\n")
    empty.ok("promote", "題", "--to", "notes/2026/x.md")
    assert "[a]: ../../docs/a.md\n" in empty.read("notes/2026/x.md")


@pytest.mark.parametrize("name", ["C#.md", "なぜ?.md", "100%25.md", "a <b>.md", "a\\(b.md", "運用 (旧).md"])
def test_the_link_that_is_left_leads_to_the_file(vault, name):
    vault.ok("promote", "旧証明書", "--to", f"notes/{name}")
    assert linked_paths(vault.read(NAME), vault.memory, vault.root) == [vault.root / "notes" / name]


def test_every_match_that_is_given_is_kept(vault):
    vault.ok("promote", "夜間バッチ", "--to", "lesson", *WIRING, "--match", "*secret*")
    assert [len(vault.json("lessons", "test", text)) for text in ("get token", "get secret")] == [1, 1]


def test_the_picker_offers_files_that_exist_even_where_git_ignores_the_workspace(vault):
    vault.write("notes/Plan.MD", "x")
    vault.write("../.gitignore", "*\n")
    vault.git("init", "-q", "..")
    assert markdown_files(vault.workspace()) == ["06-todo/ledger.md", NAME, "notes/Plan.MD"]


def test_prose_under_a_bookkeeping_field_is_promoted(empty):
    text = "## 2026-11-15 題\n\n種別: ADR候補\n速さを取る。\n\n昇格先候補: ADR\n  のちに規約\n費用は同じ。\n"
    empty.write(NAME, text)
    empty.ok("promote", "題", "--to", "notes.md")
    assert empty.read("notes.md").startswith("## 題\n\n速さを取る。\n\n費用は同じ。\n\n出典")


def test_a_link_in_a_new_cases_step_still_leads_to_its_file(empty):
    empty.write("memory/a.md", "x")
    empty.write(NAME, entry("題", action="[資料](a.md) を読む"))
    empty.ok("promote", "題", "--to", "case")
    case = empty.json("resume", "題")
    assert case["next"] == "[資料](../memory/a.md) を読む"
    assert [check["finding"] for check in case["checks"]] == ["undated"]


def test_a_lesson_is_listed_in_a_shift_jis_index(vault):
    index = vault.write("memory/MEMORY.md", "# 索引\n\nここには教訓の一覧を書きます。\n".encode("cp932"))
    vault.ok("promote", "旧証明書", "--to", "lesson", "--trigger", "消す前", "--wire", "session-start")
    assert index.read_bytes().decode("cp932").endswith(".md) ― 消す前\n")


@pytest.mark.parametrize(
    ("old", "new"), [("2026-04-27: ", "2026-11-16: "), ("ADR-20260427 ", "ADR-20261116 "), ("3 つの", "")]
)
def test_a_dated_record_is_titled_like_its_neighbours(empty, old, new):
    empty.write("docs/decisions/2026-04-27-x.md", f"# {old}案\n\n## 背景\n\nあ\n\n## 決定\n\nい\n")
    empty.write(NAME, entry("題"))
    assert empty.read(empty.json("promote", "題", "--to", "adr")["files"][0]).startswith(f"# {new}題\n")


WIRED = ("--trigger", "消す前", "--wire", "session-start")


@pytest.mark.parametrize("to", [("adr",), ("lesson",), ("lesson", *WIRED), ("concept",)])
def test_a_retry_makes_no_second_record(vault, to):
    vault.ok("promote", "旧証明書", "--to", *to)
    before = vault.files()
    assert "Promoted before" in vault.run("promote", "旧証明書", "--to", *to).err
    assert vault.files() == before


def test_a_lesson_gets_the_name_that_its_entry_gives(empty):
    empty.write(
        NAME, "## 2026-11-02 認証の失敗\n- 種別: 失敗学習\n- 昇格先候補: feedback_rotation.md 新規作成\n"
    )
    assert "memory/knowledge/rotation.md" in empty.json("promote", "認証", "--to", "lesson")["files"]
    assert "memory/feedback_rotation.md" in empty.json("promote", "認証", "--to", "lesson", *WIRED)["files"]
