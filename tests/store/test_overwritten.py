import pytest

from editing import COMMANDS, append, rewrite
from samples import LEDGER, MEMORY, entry
from tasuki.store.overwritten import find_overwritten

THEIRS = "\n" + entry("別件", "2026-10-01")


def lost(vault):
    return [found.summary.action for found in find_overwritten(vault.workspace())]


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
    assert (vault.ok("list").err, vault.run("undo").code) == ("", 1)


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
