"""Each `vault.ok` starts from the disk alone, as a new process would."""

import re
import shutil

import pytest

from editing import COMMANDS, FORMS, append, rewrite
from samples import LEDGER, MEMORY, entry
from tasuki.workflows.entries.compact import plan_restore
from tasuki.workflows.entries.marking import plan_done

DONE = " [完了 2026-11-10]"
ARCHIVE = "memory/working-memory-archive-2026-11.md"


def by_agent(text):
    text = text.replace("## 役割", "前置き\n\n## 役割").replace(
        "## 2026-10-28", entry("割り込み") + "## 2026-10-28"
    )
    return text.replace("人間ゲート: 承認", "担当: 割り込み\n人間ゲート: 承認")


def cases():
    for name in COMMANDS:
        yield from ((name, form) for form in FORMS if form == "utf8" or name in ("add", "daily", "compact"))
    yield from (("done-note", form) for form in FORMS if form != "utf8")


@pytest.mark.parametrize(("name", "form"), list(cases()))
def test_undo_and_redo_are_exact_and_keep_what_others_wrote(vault, name, form):
    encode = FORMS[form]
    for path, text in ((vault.memory, MEMORY), (vault.ledger, LEDGER)):
        vault.write(path, encode(text))
    before = vault.files()
    vault.ok(*COMMANDS[name])
    after = vault.files()
    assert after != before
    vault.ok("undo")
    assert vault.files() == before
    assert sorted(path.name for path in vault.root.iterdir()) == [".tasuki", "06-todo", "memory"]
    vault.ok("redo")
    assert vault.files() == after

    def edited(data):
        """The agent's edit, made on bytes so that it is the same in every form."""
        for anchor in ("## 役割", "## 2026-10-28", "人間ゲート: 承認"):
            mark = len(encode(""))
            data = data.replace(encode(anchor)[mark:], encode(by_agent(anchor))[mark:])
        return data

    for path in (vault.memory, vault.ledger):
        path.write_bytes(edited(path.read_bytes()))
    shared = vault.files()
    assert shared != after
    vault.ok("undo")
    assert vault.files() == {name: edited(data) for name, data in before.items()}
    vault.ok("redo")
    assert vault.files() == shared


@pytest.mark.parametrize("name", COMMANDS)
def test_redo_keeps_what_others_wrote_after_the_undo(vault, name):
    vault.ok(*COMMANDS[name])
    after = vault.files()
    vault.ok("undo")
    for path in (vault.memory, vault.ledger):
        vault.write(path, by_agent(vault.read(path)))
        after[path.relative_to(vault.root).as_posix()] = by_agent(
            after[path.relative_to(vault.root).as_posix()].decode()
        ).encode()
    vault.ok("redo")
    assert vault.files() == after


def test_restore_is_undone_too(vault):
    vault.ok("compact")
    archived = vault.files()
    vault.ok("restore", "画像の遅延")
    rewrite(vault.memory, "## 役割", "前置き\n\n## 役割")
    vault.ok("undo")
    rewrite(vault.memory, "前置き\n\n", "")
    assert vault.files() == archived


def test_undo_leaves_an_edit_to_another_line_of_the_same_entry(vault):
    vault.ok("done", "旧証明書", "--note", "消した")
    rewrite(vault.memory, "予備として", "念のため")
    vault.ok("undo")
    assert vault.read(vault.memory) == MEMORY.replace("予備として", "念のため")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("done", "削除予約", "削除の予約"),
        ("snooze", "2026-11-20", "2026-11-21"),
        ("add", "- 背景: 経緯", "- 背景: 詳しい経緯"),
        ("add", "新しい件", "改題した件"),
        ("add", "\n## 2026-11-16 09:58", "- 追記: 大事なこと\n\n## 2026-11-16 09:58"),
    ],
)
def test_undo_refuses_lines_that_were_edited_and_skip_gets_past(vault, name, old, new):
    vault.ok("case", "next", "料金ページ", "公開する")
    vault.ok(*COMMANDS[name])
    rewrite(vault.memory, old, new)
    edited = vault.files()
    result = vault.run("undo")
    assert (result.code, vault.files()) == (1, edited)
    assert "Cannot undo" in result.err
    vault.ok("undo", "--skip")
    vault.ok("undo")
    assert vault.files() == edited | {"06-todo/ledger.md": LEDGER.encode()}


