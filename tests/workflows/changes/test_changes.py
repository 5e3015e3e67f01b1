import shutil
import unicodedata

import pytest

from editing import append, rewrite
from hooked import KEY, Session, committed, save_all
from samples import LEDGER, MEMORY, case, entry
from tasuki.store.changes.hunks import fingerprint
from tasuki.store.transactions import commit
from tasuki.system.user_files import workspace_state, write_record
from tasuki.workflows.changes import log
from tasuki.workflows.changes.baseline import catch_up
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.revert import plan_revert
from tasuki.workflows.changes.units import UnitReader
from tasuki.workflows.entries.marking import plan_snooze, snooze_day
from tasuki.workflows.review.model import review, save_acknowledged
from tasuki.workflows.workspaces import Workspaces
from transcripts import AFTER, BEFORE, Agents

TITLE = "旧証明書の削除予約"
BLOCK = MEMORY[MEMORY.index("## 2026-11-09") : MEMORY.index("## 2026-10-28")]
DONE_BLOCK = BLOCK.replace("予約\n", "予約 [完了 2026-11-16]\n")
ARCHIVE = "memory/working-memory-archive-2026-11.md"
NOTE = "---\nname: 力ずくで push しない\ntype: feedback\n---\n\n履歴が消えた。\n"


@pytest.fixture
def seen(vault):
    assert listed(vault) == []
    return vault


def listed(folder, *options):
    return [(row["change"], row["title"]) for row in folder.json("changes", *options)]


def removed_rows(folder):
    return [row for row in review(Workspaces(folder.workspace())).rows if row.kind.name == "removed"]


def all_kept(home):
    return "\n".join(
        p.read_bytes().decode("unicode_escape", "ignore") for p in home.rglob("*.*") if p.is_file()
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2本とも消す", "本番を上書きする", [("edited", TITLE)]),
        (BLOCK, DONE_BLOCK, [("done", TITLE)]),
        (BLOCK, "", [("removed", TITLE)]),
        (BLOCK, entry("別件") + BLOCK, [("added", "別件")]),
        (BLOCK, entry("別件"), [("removed", TITLE), ("added", "別件")]),
        (TITLE, "TLS の片付け", [("edited", "TLS の片付け")]),
        ("\n", "\r\n", []),
        ("ページ", unicodedata.normalize("NFD", "ページ"), []),
        ("残している\n", "残している  \n", []),
    ],
)
def test_each_kind_of_change(seen, old, new, expected):
    seen.write(seen.memory, MEMORY.replace(old, new))
    assert listed(seen) == expected


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (entry("一度目", action="甲"), entry("二度目", action="乙"), ["removed", "added"]),
        ("- [ ] ship it\n- [ ] b\n", "- [ ] ship it now\n- [ ] b\n", ["edited"]),
        ("- [ ] task 1\n- [ ] b\n", "- [ ] b\n- [ ] task 2\n", ["removed", "added"]),
        ("- [ ] a\n- [ ] b\n", "- [ ] b\n- [x] a\n", ["done"]),
        (entry("同", action="甲") + entry("同", action="乙"), entry("同", action="乙"), ["removed"]),
    ],
)
def test_a_new_title_is_told_from_another_entry(empty, before, after, kinds):
    empty.write(empty.memory, before)
    listed(empty)
    empty.write(empty.memory, after)
    assert [kind for kind, _ in listed(empty)] == kinds


def test_a_row_has_its_diff_and_the_text_has_a_word_diff(seen):
    rewrite(seen.memory, "2本とも消す", "本番を上書きする")
    (row,) = seen.json("changes")
    assert (row["file"], row["time"], row["session"]) == (
        "memory/working-memory.md",
        "2026-11-16T10:00:00+09:00",
        None,
    )
    assert (
        "-- 次アクション: 2026-11-16 以降に2本とも消す\n+- 次アクション: 2026-11-16 以降に本番" in row["diff"]
    )
    assert "以降に[-2本とも消す-]{+本番を上書きする+}" in seen.ok("changes").out


def test_the_persons_own_changes_are_none_even_among_anothers(seen):
    for command in (["add", "自分の件"], ["done", "キャッシュ"], ["compact"], ["undo"]):
        seen.ok(*command)
    seen.choose(lambda draft, ref: plan_snooze(draft, [ref], snooze_day("3d")), "memory/working-memory.md", 2)
    rewrite(seen.memory, "期限を監視に入れる", "監視はやめる")
    assert listed(seen) == [("edited", "夜間バッチの認証エラー")]


