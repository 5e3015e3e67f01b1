import pytest

from tasuki.evidence.related import reading
from tasuki.system import file_version


def entry(day, title, background="", step="", mark=""):
    return f"## 2026-{day} 10:00 JST - {title}{mark}\n\n- 種別: 未完了タスク\n- 背景: {background}\n- 次アクション: {step}\n- 昇格先候補: PJメモ\n\n"  # noqa: E501


def relations(folder):
    rows = folder.json("evidence")
    return {row["title"]: [(one["relation"], one["title"]) for one in row["related"]] for row in rows}


SAME = [
    ("夜間バッチが認証エラーで落ちる | トークンの期限切れで 401 が返る | トークンの自動更新を入れる",
     "夜間バッチの認証失敗 | 昨夜も 401。トークンが期限切れだった | 更新処理を調べる"),
    ("CI の E2E テストがタイムアウトする | Playwright が checkout のページで止まる | 待ち時間を見直す",
     "また E2E がタイムアウト | checkout ページで Playwright が 30 秒待って落ちた | 原因を調べる"),
    ("税計算の旧コードを消す | | ", "古い税計算コードの削除 | | "),
    ("Nightly export fails with a timeout | The S3 upload takes over 15 minutes | Split the upload",
     "Timeout in the nightly export again | Upload to S3 hit the 15 minute limit | Use multipart upload"),
    ("[重要] 税率テーブルの移行 | | ", "[至急] 税率テーブルを移行する | | "),
    ("在庫同期が深夜に止まる | | 倉庫 API のタイムアウトを調べる",
     "在庫同期がまた停止（深夜） | | 倉庫 API のタイムアウト値を確認"),
    ("Remove the legacy tax module | | ", "Delete old tax module | | "),
    ("[shop] 請求書 PDF の文字化け | フォントが埋め込まれていない | IPA フォントを埋め込む",
     "請求書のＰＤＦが文字化けする | 顧客から指摘。フォントの埋め込み漏れ | フォントを同梱する"),
]  # fmt: skip
DIFFERENT = [
    ("本番環境の証明書を更新 | 期限が来月に切れる | 新しい証明書を発行して差し替える",
     "検証環境の証明書を更新 | 期限が来月に切れる | 新しい証明書を発行して差し替える"),
    ("[shop] 依存パッケージの更新 | | ", "[blog] 依存パッケージの更新 | | "),
    ("6月分の請求書を送る | | ", "7月分の請求書を送る | | "),
    ("PR #14 のレビュー対応 | | ", "PR #140 のレビュー対応 | | "),
    ("Sprint 3 Day2 rollout | Ship the admin settings to the staging cluster | ",
     "Sprint 3 Day3 rollout | Ship the billing settings to the staging cluster | "),
    ("SDK の PR | 上流の修正が必要 | vendor/sdk#140 のマージを待つ",
     "SDK の PR 2 | 上流の修正が必要 | vendor/sdk#151 のマージを待つ"),
    ("住所入力の自動補完 | | 住所入力の手順書を書く",
     "住所入力の自動補完（海外） | | 英語表記の住所にも広げる"),
    ("Add the export button | | ", "Remove the export button | | "),
    ("Write tests for UserService | | ", "Write tests for OrderService | | "),
    ("Implement password reset | | ", "Test password reset | | "),
    ("ログイン画面の文言を直す | 敬語がばらばら | 文言の一覧を作る",
     "ログイン画面が遅い | 初回描画に 3 秒かかる | バンドルを分割する"),
    ("夜間バッチの認証エラー | トークンの期限切れで 401 が返る | 自動更新を入れる",
     "夜間バッチのメモリ不足 | 件数が増えて OOM で止まる | 分割して読み込む"),
]  # fmt: skip


def write_pair(folder, newer, older):
    parts = [[part.strip() for part in text.split("|")] for text in (newer, older)]
    folder.write(folder.memory, entry("11-10", *parts[0]) + entry("10-02", *parts[1]))
    return parts[0][0], parts[1][0]


@pytest.mark.parametrize("pair", SAME)
def test_the_same_matter_in_other_words_is_a_duplicate(empty, pair):
    one, other = write_pair(empty, *pair)
    assert relations(empty) == {one: [("duplicate", other)], other: [("duplicate", one)]}
    assert "duplicate" in empty.json("show", one)["flags"]
    assert all("duplicate" not in row["flags"] for row in empty.json("list"))


