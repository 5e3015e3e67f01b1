import pytest

from samples import case, entry
from tasuki.base.errors import Refusal
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.workflows.review.model import review
from tasuki.workflows.review.rows import ReviewRow, RowKind
from tasuki.workflows.workspaces import Workspaces
from workday import commit_all, open_rows, travel

NOTE = "daily/2026-11-16.md"


def acknowledge_all(folder):
    keys = [word for row in folder.json("review")["rows"] if row["open"] for word in ("--ack", row["key"])]
    return folder.json("review", *keys)


def test_each_kind_of_row(empty):
    done = "".join(entry(f"済{n}", day="2026-11-01", tail=" [完了 2026-11-02]") for n in range(21))
    empty.write(
        empty.memory,
        entry("今日", day="2026-11-16")
        + entry("明日期限", action="11/17 までに出す")
        + entry("明後日期限", action="11/18 までに出す")
        + entry("明日から", action="2026-11-17 以降に消す")
        + "## 2026-11-15 08:00 JST - 書きかけ\n\n- 種別: 未完了タスク\n\n"
        + done,
    )
    empty.write(
        empty.ledger,
        case("順調")
        + case("承認", "人間ゲート待ち", "承認待ち（金額）", "2026-11-13 09:00")
        + case("返事", "人間ゲート待ち", "先方回答待ち（日程）", "2026-11-13 09:00")
        + case("催促", "人間ゲート待ち", "先方回答待ち（日程）", "2026-11-10 09:00")
        + case("無名", "人間ゲート待ち", updated="2026-11-13 09:00")
        + case("白紙", step="", updated="2026-11-13 09:00")
        + case("放置", updated="2026-11-13 09:00")
        + case("来週", step="11/24 以降に再開", updated="2026-11-13 09:00"),
    )
    empty.write("06-todo/broken.md", b"\0\0\xff")
    empty.write("tasuki.toml", '[jobs]\nbackup = "1d"')
    before = empty.files()
    assert open_rows(empty) == [
        ("due", "明日期限"), ("due", "明日から"), ("due", "催促"), ("gate", "承認"), ("no_next", "白紙"),
        ("no_update", "放置"), ("incomplete", "書きかけ"), ("incomplete", "無名"),
        ("compact", "21 done entries"), ("silent_job", "backup: never ran"),
        ("failed", "06-todo/broken.md:1"),
    ]  # fmt: skip
    result = empty.json("review")
    assert [row["title"] for row in result["rows"] if row["kind"] == "changed"] == ["今日", "順調"]
    assert "clear" not in empty.ok("review").out
    assert acknowledge_all(empty)["clear"]
    assert empty.ok("review").out.endswith("All clear.\n")
    assert empty.files() == before and not (empty.root / ".tasuki").exists()


def test_the_next_working_day_skips_weekends_and_holidays(empty, monkeypatch):
    travel(monkeypatch, "2026-11-20T18:00")
    empty.write("tasuki.toml", "holidays = [2026-11-23]")
    empty.write(empty.memory, entry("火", action="11/24 までに") + entry("水", action="11/25 までに"))
    assert open_rows(empty) == [("due", "火")]


def test_snoozing_clears_a_row_and_it_returns_as_a_first_step(vault):
    vault.ok("snooze", "旧証明書", "--until", "明日")
    assert open_rows(vault) == [("gate", "見積書の送付")]
    steps = [step["title"] for step in vault.json("review")["first_steps"]]
    assert steps == ["見積書の送付", "料金ページ改訂", "旧証明書の削除予約"]


def test_an_acknowledgement_covers_today_and_what_was_seen(vault, monkeypatch):
    commit_all(vault.root)
    vault.write("a.txt", "1")
    vault.write("b.txt", "1")
    assert acknowledge_all(vault)["clear"]
    (vault.root / "b.txt").unlink()
    assert open_rows(vault) == []
    vault.write("c.txt", "1")
    vault.ok("case", "gate", "見積書", "send", "メール")
    assert open_rows(vault) == [("gate", "見積書の送付"), ("uncommitted", "vault")]
    travel(monkeypatch, "2026-11-17T00:01")
    assert ("due", "旧証明書の削除予約") in open_rows(vault)
    assert vault.run("review", "--ack", "nothing").code == 1


def test_a_gate_whose_state_was_not_changed_still_waits(empty):
    empty.write(
        empty.ledger, case("半端", gate="承認待ち（金額）") + case("先方", gate="先方回答待ち（納期）")
    )
    assert open_rows(empty) == [("gate", "半端")]
    empty.ok("case", "pass", "半端", "--next", "送る")
    assert open_rows(empty) == []


