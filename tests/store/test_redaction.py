"""No copy of a secret outlives its removal from the Markdown beyond the next write."""

import json

import pytest

from editing import FORMS, rewrite
from samples import case, entry
from tasuki.store.run_logs import logs_folder

TOKEN = "ghp_" + "a1B2" * 9
DONE = " [完了 2026-11-10]"
SCENES = {
    "a neighbour's text": (entry("隣", action=TOKEN) + entry("的"), ["done 的"]),
    "a neighbour's title": (entry(f"隣 {TOKEN}") + entry("的", tail=DONE), ["compact"]),
    "its own title": (entry(f"的 {TOKEN}"), ["snooze 的 --until 3d", "done 的"]),
    "an archived entry": (entry("的", action=TOKEN), ["done 的", "compact", "undo", "redo"]),
    "a case": (case("的", step=TOKEN), ["done 的"]),
}


def copies(folders, text):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    forms = [text.encode(codec) for codec in ("utf_8", "utf_16_le", "utf_16_be")]
    forms.append("\\u0000".join(text).encode())
    for codec in ("utf_8", "utf_16_le", "cp932"):  # As a record's JSON carries a file's bytes.
        carried = text.encode(codec, "replace").decode(errors="surrogateescape")
        forms += [text.encode(codec, "replace"), json.dumps(carried)[1:-1].encode()]
        forms.append(json.dumps(carried, ensure_ascii=False)[1:-1].encode(errors="backslashreplace"))
    return [path.name for path in files if any(form in path.read_bytes() for form in forms)]


def redact(folder, text):
    for name, data in folder.files().items():
        for codec in ("utf_8", "utf_16_le", "cp932"):
            data = data.replace(text.encode(codec, "replace"), "REDACTED".encode(codec))
        folder.write(name, data)


@pytest.mark.parametrize("form", ["utf8", "crlf", "utf16le", "sjis"])
@pytest.mark.parametrize("scene", SCENES)
def test_a_redacted_secret_is_gone_after_the_next_write(empty, home, scene, form):
    text, commands = SCENES[scene]
    empty.write(empty.ledger if scene == "a case" else empty.memory, FORMS[form]("# 記録\n\n" + text))
    for command in commands:
        empty.ok(*command.split())
    redact(empty, TOKEN)
    empty.ok("stash", "put", "note", "text") if form == "crlf" else empty.ok("add", "次の件")
    assert copies([empty.root, home], TOKEN[:20]) == []


PASSWORD = "correcthorse"
ADD = f"add 的 --next {PASSWORD}"
PLAIN_SCENES = {
    **{name: (text.replace(TOKEN, PASSWORD), commands) for name, (text, commands) in SCENES.items()},
    "an added entry": (entry("隣"), [ADD]),
    "added, undone and redone": (entry("隣"), [ADD, "undo", "redo"]),
    "added long ago": (entry("隣"), [ADD, "done 隣", "done 的", "compact", "add 別"]),
}


@pytest.mark.parametrize(
    ("password", "form"),
    [
        (PASSWORD, "utf8"),
        (PASSWORD, "utf16le"),
        ("ひらけごま", "utf8"),
        ("ヒラケ胡麻", "sjis"),
        ("pä5wörd", "utf8"),
    ],
)
@pytest.mark.parametrize("scene", PLAIN_SCENES)
def test_a_password_that_is_not_recognised_is_gone_too(empty, home, scene, password, form):
    text, commands = PLAIN_SCENES[scene]
    text, *commands = (one.replace(PASSWORD, password) for one in (text, *commands))
    empty.write(empty.ledger if scene == "a case" else empty.memory, FORMS[form]("# 記録\n\n" + text))
    for command in commands:
        empty.ok(*command.split())
    redact(empty, password)
    empty.ok("add", "次の件") if form == "utf8" else empty.ok("stash", "put", "note", "text")
    assert copies([empty.root, home], password) == []


@pytest.mark.parametrize("password", ["ひらけごま", "солнышко", "ｓｅｓａｍｅ", "山川", "🐈🐕🐇", PASSWORD])
def test_so_is_one_whose_sentence_was_reworded(empty, home, password):
    empty.write(empty.memory, "# 記録\n\n" + entry("隣"))
    empty.ok("add", "無線", "--next", f"{password}で入る")
    empty.ok("set", "無線", "next", f"来客は{password}、社員は別")
    empty.ok("set", "無線", "next", f"来客だけ({password})")
    assert copies([empty.root / ".tasuki"], password)
    rewrite(empty.memory, password, "***")
    empty.ok("add", "次の件")
    assert copies([empty.root / ".tasuki"], password) == []


@pytest.mark.parametrize("title", ["**{}**で入る", "[{}](wifi.md)で入る", "長" * 76 + "{}で入る"])
def test_so_is_one_in_the_name_of_a_change(empty, home, title):
    empty.write(empty.memory, f"# 記録\n\n- [ ] {title.format('ひらけごま')}\n")
    empty.ok("done", "で入る")
    rewrite(empty.memory, "ひらけごま", "●●●")
    empty.ok("add", "次の件")
    assert copies([empty.root, home], "ひらけご") == []