@pytest.mark.parametrize("pair", DIFFERENT)
def test_work_of_the_same_sort_is_no_duplicate(empty, pair):
    one, other = write_pair(empty, *pair)
    assert relations(empty) == {one: [], other: []}


@pytest.mark.parametrize(
    "pair",
    [
        (
            "キャッシュは CDN にする | 10/2 の Redis 案は撤回する | 設定する",
            "Redis でキャッシュする | 遅い | 入れる",
        ),
        (
            "検索は DB で足りる | 「検索サーバーを立てる」は取り下げ | 索引を足す",
            "検索サーバーを立てる | 遅い | 選ぶ",
        ),
        (
            "Use Postgres queues | This supersedes the RabbitMQ migration | Go",
            "Migration to RabbitMQ | Slow | Plan",
        ),
        (
            "セッションの Redis 移行は見送る | 費用が合わない | なし",
            "セッションを Redis に移行 | 遅い | 試す",
        ),
    ],
)
def test_an_entry_that_withdraws_another(empty, pair):
    newer, older = write_pair(empty, *pair)
    assert relations(empty) == {newer: [("supersedes", older)], older: [("superseded_by", newer)]}
    assert "outdated" in empty.json("show", older)["flags"]
    assert "outdated" not in empty.json("show", newer)["flags"]


def test_a_withdrawal_that_is_denied_is_none(empty):
    newer, older = write_pair(
        empty,
        "費用の確認 | 「検索サーバーを立てる」は撤回しない | 聞く",
        "検索サーバーを立てる | 遅い | 選ぶ",
    )
    assert relations(empty) == {newer: [], older: []}


def test_a_step_that_each_part_of_a_plan_repeats_is_no_duplicate(empty):
    step = "- [ ] Run the unit tests and the browser checks\n"
    empty.write("plan.md", f"# Plan\n\n## Search\n\n{step}\n## Checkout\n\n{step}")
    assert [row["related"] for row in empty.json("evidence", "--file", "plan.md")] == [[], []]


def test_an_entry_that_names_a_case(empty):
    empty.write(empty.memory, entry("11-10", "比較表の注記", "20261101_料金ページ改訂で出た宿題", "書く"))
    case = "状態: 進行中\n次の一手: 直す\n人間ゲート: なし\n最終更新: 2026-11-16 09:00\n"
    empty.write(empty.ledger, f"## 20261101_料金ページ改訂\n{case}\n## 20261101_料金\n{case}")
    [row] = empty.json("evidence", "比較表")
    assert [(one["id"], one["relation"]) for one in row["related"]] == [("20261101_料金ページ改訂", "case")]
    assert "names this case" in empty.ok("evidence", "20261101_料金ページ改訂").out


def test_work_that_was_finished_long_ago_is_found_in_the_archive(empty):
    empty.write(empty.memory, entry("05-02", "税率テーブルの移行", mark=" [完了 2026-05-20]"))
    empty.ok("compact")
    empty.write(empty.memory, entry("11-10", "税率テーブルを移行する"))
    assert "2026-05-20" in empty.json("show", "税率テーブルを移行する")["reasons"]["duplicate"]


def test_the_one_that_stays_is_no_longer_a_duplicate(empty):
    one, other = write_pair(empty, *SAME[0])
    empty.ok("done", one, "--as", "duplicate", "--by", other)
    assert relations(empty) == {other: []}


def test_notes_are_compared_with_each_other_and_with_entries(empty):
    body = "営業時間中にインデックスを追加すると、書き込みがロックで止まる。CONCURRENTLY を付ける。"
    empty.write("memory/feedback_a.md", f"---\nname: インデックスは CONCURRENTLY で作る\n---\n{body}\n")
    empty.write("memory/feedback_b.md", f"# インデックス作成には CONCURRENTLY\n\n{body}\n")
    empty.write(empty.memory, entry("11-10", "インデックスを CONCURRENTLY で作る", body))
    rows = empty.json("evidence")
    assert [len(row["related"]) for row in rows] == [2, 2, 2]
    empty.ok("done", rows[0]["id"], "--as", "duplicate", "--by", rows[1]["id"])
    assert f"({rows[1]['id']})" in empty.read(empty.memory)