def test_an_agents_commands_have_its_session(seen):
    agent = Session(seen).start()
    for command in (["done", "旧証明書"], ["compact"], ["case", "done", "料金ページ"]):
        agent.tasuki(*command)
    rows = seen.json("changes")
    assert [(row["change"], row["session"]) for row in rows] == [("done", agent.id)] * 2


@pytest.mark.parametrize("desk_is_quicker", [False, True])
def test_a_hook_names_the_session_for_its_own_edit_only(vault, desk_is_quicker):
    agent = Session(vault).start()
    rewrite(vault.memory, "商品一覧が遅い", "実は速い")
    given = {"file_path": str(vault.memory)}
    agent.send("PreToolUse", tool_name="Edit", tool_input=given)
    rewrite(vault.memory, BLOCK, "")
    if desk_is_quicker:
        catch_up(vault.workspace())
    agent.tool("Edit", given)
    rows = vault.json("changes")
    assert [(row["change"], row["session"]) for row in rows] == [("removed", agent.id), ("edited", None)]


@pytest.mark.parametrize("pause", [False, True])
@pytest.mark.parametrize(
    ("target", "text", "expected"),
    [
        ("memory/working-memory.md", BLOCK, []),
        ("docs/working-memory.md", BLOCK, []),
        ("TODO.md", BLOCK, []),
        (ARCHIVE, BLOCK, []),
        (ARCHIVE, DONE_BLOCK, [("done", TITLE)]),
    ],
)
def test_a_move_is_no_removal_in_one_write_or_two(seen, target, text, expected, pause):
    rewrite(seen.memory, BLOCK, "")
    if pause:
        assert listed(seen) == [("removed", TITLE)]
    seen.write(target, (seen.read(target) + "\n" if (seen.root / target).exists() else "") + text)
    assert (listed(seen), removed_rows(seen)) == (expected, [])


def test_a_checkout_and_a_stash_are_no_changes(vault):
    committed(vault).git("checkout", "-qb", "other")
    rewrite(vault.memory, BLOCK, entry("枝の件"))
    vault.write("memory/feedback_push.md", NOTE)
    save_all(vault)
    assert listed(vault) == []
    for branch in ("main", "other", "main"):
        vault.git("checkout", "-q", branch)
        assert listed(vault) == []
    append(vault.memory, "\n" + entry("未保存"))
    for command in (["status"], ["stash"], ["stash", "pop"]):
        vault.git(*command)
        assert listed(vault) == [("added", "未保存")]


def test_a_checkout_without_a_reflog_is_no_change(vault):
    committed(vault).git("config", "core.logAllRefUpdates", "false")
    shutil.rmtree(vault.root / ".git/logs")
    vault.git("checkout", "-qb", "other")
    append(vault.memory, "\n" + entry("枝の件"))
    save_all(vault)
    listed(vault)
    vault.git("checkout", "-q", "main")
    assert listed(vault) == []


def test_a_removal_is_found_beside_a_checkout_and_after_a_commit(vault):
    committed(vault).git("checkout", "-qb", "other")
    append(vault.memory, "\n" + entry("枝の件"))
    save_all(vault)
    assert listed(vault) == []
    vault.git("checkout", "-q", "main")
    rewrite(vault.memory, BLOCK, "")
    save_all(vault)
    assert listed(vault) == [("removed", TITLE)]