def test_japanese_that_others_reworded_elsewhere_costs_no_history(empty):
    empty.write(
        empty.memory, text := entry("隣", action="請求書を送る") + entry("的", action="見積もりを出す")
    )
    for command in ("done 隣", "set 的 next 見積もりを直す", "set 的 next 契約を結ぶ"):
        empty.ok(*command.split())
    rewrite(empty.memory, "請求書を送る", "領収書を送る")
    empty.ok("add", "次")
    for _ in range(4):
        empty.ok("undo")
    assert empty.read(empty.memory) == text.replace("請求書", "領収書")


def test_a_deleted_entry_can_be_applied_again_until_it_is_dismissed(empty):
    empty.write(empty.memory, text := "# 記録\n\n" + entry("隣"))
    empty.ok(*ADD.split())
    empty.write(empty.memory, text)
    empty.ok("stash", "put", "note", "text")
    assert PASSWORD in empty.ok("reapply", "--dry-run").out
    empty.ok("reapply", "--dismiss")
    assert copies([empty.root], PASSWORD) == []


def test_words_that_tasuki_replaced_or_others_removed_elsewhere_cost_no_history(empty):
    empty.write(empty.ledger, text := "# L\n\n" + case("的", step="first"))
    empty.write(empty.memory, entry("隣", action="second third"))
    empty.ok("done", "隣")
    for step in ("second", "third"):
        empty.ok("case", "next", "的", step)
    rewrite(empty.memory, "second third", "fourth")
    empty.ok("add", "次")
    for _ in range(4):
        empty.ok("undo")
    assert (empty.read(empty.ledger), empty.read(empty.memory)) == (text, entry("隣", action="fourth"))


def test_a_record_holds_no_word_of_a_neighbour(empty):
    empty.write(empty.memory, entry("swordfish", action="open sesame") + entry("的", tail=DONE))
    empty.ok("compact")
    [record] = (empty.root / ".tasuki/journal").glob("*.do")
    assert "sesame" not in record.read_text() and "swordfish" not in record.read_text()


def test_a_secret_that_is_still_in_the_files_costs_no_history(empty):
    text = "# M\n\n" + entry(f"的 {TOKEN}")
    empty.write(empty.memory, text)
    for command in ("done 的", "compact", "add 次", "undo", "undo", "undo"):
        empty.ok(*command.split())
    assert empty.files() == {"memory/working-memory.md": text.encode()}


def test_undo_does_not_bring_back_what_someone_redacted(empty):
    empty.write(empty.memory, "# M\n\n" + entry("先") + entry("的", action=TOKEN, tail=DONE))
    empty.ok("done", "先")
    empty.ok("compact")
    empty.write("memory/working-memory-archive-2026-11.md", "# A\n")
    assert "held a secret" in empty.run("undo").err
    assert copies([empty.root], TOKEN) == []
    empty.ok("undo", "--skip")


def test_a_secret_that_tasuki_replaced_can_be_undone_until_the_next_write(empty):
    text = "# L\n\n" + case("的", step=TOKEN)
    empty.write(empty.ledger, text)
    empty.ok("case", "next", "的", "消した")
    empty.ok("undo")
    assert empty.read(empty.ledger) == text
    empty.ok("redo")
    empty.ok("add", "次")
    assert copies([empty.root], TOKEN) == []


def test_the_log_of_a_patrol_that_was_killed_is_masked(vault):
    vault.ok("add", "一")
    log = vault.write(logs_folder(vault.root) / "run.log", b"\xff" + f"鍵は {TOKEN} と {TOKEN}\n".encode())
    vault.ok("add", "二")
    assert log.read_bytes() == b"\xff" + f"鍵は {'*' * 40} と {'*' * 40}\n".encode()


def test_a_recovered_copy_holds_no_secret(empty):
    empty.write(empty.memory, entry("隣", action=TOKEN) + entry("的"))
    empty.ok("done", "的")
    [spare] = (empty.root / ".tasuki/journal").glob("*.old")
    rewrite(spare, "的の背景", "遅れた書き込み")
    redact(empty, TOKEN)
    empty.ok("add", "次")
    [copy] = empty.memory.parent.glob("*.recovered-*.md")
    assert empty.read(copy) == entry("隣", action="[masked]") + entry("的").replace(
        "的の背景", "遅れた書き込み"
    )
    assert copies([empty.root], TOKEN) == []


@pytest.mark.parametrize("line", ["合言葉は {} です", "パスワード：{}", "合言葉は{}です", "来客用は{}で入る"])
def test_a_password_in_japanese_that_is_blanked_out_leaves_the_change_list(empty, home, line):
    for password in ("未定", "ひらけごま", "***"):
        empty.write(empty.memory, f"{entry('無線')}- メモ: {line.format(password)}\n")
        listed = empty.ok("changes", "--json").out
    assert "無線" in listed and "ひらけごま" not in listed
    assert copies([home], "ひらけごま") == copies([home], json.dumps("ひらけごま")[1:-1]) == []