@pytest.mark.parametrize(
    ("first", "second", "task", "is_duplicate"),
    [
        ("TODO.md", "docs/roadmap.md", "Export metrics to Prometheus", True),
        ("TODO.md", "docs/roadmap.md", "The full test suite passes", False),
        ("TODO.md", "docs/roadmap.md", "既存の単体テストがすべて通ること", False),
        ("specs/001-search/tasks.md", "specs/002-cart/tasks.md", "Update the quickstart guide links", False),
        ("plans/01-search.md", "plans/02-cart.md", "Update the quickstart guide links", False),
    ],
)
def test_files_are_compared_except_in_what_every_plan_repeats(empty, first, second, task, is_duplicate):
    for name in (first, second):
        empty.write(name, f"# Tasks\n\n- [ ] {task}\n")
    assert [bool(row["related"]) for row in empty.json("evidence")] == [is_duplicate] * 2


def test_a_short_title_is_withdrawn_by_quoting_it(empty):
    newer = entry("11-10", "方針の見直し", "「Redis を導入する」は撤回する")
    empty.write(empty.memory, newer + entry("10-02", "Redis を導入する"))
    rows = {row["title"]: row for row in empty.json("evidence")}
    assert rows["Redis を導入する"]["related"][0]["relation"] == "superseded_by"
    assert rows["Redis を導入する"]["outdated"]


def test_a_rule_and_a_task_about_one_file_are_no_duplicates(empty):
    empty.write(
        empty.memory, entry("11-10", "カート旧版の判断", "", "src/old_cart.py を消してよいか経理に確認する")
    )
    rule = "---\nname: 旧カートは使わない\n---\n\nsrc/old_cart.py は削除済み。復活させないこと。\n"
    empty.write("memory/feedback_cart.md", rule)
    assert relations(empty) == {"カート旧版の判断": []}


def write_lessons(folder, *titles):
    for number, title in enumerate(titles):
        folder.write(f"memory/feedback_{number}.md", f"---\nname: {title}\n---\n\nSo.\n")


def test_the_review_names_lessons_that_repeat_once_and_does_not_wait_for_them(empty):
    write_lessons(empty, "Fetch before a forced push", "Before a forced push, fetch", "Quote shell variables")
    [row] = [row for row in empty.json("review")["rows"] if row["kind"] == "duplicate"]
    assert "forced push" in row["title"] and "says the same" in row["reason"]
    assert (row["file"], row["open"]) == ("memory/feedback_0.md", False)


def test_after_an_edit_only_the_notes_that_may_be_related_are_read(empty, monkeypatch):
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)
    write_lessons(empty, "Fetch before a forced push", *(f"Rule {n}" for n in range(60)))
    empty.write(empty.memory, entry("11-10", "Something else"))
    assert relations(empty) == {"Something else": []}
    read, note_subjects = [], reading.note_subjects
    monkeypatch.setattr(
        reading, "note_subjects", lambda one: read.append(one.path.name) or note_subjects(one)
    )
    empty.write(empty.memory, entry("11-10", "Before a forced push, fetch"))
    assert relations(empty)["Before a forced push, fetch"] == [("duplicate", "Fetch before a forced push")]
    assert read == ["feedback_0.md"]


@pytest.mark.parametrize("first", [["brief"], ["evidence"], ["show", "Other work"], ["review"]])
def test_namesakes_in_two_files_are_related_whichever_command_looked_first(empty, first):
    empty.write(empty.memory, "## Next steps\n- [ ] Rotate the staging database key\n- [ ] Other work\n")
    empty.write("TODO.md", "## Next steps\n- [ ] Rotate the staging database key\n")
    own, _, other = (row["id"] for row in empty.json("list"))
    empty.run(*first)
    related = {row["id"]: [one["id"] for one in row["related"]] for row in empty.json("evidence")}
    assert (related[own], related[other]) == ([other], [own])
    assert f"({other})" in empty.ok("brief").out
    assert [one["id"] for one in empty.json("evidence", own)[0]["related"]] == [other]