@pytest.mark.parametrize("which", [0, 1, 2])
def test_undo_finds_the_right_twin(empty, which):
    text = "# M\n\n" + entry("同じ") * 3
    empty.write(empty.memory, text)
    empty.choose(lambda draft, ref: plan_done(draft, [ref]), empty.memory, which)
    rewrite(empty.memory, "# M\n\n", "# M\n\n" + entry("同じ", tail=" [完了 2026-11-16]", action="別の件"))
    empty.ok("undo")
    assert empty.read(empty.memory) == text.replace(
        "# M\n\n", "# M\n\n" + entry("同じ", tail=" [完了 2026-11-16]", action="別の件")
    )


def test_undo_never_reopens_a_twin_that_was_done_before(empty):
    text = "# M\n\n" + entry("同じ") + entry("同じ", tail=" [完了 2026-11-16]", action="別の件")
    empty.write(empty.memory, text)
    empty.ok("done", empty.json("list")[0]["id"])
    empty.write(empty.memory, text + entry("他"))
    assert "nothing was written" in empty.ok("undo").err
    assert empty.read(empty.memory) == text + entry("他")


def test_an_identical_twin_is_not_taken_for_the_entry_that_moved(empty):
    twin = entry("同じ", tail=DONE)
    empty.write(empty.memory, "# M\n\n" + twin * 2)
    empty.ok("compact")
    empty.choose(plan_restore, ARCHIVE, 0)
    append(empty.root / ARCHIVE, entry("他", tail=DONE))
    empty.ok("undo")
    assert (empty.read(ARCHIVE).count(twin), empty.read(empty.memory)) == (2, "# M\n\n")


def test_undo_reopens_the_ticked_box_and_not_its_new_namesake(empty):
    empty.write(empty.memory, "- [ ] test\n- [ ] ship\n")
    empty.ok("done", "test")
    append(empty.memory, "- [ ] test\n")
    empty.ok("undo")
    assert empty.read(empty.memory) == "- [ ] test\n- [ ] ship\n- [ ] test\n"


def test_an_entry_that_was_put_back_is_doubled_by_neither_undo_nor_redo(empty):
    first, second = entry("一", tail=DONE), entry("二", tail=DONE)
    empty.write(empty.memory, "# M\n\n" + first + entry("残る") + second)
    empty.ok("compact")
    compacted = empty.files()
    append(empty.memory, second)
    empty.ok("undo")
    assert empty.files() == {"memory/working-memory.md": f"# M\n\n{first}{entry('残る')}{second}".encode()}
    empty.ok("redo")
    assert empty.files() == compacted


def test_undo_leaves_what_others_added_to_a_new_archive(vault):
    vault.ok("compact")
    append(vault.root / ARCHIVE, entry("手で移した", tail=DONE))
    vault.ok("undo")
    assert (vault.read(vault.memory), vault.read(ARCHIVE)) == (MEMORY, entry("手で移した", tail=DONE))


@pytest.mark.parametrize("form", ["crlf", "utf16le", "no-final-newline"])
@pytest.mark.parametrize("name", ["done-note", "add", "compact"])
def test_undo_follows_a_file_that_was_saved_in_another_form(vault, name, form):
    vault.ok(*COMMANDS[name])
    vault.write(vault.memory, FORMS[form](vault.read(vault.memory)))
    vault.ok("undo")
    restored = vault.memory.read_bytes()
    assert (restored.rstrip(b"\n") if form == "no-final-newline" else restored) == FORMS[form](MEMORY)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_items_go_back_under_their_emptied_heading(empty, gap):
    text = f"# T\n\n## 完了\n{gap}- [x] a\n- [x] b\n\n## TODO\n- [ ] c\n"
    empty.write("plan.md", text)
    empty.ok("compact", "plan.md")
    rewrite(empty.root / "plan.md", "## TODO", "## 保留\n- [ ] d\n\n## TODO")
    empty.ok("undo")
    assert empty.read("plan.md") == text.replace("## TODO", "## 保留\n- [ ] d\n\n## TODO")


