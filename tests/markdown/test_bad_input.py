import os
import re

import pytest

from samples import MEMORY, case, entry

NAME = "memory/working-memory.md"


def make_huge(path):
    os.truncate(path, 65 * 1024 * 1024)


def replace_with(make):
    return lambda path: (path.unlink(), make(path))


UNREADABLE = {
    "not text in UTF-8": lambda path: path.write_bytes(bytes(range(256)) * 4),
    "not text in UTF-8,": lambda path: path.write_bytes(b"text\0with\0nul"),
    "over the 64 MB limit": make_huge,
    "not a regular file": replace_with(os.mkfifo),
    "not a regular": replace_with(os.mkdir),
    "no such file": replace_with(lambda path: path.symlink_to("nowhere.md")),
    "its links form a loop": replace_with(lambda path: path.symlink_to(path.name)),
}


@pytest.mark.parametrize("cause", UNREADABLE)
@pytest.mark.parametrize("command", [["list"], ["done", "旧証明書"], ["search", "旧証明書"], ["check"]])
def test_an_unreadable_file_gets_one_line_with_its_name_and_the_cause(vault, cause, command):
    UNREADABLE[cause](vault.memory)
    size = vault.memory.lstat().st_size
    result = vault.run(*command)
    [line] = (result.out + result.err).splitlines()
    assert result.code == 1 and NAME in line and cause in line
    assert vault.memory.lstat().st_size == size


def test_a_file_that_may_not_be_read(vault, monkeypatch):
    def refuse(path, mode):
        raise PermissionError(13, "Permission denied")

    # File modes do not stop root, who runs CI.
    monkeypatch.setattr("tasuki.store.atomic.stable_read.FileIO", refuse)
    assert vault.run("list") == (1, "", f"tasuki: {NAME}: permission denied\n")


@pytest.mark.parametrize(
    ("locked", "cause"), [(NAME, "the file is read-only"), ("memory", "its folder is read-only")]
)
def test_read_only(vault, locked, cause):
    (vault.root / locked).chmod(0o555)
    assert vault.run("done", "旧証明書") == (1, "", f"tasuki: {NAME}: {cause}\n")
    assert vault.read(NAME) == MEMORY and len(vault.json("list")) == 3
    (vault.root / locked).chmod(0o755)


PROBLEMS = {
    "unclosed_fence": (entry("a") + "```sh\n# comment\n\n" + entry("b"), 8),
    "unclosed_comment": (entry("a") + "<!-- x\n\n" + entry("b"), 8),
    "conflict": ("<<<<<<< HEAD\n" + entry("a") + "=======\n" + entry("b") + ">>>>>>> topic\n", 1),
    "impossible_date": (entry("a") + entry("b", day="2026-02-30"), 8),
    "ambiguous_date": (entry("a", action="3/4/2027 以降") + entry("b"), 5),
    "front_matter": ("---\nname: x\ndescription: Use when: y\n---\n" + entry("a") + entry("b"), 3),
    "unclosed_front_matter": ("---\nname: x\n\n" + entry("a") + "---\n" + entry("b"), 1),
}


@pytest.mark.parametrize("code", PROBLEMS)
def test_a_problem_has_a_file_and_line_and_the_rest_still_works(empty, code):
    text, line = PROBLEMS[code]
    empty.write(NAME, text)
    result = empty.run("check", "--json")
    assert result.code == 1
    assert [(p["file"], p["line"], p["code"]) for p in result.json["problems"]] == [(NAME, line, code)]
    assert f"{NAME}:{line}: " in empty.run("check").out
    assert [row["title"] for row in empty.json("list")] == ["a", "b"]
    empty.ok("done", "b")
    assert empty.read(NAME) == text.replace(" - b\n", " - b [完了 2026-11-16]\n")


def test_check_fails_for_a_secret_but_not_for_other_flags(vault):
    assert vault.run("check").code == 0
    key = "sk-ant-" + "x1" * 20
    vault.write(NAME, MEMORY.replace("容量が足りない", key))
    for command in (
        ["check"],
        ["check", "--json"],
        ["list", "--all", "--json"],
        ["show", "ログ"],
        ["compact", "--dry-run"],
    ):
        result = vault.run(*command)
        assert result.code == (command[0] == "check") and key[-12:] not in result.out + result.err
    assert "an API key" in vault.run("check").out


def test_a_character_that_the_encoding_lacks_is_refused(empty):
    empty.write(NAME, MEMORY.encode("cp932"))
    result = empty.run("add", "寿司🍣")
    assert result.code == 1 and "Shift-JIS has no U+1F363" in result.err and NAME in result.err
    assert empty.memory.read_bytes() == MEMORY.encode("cp932")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["lst"], 2),
        (["done"], 2),
        (["list", "--nope"], 2),
        (["missing.md"], 1),
        (["-C", "nowhere", "list"], 1),
        ([], 1),
    ],
)
def test_exit_codes(vault, arguments, code):
    result = vault.run(*arguments)
    assert (result.code, result.out) == (code, "") and "tasuki: " in result.err


def test_a_bad_clock_is_named(vault, monkeypatch):
    monkeypatch.setenv("TASUKI_NOW", "soon")
    assert vault.run("list") == (1, "", "tasuki: TASUKI_NOW is not an ISO time: soon\n")


def test_an_update_time_that_is_no_date_is_a_problem(empty):
    empty.write(empty.ledger, case("x", updated="さっき"))
    assert [problem["code"] for problem in empty.run("check", "--json").json["problems"]] == [
        "unreadable_date"
    ]


@pytest.mark.parametrize(
    "arguments", [["lst"], ["done"], ["promote", "x"], ["list", "--al"], ["show", "a", "b"]]
)
def test_bad_usage_is_explained_in_japanese(vault, monkeypatch, arguments):
    monkeypatch.setenv("TASUKI_LANG", "ja")
    usage, message = vault.run(*arguments).err.splitlines()
    assert usage.startswith("使い方: ") and not re.search(r"[a-z]+ [a-z]+", message.removeprefix("tasuki: "))