LISTS = {
    "memory/working-memory.md": MEMORY,
    "06-todo/ledger.md": LEDGER,
    "tasks/todo.md": "## Now\n\n- [ ] alpha\n  - why\n- [ ] beta\n- [ ] c\n\n## Later\n\n- [ ] delta\n",
    "ledger.md": "# T\n\n| task | status |\n|---|---|\n| alpha | todo |\n| beta | todo |\n\nEnd.\n",
    "tasks/lessons.md": "# Lessons\n\n## Quote paths\nAlways.\n\n---\n\n## Pin versions\nAlways too.\n",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", LISTS)
def test_each_removal_comes_back_where_it_was(empty, name, newline):
    text = LISTS[name]
    path = empty.write(name, text.replace("\n", newline))
    units = UnitReader(empty.workspace()).units_in(empty.workspace().read(path))
    assert len(units) > 1
    for unit in units:
        listed(empty)
        empty.write(name, (text[: unit.entry.start] + text[unit.entry.end :]).replace("\n", newline))
        (row,) = empty.json("changes")
        empty.ok("restore", row["id"])
        assert empty.read(name) == text.replace("\n", newline)
        assert listed(empty) == []


def test_the_entries_of_a_deleted_file_come_back(seen):
    before = seen.json("list")
    seen.memory.unlink()
    for row in removed_rows(seen):
        seen.ok("restore", row.subject.id)
    assert [row["id"] for row in seen.json("list")] == [row["id"] for row in before]


@pytest.mark.parametrize("is_private", [False, True])
def test_lessons_and_notes_are_followed(vault, is_private):
    folder = vault.workspace().auto_memory if is_private else vault.root / "memory"
    listed(vault)
    path = vault.write(folder / "feedback_push.md", NOTE)
    listed(vault)
    rewrite(path, "消えた", "壊れた")
    edit = vault.json("changes")[0]
    vault.ok("restore", edit["id"])
    assert vault.read(path) == NOTE
    path.unlink()
    assert [kind for kind, _ in listed(vault)] == ["removed", "added"]
    vault.ok("restore", removed_rows(vault)[0].title)
    assert vault.read(path) == NOTE
    shutil.move(path, vault.write(folder / "archive/feedback_push.md", ""))
    assert removed_rows(vault) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2本とも消す", "本番を上書きする"),
        (TITLE, "TLS の片付け"),
        ("- 昇格先候補: PJメモ\n", ""),
        ("- 昇格先候補: PJメモ\n", "- 昇格先候補: PJメモ\n- 追記: 一\n- 追記: 二\n"),
        ("- 背景: 切り替え後も予備として残している\n", ""),
        (BLOCK, DONE_BLOCK),
    ],
)
def test_an_edit_is_taken_back_and_undo_brings_it_again(seen, old, new):
    rewrite(seen.memory, old, new)
    (row,) = seen.json("changes")
    seen.ok("restore", row["id"])
    assert (seen.read(seen.memory), listed(seen)) == (MEMORY, [])
    seen.ok("undo")
    assert (seen.read(seen.memory), seen.json("changes")) == (MEMORY.replace(old, new), [row])


def test_a_revert_keeps_later_lines_and_refuses_changed_ones(seen):
    rewrite(seen.memory, "2本とも消す", "本番を上書きする")
    seen.ok("snooze", TITLE, "--until", "2026-11-20")
    seen.ok("restore", TITLE)
    assert "2本とも消す" in seen.read(seen.memory) and "2026-11-20" in seen.read(seen.memory)
    rewrite(seen.memory, "2本とも消す", "本番を上書きする")
    seen.ok("set", TITLE, "next", "自分で決めた")
    assert "changed again" in seen.run("restore", TITLE).err


def test_a_removed_open_entry_blocks_the_review_until_it_is_answered(seen, monkeypatch):
    seen.write(seen.memory, MEMORY[: MEMORY.index("## 2026-10-28")])
    listed(seen)
    monkeypatch.setenv("TASUKI_NOW", "2026-11-17T10:00:00+09:00")
    (row,) = removed_rows(seen)  # The two finished ones are none.
    assert (row.title, row.is_open) == ("夜間バッチの認証エラー", True)
    save_acknowledged([row])
    assert [row.is_open for row in removed_rows(seen)] == [False]
    monkeypatch.setenv("TASUKI_NOW", "2026-11-18T10:00:00+09:00")
    assert removed_rows(seen) == []


@pytest.mark.parametrize(
    ("since", "count"),
    [
        ("", 0),
        ("昨日", 1),
        ("2d", 1),
        ("２時間前", 0),
        ("9:30", 0),
        ("2026/11/16", 1),
        ("2026-11-16T01:01Z", 0),
    ],
)
def test_since(seen, monkeypatch, since, count):
    rewrite(seen.memory, BLOCK, "")
    listed(seen)
    monkeypatch.setenv("TASUKI_NOW", "2026-11-17T10:00:00+09:00")
    assert len(listed(seen, "--since", since)) == count
    assert "not a time" in seen.run("changes", "--since", "soon").err


def test_a_secret_is_never_kept_and_never_written_over(vault, home):
    rewrite(vault.memory, "予備として", f"{KEY} を")
    listed(vault)
    rewrite(vault.memory, "2本とも消す", "本番を上書きする")
    vault.ok("restore", TITLE)
    assert KEY in vault.read(vault.memory) and KEY not in all_kept(home)
    rewrite(vault.memory, "切り替え後も", "今も")
    assert "secret" in vault.run("restore", TITLE).err