def test_own_edits_are_listed_apart(vault):
    commit_all(vault.root)
    vault.write(vault.memory, vault.read(vault.memory) + "\n" + entry("追記"))
    for arguments in (("done", "旧証明書"), ("case", "next", "料金", "x"), ("case", "done", "料金")):
        vault.ok(*arguments)
    rows = {row["kind"]: row for row in vault.json("review", "--write")["rows"]}
    assert rows["uncommitted"]["items"] == ["memory/working-memory.md"]
    assert rows["own_edits"]["items"] == ["06-todo/archive/2026-11.md", "06-todo/ledger.md", NOTE]
    assert not rows["own_edits"]["open"]


def test_unpushed_work_here_and_where_the_memory_is(empty, tmp_path):
    agent = tmp_path / "agent"
    agent.mkdir()
    (agent / "working-memory.md").write_text(entry("a"))
    commit_all(agent)
    (empty.root / "memory").symlink_to(agent)
    commit_all(empty.root)
    assert open_rows(empty) == []
    empty.git("init", "--bare", str(tmp_path / "remote"))
    empty.git("remote", "add", "origin", str(tmp_path / "remote"))
    empty.memory.write_text(entry("b"))
    assert open_rows(empty) == [("uncommitted", "agent"), ("unpushed", "vault")]
    empty.git("push", "origin", "main")
    assert open_rows(empty) == [("uncommitted", "agent")]
    empty.git("switch", "-c", "side")
    empty.write("a.txt", "1")
    commit_all(empty.root, "2026-11-16T09:00:00+09:00")
    empty.git("switch", "main")
    assert ("unpushed", "vault") in open_rows(empty)


def test_the_repository_that_tracks_the_clients_own_memory(empty, home):
    folder = auto_memory_folder(empty.root)
    folder.mkdir(parents=True)
    (home / ".claude/CLAUDE.md").write_text("1")
    commit_all(home / ".claude")
    (folder / "MEMORY.md").write_text("1")
    assert open_rows(empty) == []
    commit_all(home / ".claude")
    (folder / "MEMORY.md").write_text("2")
    assert open_rows(empty) == [("uncommitted", ".claude")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_second_run_replaces_only_its_own_lines(vault, newline):
    vault.write(NOTE, f"# 日誌{newline}朝のメモ")
    vault.ok("review", "--write")
    first = vault.read(NOTE)
    assert vault.json("review", "--write")["files"] == []
    mine = f"- 自分で足した行{newline}"
    vault.write(NOTE, first.replace("<!-- /", mine + "<!-- /") + "夜のメモ")
    vault.ok("case", "next", "料金", "<!-- /tasuki:review --> を消す")
    vault.ok("review", "--write")
    vault.ok("done", "旧証明書")
    vault.ok("review", "--write")
    lines = vault.read(NOTE).split(newline)
    assert lines.pop(-2).startswith("<!-- /tasuki:review ")
    assert lines == [
        "# 日誌", "朝のメモ", "", "<!-- tasuki:review -->", "## 2026-11-17 の最初の一手", "",
        "- 見積書の送付: 承認待ち（金額の確認）", "- 料金ページ改訂: <\\!-- /tasuki:review --> を消す",
        "- 自分で足した行", "夜のメモ",
    ]  # fmt: skip


def test_a_dry_run_neither_writes_nor_acknowledges(vault):
    rows = open_rows(vault)
    key = vault.json("review")["rows"][-1]["key"]
    assert "+- 料金ページ改訂" in vault.ok("review", "--write", "--ack", key, "--dry-run").out
    assert NOTE not in vault.files() and open_rows(vault) == rows


def test_a_new_check_adds_rows_and_its_failure_is_one(empty):
    def proposals(day):
        yield ReviewRow(RowKind("concept", "review.problem", "review.problem", 55), day.workspace, "提案")
        raise Refusal("file.denied", file="concepts")

    result = review(Workspaces(empty.workspace()), [proposals])
    assert [row.kind.name for row in result.open_rows] == ["concept", "failed"]


@pytest.mark.parametrize(
    ("zone", "now", "stamp", "is_today"),
    [
        ("UTC0", "2026-11-16T23:30", "2026-11-17 08:00 JST", True),
        ("UTC0", "2026-11-17T00:30", "2026-11-17 08:00 JST", True),
        ("UTC0", "2026-11-17T15:30", "2026-11-17 20:00 JST", False),
        ("JST-9", "2026-11-17T09:00", "2026-11-16 23:00 UTC", True),
        ("JST-9", "2026-11-17T09:00", "2026-11-16 14:59 UTC", False),
    ],
)
def test_today_is_the_files_day_or_else_the_readers(empty, monkeypatch, zone, now, stamp, is_today):
    travel(monkeypatch, now, zone)
    empty.write(empty.memory, entry("メモ").replace("2026-11-15 09:00 JST", stamp))
    empty.write(empty.ledger, case("案件", updated=stamp))
    rows = [(row["kind"], row["title"]) for row in empty.json("review")["rows"]]
    assert rows == ([("changed", "メモ"), ("changed", "案件")] if is_today else [("no_update", "案件")])
    empty.ok("case", "next", "案件", "次へ")
    assert open_rows(empty) == []
