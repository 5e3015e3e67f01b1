from datetime import datetime

import pytest

from repositories import Repo
from tasuki.clients import CLIENTS
from tasuki.demo.transcripts import SESSIONS

ENTRY = "## 2026-11-02 10:00 JST - 税計算の旧コードを消す\n\n- 種別: 未完了タスク\n- 次アクション: 消す\n"
SAID = "税計算の旧コードを削除しました"


@pytest.fixture(params=["claude", "codex"])
def session(request, empty):
    empty.write(empty.memory, ENTRY)

    def start(when="2026-11-09T10:00+09:00", cwd=empty.root):
        return SESSIONS[request.param](CLIENTS[request.param].home, cwd, datetime.fromisoformat(when))

    return start


def mentions(folder):
    [row] = folder.json("evidence")
    return [fact["text"] for fact in row["facts"] if fact["kind"] == "mentioned"]


def work(session, reply=f"{SAID}。", prompt="続きをやって"):
    session.prompt(prompt)
    session.shell("git rm legacy_tax.py")
    session.reply(reply)
    return session


def test_a_later_session_that_did_the_work_is_quoted(empty, session):
    work(session(), f"テストは通ります。\n- **{SAID}**。")
    [text] = mentions(empty)
    assert text.endswith(f"said on 2026-11-09: {SAID}")


def test_of_a_long_session_only_the_newest_reports_are_kept(empty, session):
    long = work(session())
    for number in range(200):
        long.reply(f"手順 {number} を確認しました。")
    assert mentions(empty) == []
    assert work(long) and len(mentions(empty)) == 1


def test_a_short_answer_counts_when_the_request_names_the_entry(empty, session):
    work(session(), "削除まで完了しました。", "税計算の旧コードを消して")
    assert "削除まで完了しました" in mentions(empty)[0]


@pytest.mark.parametrize(
    "setback",
    [
        "呼び出し元が残っていて、まだ消せていません",
        "テストが通らないので元に戻しました",
        "I couldn't finish it",
    ],
)
def test_a_session_that_was_asked_and_did_not_finish_comes_before_an_older_claim(empty, session, setback):
    work(session())
    work(session("2026-11-10T10:00+09:00"), f"{setback}。", "税計算の旧コードを消して")
    newer, older = mentions(empty)
    assert newer.endswith(f"2026-11-10: {setback}") and older.endswith(SAID)


def test_a_part_that_was_done_is_not_quoted_without_what_was_not(empty, session):
    work(session(), "テストを削除しました。本体は未対応です。", "税計算の旧コードを消して")
    assert mentions(empty)[0].endswith("テストを削除しました … 本体は未対応です")


def test_a_transcript_that_grows_is_read_on(empty, session):
    going = work(session(), "README を直しました。")
    assert mentions(empty) == []
    work(going)
    assert len(mentions(empty)) == 1


def test_a_kept_answer_follows_the_entry(empty, session):
    work(session())
    assert mentions(empty) == mentions(empty) != []
    empty.write(empty.memory, ENTRY.replace("2026-11-02", "2026-11-12"))
    assert mentions(empty) == []


def test_a_session_that_only_read_the_memory_is_no_evidence(empty, session):
    reader = session()
    reader.prompt("状況を教えて")
    reader.shell(f"cat {empty.memory} && git log -3", ENTRY)
    reader.reply("「税計算の旧コードを消す」を確認しました。")
    assert mentions(empty) == []


@pytest.mark.parametrize(
    "reply",
    [
        "README を直しました。税計算の旧コードの削除はまだです。",
        "README を直しました。\n\n残っている作業:\n- 税計算の旧コードを消す（新 API へ移行済み）",
        "配送料計算の旧コードを削除しました。",
    ],
)
def test_other_work_is_no_evidence(empty, session, reply):
    work(session(), reply)
    assert mentions(empty) == []


def test_the_same_work_on_another_thing_is_no_evidence(empty, session):
    empty.write(empty.memory, ENTRY.replace("税計算の旧コードを消す", "Renew the staging TLS certificate"))
    work(session(), "Renewed the production TLS certificate.")
    assert mentions(empty) == []
    work(session("2026-11-10T10:00+09:00"), "Renewed the staging TLS certificate.")
    assert len(mentions(empty)) == 1


def test_earlier_sessions_other_projects_and_the_author_are_left_out(empty, session, tmp_path):
    work(session("2026-11-01T10:00+09:00"))
    work(session(cwd=tmp_path / "other"))
    author = session("2026-11-02T10:00+09:00")
    author.edit(empty.memory, "", ENTRY)
    work(author)
    assert mentions(empty) == []


def test_the_line_is_masked_on_the_screen_and_in_the_cache(empty, session, home):
    key = "ghp_" + "a1B2" * 9
    work(session(), f"税計算の旧コードと {key} を削除しました。")
    assert key not in mentions(empty)[0]
    kept = list(home.rglob("evidence/*.json"))
    assert kept
    assert all(key not in path.read_text() for path in kept)


def test_in_a_vault_only_the_tagged_repository_s_sessions_count(empty, home, session, tmp_path):
    shop, blog = (Repo(tmp_path / name).root.resolve() for name in ("shop", "blog"))
    config = home / ".config/tasuki/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text(f'[vaults]\n"{shop}" = "{empty.root}"\n"{blog}" = "{empty.root}"\n')
    work(session(cwd=shop))
    for tag, count in (("[shop] ", 1), ("[blog] ", 0), ("", 1)):
        empty.write(empty.memory, ENTRY.replace("JST - ", f"JST - {tag}"))
        assert len(mentions(empty)) == count


def test_a_task_in_a_discovered_list_dates_from_the_session_that_added_it(empty, session):
    empty.memory.unlink()
    task = "- [ ] 税計算の旧コードを消す\n"
    planner = session("2026-11-02T10:00+09:00")
    planner.prompt("やることを足して")
    planner.edit(empty.write("TODO.md", task), "", task)
    work(session())
    [text] = mentions(empty)
    assert "2026-11-09" in text