def test_items_of_a_loose_list_leave_no_gap_and_come_back_to_it(empty):
    text = "# T\n\n- [ ] a\n\n- [x] b\n  more\n\n- [x] c\n\n---\n"
    empty.write("plan.md", text)
    empty.ok("compact", "plan.md")
    assert empty.read("plan.md") == "# T\n\n- [ ] a\n\n---\n"
    append(empty.root / "plan.md", "note\n")
    empty.ok("undo")
    assert empty.read("plan.md") == text + "note\n"


def test_a_new_change_ends_redo(vault):
    vault.ok("done", "旧証明書")
    vault.ok("undo")
    vault.ok("done", "キャッシュ")
    assert vault.run("redo") == (1, "", "tasuki: Nothing to redo.\n")


def test_real_files_come_back_exactly_around_an_outside_edit(empty, shared):
    def spaced(data):
        return re.sub(rb"\r?\n", rb" \g<0>", data, count=1)

    reversed_count = 0
    for sample in sorted((shared / "samples/wild").rglob("*.md")):
        original = sample.read_bytes()
        empty.write("sample.md", original)
        rows = [row for row in empty.json("list", "sample.md") if row["line"] > 1]
        commands = [("compact",), ("add", "new thing", "--file")]
        for row in rows[:1] + rows[-1:]:
            commands += [
                ("done", row["id"], "--note", "n", "--file"),
                ("snooze", row["id"], "--until", "3d", "--file"),
            ]
        for command in commands:
            shutil.rmtree(empty.root / ".tasuki", ignore_errors=True)
            path = empty.write("sample.md", original)
            if empty.run(*command, "sample.md").code or path.read_bytes() == original:
                continue
            path.write_bytes(spaced(path.read_bytes()))
            assert "reapply" not in empty.run("list", "sample.md").err, (sample.name, command)
            result = empty.run("undo", "--file", "sample.md")
            assert empty.files() == {"sample.md": spaced(original)}, (
                sample.name,
                command,
                result,
            )
            reversed_count += 1
    assert reversed_count > 50


@pytest.mark.parametrize("line", ["他人の追記\n", "- 追記\n", "- [ ] 宿題\n", "追記\n\n## 別の話\n本文\n"])
@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        (COMMANDS["daily"], "daily/2026-11-16.md", ""),
        (COMMANDS["compact"], ARCHIVE, ""),
        (("promote", "旧証明書", "--to", "PJ/a.md"), "PJ/a.md", "# PJ\n\n## 概要\n\n本文\n"),
    ],
)
def test_undo_keeps_lines_that_were_appended_below_ours(vault, command, name, text, line):
    if text:
        vault.write(name, text)
    before = vault.files()
    vault.ok(*command)
    append(vault.root / name, line)
    shared = vault.files()
    vault.ok("undo")
    assert vault.files() == before | {name: (text + line).encode()}
    vault.ok("redo")
    assert vault.files() == shared


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (entry("先客"), "- 再確認: 2026-12-01\n"),
        (entry("先客"), "これは中止\n"),
        ("## 未完了\n\n- 見積\n", "- ただの感想\n"),
        ("## 移行の設計\n\n本文\n", "- 次アクション: 消す\n"),
    ],
)
def test_undo_leaves_no_appended_line_to_change_another_entry(vault, text, line):
    path = vault.write("PJ/a.md", "# PJ\n\n" + text)
    vault.ok("promote", "旧証明書", "--to", "PJ/a.md")
    append(path, line)
    shared = vault.files()
    assert (vault.run("undo").code, vault.files()) == (1, shared)
