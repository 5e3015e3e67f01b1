import pytest

from editing import COMMANDS, append, rewrite
from samples import LEDGER, MEMORY, case, entry
from tasuki.store.journal.overwritten import find_overwritten

THEIRS = "\n" + entry("別件", "2026-10-01")


def lost(vault):
    return [found.summary.verb.value.name for found in find_overwritten(vault.workspace())]


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "done-case"])
def test_a_stale_copy_is_reported_and_the_change_applied_again(vault, name):
    vault.ok(*COMMANDS[name])
    after = vault.files()
    vault.write(vault.memory, MEMORY + THEIRS)
    assert "tasuki reapply" in vault.ok("list").err
    assert vault.read(vault.memory) == MEMORY + THEIRS
    vault.ok("reapply")
    memory = "memory/working-memory.md"
    assert vault.files() == after | {memory: after[memory] + THEIRS.encode()}
    assert vault.ok("list").err == ""
    vault.ok("undo")
    assert vault.files() == {memory: (MEMORY + THEIRS).encode(), "06-todo/ledger.md": LEDGER.encode()}
    assert vault.ok("list").err == ""
    assert name == "add" or vault.run("undo").code == 1


def test_a_dismissed_change_is_not_mentioned_again(vault):
    vault.ok("done", "旧証明書")
    vault.write(vault.memory, MEMORY)
    vault.ok("reapply", "--dismiss")
    assert (vault.ok("list").err, vault.read(vault.memory)) == ("", MEMORY)


def test_several_lost_changes_come_back_in_order(vault):
    vault.ok("done", "旧証明書")
    vault.ok("compact")
    after = vault.files()
    vault.write(vault.memory, MEMORY)
    while lost(vault):
        vault.ok("reapply")
    assert vault.files() == after


def test_reapply_removes_no_entry_whose_archive_is_gone(vault):
    archive = vault.write("memory/working-memory-archive-2026-11.md", "# A\n")
    vault.ok("compact")
    vault.write(vault.memory, MEMORY)
    archive.unlink()
    assert vault.run("reapply").code == 1
    assert vault.read(vault.memory) == MEMORY


@pytest.mark.parametrize(
    "commands",
    [
        [("done", "旧証明書"), ("reopen", "旧証明書")],
        [("done", "旧証明書"), ("undo",)],
        [("done", "旧証明書"), ("compact",), ("restore", "旧証明書"), ("reopen", "旧証明書")],
        [("add", "新規"), ("done", "新規"), ("compact",)],
        [("compact",), ("restore", "画像の遅延"), ("compact",)],
        [("snooze", "旧証明書", "--until", "3d"), ("snooze", "旧証明書", "--until", "5d")],
        [("done", "料金ページ"), ("reopen", "料金ページ")],
    ],
)
def test_later_changes_of_our_own_raise_no_alarm(vault, commands):
    for number, command in enumerate(commands):
        vault.ok(*command)
        for path in (vault.memory, vault.ledger):
            rewrite(path, "\n## ", f"\n注記{number}\n\n## ")
        assert lost(vault) == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("done", "削除予約", "削除の予約"),
        ("done", "予備として", "念のため"),
        ("done", "[完了 2026-11-16]", "[完了 2026-11-15]"),
        ("done-note", "消した", "2本とも消した"),
        ("snooze", "2026-11-20", "2026-11-27"),
        ("add", "- 背景: 経緯", "- 背景: 詳しい経緯"),
        ("add", "新しい件", "改題した件"),
        ("add", "新しい件", "新しい件 [完了 2026-11-16]"),
        ("daily", "daily/2026-11-16.md)", "daily/2026-11-16.md) に要点"),
        ("compact", "予備として", "念のため"),
    ],
)
def test_an_agent_that_edits_the_entry_raises_no_alarm(vault, name, old, new):
    vault.ok(*COMMANDS[name])
    rewrite(vault.memory, old, new)
    assert lost(vault) == []


def test_deleting_a_new_file_raises_no_alarm(vault):
    vault.ok(*COMMANDS["daily"])
    (vault.root / "daily/2026-11-16.md").unlink()
    append(vault.memory, THEIRS)
    assert lost(vault) == []


def added(vault):
    """Adds an entry, and returns its text."""
    vault.ok(*COMMANDS["add"])
    return next(e.text for e in vault.workspace().read(vault.memory).entries if e.title == "新しい件")


def test_an_entry_that_an_agent_archived_is_not_brought_back(vault):
    text = added(vault)
    rewrite(vault.memory, text, "")
    done = text.replace("新しい件", "新しい件 [完了 2026-11-16]")
    vault.write("memory/working-memory-archive-2026-11.md", done)
    assert (vault.ok("list").err, vault.run("reapply").code) == ("", 1)


def test_a_deleted_entry_is_removed_and_not_overwritten(vault):
    rewrite(vault.memory, added(vault), "")
    told = vault.ok("list").err
    assert "removed “新しい件”" in told and "overwritten" not in told
    assert [(row["change"], row["overwritten"]) for row in vault.json("changes")] == [("removed", None)]
    assert vault.json("check")["overwritten"] == []


def test_an_overwritten_change_is_one_row_of_the_list(vault):
    vault.ok("done", "旧証明書")
    vault.write(vault.memory, MEMORY)
    assert [row["overwritten"] for row in vault.json("changes")] == ["Done: 旧証明書の削除予約"]
    vault.ok("reapply")
    assert vault.json("changes") == []


def test_a_stale_copy_with_an_edit_is_reported_even_after_our_next_change(vault):
    vault.ok("done", "夜間")
    vault.write(vault.memory, MEMORY.replace("予備として", "念のため"))
    vault.ok("done", "キャッシュ")
    assert lost(vault) == ["done"]


def test_a_loss_is_told_once_and_listed_until_it_is_answered(vault, monkeypatch):
    added(vault)
    vault.write(vault.memory, MEMORY)
    assert ["新しい件" in vault.ok("list").err for _ in range(2)] == [True, False]
    vault.ok("done", "旧証明書")
    vault.write(vault.memory, MEMORY)
    told = vault.ok("list").err
    assert "旧証明書" in told and "新しい件" not in told
    monkeypatch.setenv("TASUKI_NOW", "2026-11-20T10:00:00+09:00")
    for number in range(21):
        vault.ok("case", "next", "料金ページ", f"手順{number}")
    assert lost(vault) == ["done"]
    assert vault.ok("check").out.count("tasuki reapply --dismiss") == 1
    vault.ok("reapply", "--dismiss")
    vault.ok("reapply")
    assert (vault.json("check")["overwritten"], vault.run("reapply").code) == ([], 1)


def test_a_case_that_was_archived_brought_back_and_edited_raises_no_alarm(vault):
    vault.ok("case", "next", "料金ページ", "送る")
    for command in ("done", "restore", "reopen"):
        vault.ok(command, "料金ページ")
    vault.ok("case", "next", "料金ページ", "送る")  # It now reads as it did before it was archived.
    append(vault.ledger, "\n" + case("別件"))
    assert lost(vault) == []