def test_a_removed_entry_comes_back_masked_only_when_that_is_asked_for(vault):
    rewrite(vault.memory, "予備として", f"{KEY} を")
    listed(vault)
    text = vault.read(vault.memory)
    rewrite(vault.memory, text[text.index("## 2026-11-09") : text.index("## 2026-10-28")], "")
    before = vault.files()
    refused = vault.run("restore", TITLE)
    assert refused.code == 1 and "--masked" in refused.err and vault.files() == before
    assert "[masked]" in vault.ok("restore", TITLE, "--dry-run").out
    vault.ok("restore", TITLE, "--masked")
    assert vault.read(vault.memory) == text.replace(KEY, "[masked]")


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [
        ("Tr0ub4dor で入る", "で入る", "Tr0ub4dor"),
        ("パスワードは swordfish", "パスワードは別紙", "swordfish"),
        ("admin / swordfish", "admin / ****", "swordfish"),
        ("login with swordfish now", "login with (1Password) now", "swordfish"),
    ],
)
def test_no_copy_outlives_a_redaction(seen, home, old, new, word):
    append(seen.memory, "\n" + entry("鍵", action=old))
    listed(seen)
    assert word in all_kept(home)
    rewrite(seen.memory, old, new)
    assert listed(seen) == [("edited", "鍵"), ("added", "鍵")]
    assert word not in all_kept(home)


@pytest.mark.parametrize(
    "word", ["staging", "db-prod-01", "a41c9e0f", "v2.10.3", "src/tax2024.py", "ABC-1234"]
)
def test_ordinary_words_stay_in_the_diff(empty, word):
    empty.write(empty.memory, entry("一", action=f"deploy to {word} first"))
    listed(empty)
    rewrite(empty.memory, word, "production")
    assert f"[-{word}-]{{+production+}}" in empty.ok("changes").out


def test_the_log_is_bounded_and_keeps_losses_longest(seen, monkeypatch):
    monkeypatch.setattr(log, "KEPT_CHANGES", 3)
    rewrite(seen.memory, BLOCK, "")
    for number in range(5):
        append(seen.memory, "\n" + entry(f"件{number}", day=f"2026-10-0{number + 1}"))
        listed(seen)
    assert listed(seen) == [("added", "件4"), ("added", "件3"), ("removed", TITLE)]
    assert len(list(log.log_path(seen.root).parent.glob("*.txt"))) == 2
    assert not (seen.root / ".tasuki").exists()


@pytest.mark.parametrize("name", ["log.jsonl", "baseline.json", "*.txt"])
@pytest.mark.parametrize("damage", [None, "{", '{"files": 1, "changes": [1]}'])
def test_a_damaged_record_starts_afresh(seen, name, damage):
    rewrite(seen.memory, "予備として", "念のため")
    listed(seen)
    for path in log.log_path(seen.root).parent.glob(name):
        path.write_text(damage) if damage else path.unlink()
    append(seen.memory, "\n" + entry("一"))
    listed(seen)
    rewrite(seen.memory, "商品一覧が遅い", "実は速い")
    assert listed(seen)[0] == ("edited", "キャッシュ方針の候補")


def test_what_the_former_record_had_not_seen_is_news(vault):
    workspace = vault.workspace()
    record = {
        one.name: {e.id: fingerprint(e) for e in one.entries}
        for one in map(workspace.read, workspace.live_files())
    }
    write_record(workspace_state(vault.root, "seen.json"), record)
    vault.write(vault.memory, MEMORY.replace("予備として", "念のため") + "\n" + entry("夜の追加"))
    assert listed(vault) == [("added", "夜の追加"), ("edited", TITLE)]


def test_a_recorded_edit_is_activity_while_it_stands(seen):
    def is_stale():
        return "stale" in seen.json("show", "夜間バッチ")["flags"]

    rewrite(seen.memory, "期限を監視に入れる", "監視を直す")
    listed(seen)
    assert not is_stale()
    seen.ok("restore", "夜間バッチ")
    assert is_stale()
    seen.ok("set", "夜間バッチ", "next", "通知先を決める")
    assert not is_stale()
    seen.ok("undo")
    assert is_stale()


def test_the_transcripts_name_a_session_that_no_hook_reported(empty, home, monkeypatch):
    empty.write(empty.memory, BEFORE)
    listed(empty)
    agents = Agents(empty, home)
    empty.write(empty.memory, AFTER)
    author = agents.author()
    listed(empty)
    editor, edited = agents.start("codex"), AFTER.replace("辞書を足す", "索引を捨てる")
    editor.edit(empty.write(empty.memory, edited), AFTER, edited)
    monkeypatch.setenv("TASUKI_NOW", "2026-11-10T02:01:00+00:00")
    assert {row["change"]: row["session"] for row in empty.json("changes")} == {
        "added": author.id,
        "edited": editor.id,
    }


