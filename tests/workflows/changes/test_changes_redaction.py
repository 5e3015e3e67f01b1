"""A plain password, which no pattern recognises, leaves every copy that tasuki keeps."""

import json

import pytest

from editing import rewrite
from hooked import committed
from samples import MEMORY, entry
from tasuki.base.passwords import mask_passwords
from tasuki.base.text import fold
from tasuki.desk_state.drafts import TextDraft
from tasuki.store.run_logs import logs_folder
from tasuki.system.user_files import make_private
from transcripts import agents  # noqa: F401

# ruff: noqa: F811

TITLE = "Delete src/tax.py"
LINES = [
    ("Tr0ub4dor", "connect with {} as admin"),
    ("swordfish", "the password is {} for now"),
    ("ひらけごま", "合言葉は{}です"),
    ("ヒラケ胡麻", "パスワード「{}」で入る"),
    ("солнышко", "the password is {} for now"),
]


def own_files(folder, home):
    tops = (folder.root / ".tasuki", home / ".cache/tasuki", home / ".local/state/tasuki")
    return [path for top in tops for path in top.rglob("*") if path.is_file()]


def holding(word, folder, home):
    forms = [form.encode().lower() for one in (word, fold(word)) for form in (one, json.dumps(one)[1:-1])]
    files = own_files(folder, home)
    return [path.name for path in files if any(form in path.read_bytes().lower() for form in forms)]


def plant(agents, folder, line):
    folder.write("src/tax.py", "rate = 1\n")
    folder.write(folder.memory, MEMORY)
    committed(folder)
    folder.ok("list")
    folder.ok("add", TITLE, "--next", line)
    session = agents.start(prompt=line)
    session.edit(folder.memory, MEMORY, folder.read(folder.memory))
    session.reply(f"I deleted src/tax.py, and {line}.")
    folder.git("rm", "-q", "src/tax.py")
    folder.git("commit", "-qm", f"{TITLE}, {line}")
    TextDraft(folder.root, "promote").save({"body": line})
    make_private(logs_folder(folder.root))
    folder.write(logs_folder(folder.root) / "run.log", line).chmod(0o600)
    for command in (["evidence"], ["source", TITLE], ["changes"], ["snooze", TITLE, "--until", "3d"]):
        folder.ok(*command)


@pytest.mark.parametrize(("word", "line"), LINES)
@pytest.mark.parametrize("blank", ["***", ""])
def test_editing_it_out_erases_it_everywhere(agents, empty, home, word, line, blank):
    plant(agents, empty, line.format(word))
    assert len(holding(word, empty, home)) > 4
    rewrite(empty.memory, word, blank)
    empty.ok("add", "another")
    assert holding(word, empty, home) == []


@pytest.mark.parametrize("way", ["set", "delete"])
@pytest.mark.parametrize(("word", "line"), [("Tr0ub4dor", "login with {}"), ("ひらけごま", "合言葉は{}です")])
def test_so_does_writing_over_it_or_deleting_the_entry(agents, empty, home, way, word, line):
    plant(agents, empty, line.format(word))
    if way == "set":
        empty.ok("set", TITLE, "next", "see the wiki")
    else:
        empty.write(empty.memory, MEMORY)
    empty.ok("add", "another")
    assert holding(word, empty, home) == []


def test_writing_over_it_can_be_undone_at_once(empty):
    empty.write(empty.memory, before := entry("db", action="password: swordfish"))
    empty.ok("set", "db", "next", "see the wiki")
    empty.ok("undo")
    assert empty.read(empty.memory) == before


def test_every_copy_is_private(agents, empty, home):
    plant(agents, empty, "nothing secret")
    assert [path.name for path in own_files(empty, home) if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("パスワードは swordfish です", "パスワードは [masked] です"),
        ("login as root / Tr0ub4dor", "login as root / [masked]"),
        ("パスワード：ひらけごま、以上", "パスワード：[masked]、以上"),
        ("合言葉は「開け胡麻」です", "合言葉は「[masked]」です"),
        ("暗証番号は１２３４です", "暗証番号は[masked]です"),
        ("合言葉はひらけごまです", "合言葉は[masked]です"),
        ("password: pä5wörd", "password: [masked]"),
        ("パスワードは環境変数から読む", None),
        ("パスワードは毎月変更する", None),
        ("パスワードはリセットした", None),
        ("パスワードはハッシュ化する", None),
        ("パスワードはありません", None),
        ("パスワードリセットを実装", None),
        ("パスワード: 未定", None),
        ("the password is wrong", None),
        ("convert to utf8mb4", None),
        ("tests pass on 3f9a1c77 with Python3.11", None),
    ],
)
def test_what_a_copy_of_a_transcript_keeps(text, kept):
    assert mask_passwords(text) == (kept or text)