def test_what_was_finished_and_archived_is_reopened(seen):
    rewrite(seen.memory, BLOCK, "")
    seen.write(ARCHIVE, "# A\n\n" + DONE_BLOCK)
    (change,) = standing_changes(seen.workspace())
    commit(seen.workspace(), lambda draft: plan_revert(draft, change))
    assert (seen.read(seen.memory), listed(seen)) == (MEMORY, [])


@pytest.mark.parametrize(
    "text",
    [
        case("単独").replace("## ", "# "),
        "---\nstatus: 進行中\nnext: 書く\ngate: なし\n---\n\n# 単独\n\n本文\n",
    ],
)
def test_a_case_that_is_a_file_comes_back(seen, text):
    path = seen.write("06-todo/20261101_単独.md", text)
    listed(seen)
    path.unlink()
    seen.ok("restore", removed_rows(seen)[0].subject.id)
    assert seen.read(path).strip() == text.strip()


def test_twins_come_back_and_are_reverted_one_by_one(empty):
    text = "".join(entry("同", action=action) for action in "甲乙丙")
    empty.write(empty.memory, text)
    for old, new in (("乙", "丁"), (entry("同", action="乙"), "")):
        listed(empty)
        rewrite(empty.memory, old, new)
        (row,) = empty.json("changes")
        empty.ok("restore", row["id"])
        assert empty.read(empty.memory) == text


def test_a_sandbox_that_can_record_nothing_still_gets_the_answer(seen, monkeypatch):
    def refuse(path):
        raise PermissionError

    monkeypatch.setattr("tasuki.system.user_files.make_private", refuse)
    rewrite(seen.memory, BLOCK, "")
    assert listed(seen) == [("removed", TITLE)]


def test_nothing_is_recorded_while_git_is_writing(vault):
    listed(committed(vault))
    lock = vault.write(".git/index.lock", "")
    rewrite(vault.memory, BLOCK, "")
    assert listed(vault) == []
    lock.unlink()
    assert listed(vault) == [("removed", TITLE)]


def test_an_agent_cannot_revert_a_case_off_its_gate(seen):
    agent = Session(seen).start()
    agent.tasuki("case", "gate", "料金ページ", "approval", "公開")
    assert agent.tasuki("restore", "料金ページ").code == 1
    seen.ok("restore", "料金ページ")
    assert seen.read(seen.ledger) == LEDGER


def test_a_session_is_told_at_its_end_that_its_entry_is_gone(seen):
    agent = Session(seen).start()
    agent.tasuki("add", "残りの件")
    seen.write(seen.memory, MEMORY)
    assert "removed “残りの件”" in agent.tasuki("wrapup").out


@pytest.mark.parametrize("then", ["edited", "removed", "archived"])
def test_a_repeated_restore_takes_back_no_earlier_edit(seen, then):
    edited = MEMORY.replace("2本とも消す", "1本だけ消す")
    seen.write(seen.memory, edited)
    assert listed(seen) == [("edited", TITLE)]
    if then == "archived":
        seen.ok("done", TITLE)
        seen.ok("compact")
    elif then == "removed":
        seen.write(seen.memory, MEMORY.replace(BLOCK, ""))
    else:
        seen.write(seen.memory, edited.replace("1本だけ", "全部"))
    seen.ok("restore", TITLE)
    assert "restored already" in seen.run("restore", TITLE).err
    assert "1本だけ消す" in seen.read(seen.memory)
    seen.write(seen.memory, seen.read(seen.memory).replace("1本だけ", "3本"))
    seen.ok("restore", TITLE)
    assert "1本だけ消す" in seen.read(seen.memory)


def test_an_agent_that_undoes_its_own_addition_leaves_nothing_to_answer(seen, monkeypatch):
    monkeypatch.setenv("TASUKI_PATROL", "1")
    seen.ok("add", "書き損じ", "--next", "消す")
    seen.ok("undo")
    assert ("removed", "書き損じ") in listed(seen) and removed_rows(seen) == []


def test_a_removed_lesson_is_shown_without_its_markup(vault):
    path = vault.write("memory/feedback_push.md", NOTE + "\n- **Why:** -1 になる\n")
    listed(vault)
    path.unlink()
    assert removed_rows(vault)[0].items[-3:] == ("type: feedback", "履歴が消えた。", "Why: -1 になる")


@pytest.mark.parametrize("separator", ["\u2028", "\x0b", "\x0c", "\x85"])
def test_a_pasted_line_separator_comes_back_as_it_was(empty, separator):
    before = entry("題", action=f"上{separator}下")
    empty.write(empty.memory, before)
    assert listed(empty) == []
    rewrite(empty.memory, f"上{separator}下", "別")
    empty.ok("restore", "題")
    assert empty.read(empty.memory) == before
