"""Links, modes, and other writers at the worst moment, with leases and without."""

import os
import threading

import pytest

from editing import append, rewrite
from samples import MEMORY, entry
from tasuki.store.atomic import late_writes, stable_read, swap
from tasuki.system import leases

DONE = MEMORY.replace("削除予約\n", "削除予約 [完了 2026-11-16]\n")
THEIRS = "\n" + entry("別件", "2026-10-01")


@pytest.fixture(params=["native", "macos", "portable"])
def system(request, monkeypatch):
    if request.param != "native":
        monkeypatch.setattr(leases, "take", lambda *_, **__: None)
        monkeypatch.setattr(stable_read, "STILL_FOR", 0.05)
    if request.param == "portable":
        monkeypatch.setattr(leases, "_exchange_at_once", lambda *_: False)
    return request.param


def once_before(monkeypatch, module, name, action):
    real = getattr(module, name)

    def hooked(*arguments):
        monkeypatch.setattr(module, name, real)
        action()
        return real(*arguments)

    monkeypatch.setattr(module, name, hooked)


def save_by_rename(path, text):
    path.with_name("saving").write_bytes(text.encode())
    path.with_name("saving").replace(path)


def test_a_symlink_and_a_mode_stay(vault, system):
    target = vault.memory.rename(vault.root / "real.md")
    target.chmod(0o640)
    vault.memory.symlink_to("../real.md")
    vault.ok("done", "旧証明書")
    assert (vault.memory.is_symlink(), vault.read(target), target.stat().st_mode & 0o777) == (
        True,
        DONE,
        0o640,
    )
    assert sorted(vault.files()) == ["06-todo/ledger.md", "memory/working-memory.md", "real.md"]


def test_hard_links_stay_one_file(vault, system):
    os.link(vault.memory, vault.root / "other.md")
    vault.ok("done", "旧証明書")
    assert vault.read("other.md") == DONE
    vault.ok("undo")
    assert (vault.read("other.md"), vault.memory.stat().st_nlink) == (MEMORY, 2)


def test_a_file_whose_owner_we_cannot_give_keeps_it(vault, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can make another user's file")
    os.chown(vault.memory, 1234, 1234)

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "fchown", refuse)
    vault.ok("done", "旧証明書")
    assert (vault.read(vault.memory), vault.memory.stat().st_uid) == (DONE, 1234)


def test_an_archive_is_as_private_as_its_source(vault):
    vault.memory.chmod(0o600)
    vault.ok("compact")
    assert {path.stat().st_mode & 0o777 for path in vault.memory.parent.iterdir()} == {0o600}
    assert (vault.root / ".tasuki").stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    ("part", "words"), [("", "the file is read-only"), ("..", "its folder is read-only")]
)
def test_read_only_is_refused_before_any_file_is_written(vault, part, words):
    before = vault.files()
    (vault.ledger / part).resolve().chmod(0o555)
    result = vault.run("done", "旧証明書", "料金ページ")
    assert (result.code, vault.files()) == (1, before)
    assert result.err.startswith("tasuki: 06-todo/") and result.err.endswith(f".md: {words}\n")


@pytest.mark.parametrize("moment", ["_try_swap", "_exchange"])
def test_a_save_during_our_change_is_kept(vault, system, monkeypatch, moment):
    real, saves = getattr(swap, moment), [MEMORY + THEIRS]

    def hooked(*arguments, **options):
        if saves:
            save_by_rename(vault.memory, saves.pop())
        return real(*arguments, **options)

    monkeypatch.setattr(swap, moment, hooked)
    vault.ok("done", "旧証明書")
    vault.ok("list")
    assert vault.read(vault.memory) == DONE + THEIRS


def test_if_our_own_entry_changes_at_the_last_moment_their_bytes_stay(vault, monkeypatch):
    theirs = MEMORY.replace("商品一覧", "検索")
    once_before(monkeypatch, swap, "replace", lambda: save_by_rename(vault.memory, theirs))
    result = vault.run("promote", "キャッシュ", "--to", "adr")
    assert (result.code, vault.read(vault.memory)) == (1, theirs)
    assert not (vault.root / "docs").exists()


def test_a_save_during_the_exchange_is_in_the_file_when_the_command_ends(vault, system, monkeypatch):
    once_before(monkeypatch, leases, "exchange", lambda: save_by_rename(vault.memory, THEIRS + MEMORY))
    vault.ok("done", "旧証明書")
    assert (vault.read(vault.memory), vault.ok("list").err) == (THEIRS + DONE, "")
    vault.ok("undo")
    assert vault.read(vault.memory) == THEIRS + MEMORY


@pytest.mark.parametrize("system", ["macos"], indirect=True)
def test_a_save_during_the_exchange_outlasts_its_writers_next_save(vault, system, monkeypatch):
    once_before(monkeypatch, leases, "exchange", lambda: save_by_rename(vault.memory, THEIRS + MEMORY))
    # It read the file between our two swaps.
    once_before(monkeypatch, swap, "stays_written", lambda: save_by_rename(vault.memory, DONE + "next\n"))
    vault.ok("done", "旧証明書")
    vault.ok("list")
    [copy] = vault.memory.parent.glob("*.recovered-*.md")
    assert (vault.read(vault.memory), vault.read(copy)) == (DONE + "next\n", THEIRS + MEMORY)


def test_if_our_own_entry_changes_during_the_exchange_their_bytes_stay(vault, system, monkeypatch):
    theirs = MEMORY.replace("商品一覧", "検索")
    once_before(monkeypatch, leases, "exchange", lambda: save_by_rename(vault.memory, theirs))
    assert vault.run("promote", "キャッシュ", "--to", "adr").code == 1
    assert (vault.ok("list").err, vault.read(vault.memory)) == ("", theirs)
    assert not (vault.root / "docs").exists()


@pytest.mark.parametrize("title", ["# ワーキングメモリ", "# 別の題"])
def test_a_half_written_file_is_never_the_base_of_an_edit(vault, system, monkeypatch, title):
    monkeypatch.setattr(stable_read, "STILL_FOR", 1.5)
    data = (MEMORY.replace("# ワーキングメモリ", title) + THEIRS).encode()
    half = data.index(b"## 2026-10-28")

    def begin():
        file = vault.memory.open("wb", buffering=0)
        file.write(data[:half])
        threading.Timer(0.05, lambda: (file.write(data[half:]), file.close())).start()

    once_before(monkeypatch, swap, "replace", begin)
    vault.ok("done", "旧証明書")
    assert vault.read(vault.memory) == DONE.replace("# ワーキングメモリ", title) + THEIRS


def spare_of(vault):
    [spare] = (vault.root / ".tasuki/journal").glob("*.old")
    return spare


def test_a_late_append_to_the_displaced_file_is_carried_over(vault, system):
    vault.ok("done", "旧証明書")
    append(spare_of(vault), THEIRS)
    assert "carried over" in vault.ok("list").err
    assert (vault.read(vault.memory), vault.ok("list").err) == (DONE + THEIRS, "")


def test_a_late_write_is_carried_over_only_once_it_is_whole(vault, system, monkeypatch):
    vault.ok("done", "旧証明書")
    monkeypatch.setattr(stable_read, "STILL_FOR", 0.5)
    file = spare_of(vault).open("ab", buffering=0)
    file.write(THEIRS[:9].encode())
    rest = threading.Timer(0.03, lambda: (file.write(THEIRS[9:].encode()), file.close()))
    rest.start()
    vault.ok("list")
    rest.join()
    vault.ok("list")
    assert vault.read(vault.memory) == DONE + THEIRS


def test_a_late_rewrite_wins_and_our_change_is_offered_again(vault, system):
    vault.ok("done", "旧証明書")
    rewrite(spare_of(vault), "商品一覧", "検索")
    assert "tasuki reapply" in vault.ok("list").err
    vault.ok("reapply")
    assert vault.read(vault.memory) == DONE.replace("商品一覧", "検索")


def test_a_late_rewrite_that_cannot_be_merged_is_kept_beside_the_file(vault, system):
    vault.ok("done", "旧証明書")
    rewrite(spare_of(vault), "商品一覧", "検索")
    rewrite(vault.memory, "初回表示", "表示")
    told = vault.ok("list").err
    [copy] = vault.memory.parent.glob("*.recovered-*.md")
    assert copy.name in told
    assert vault.read(copy) == MEMORY.replace("商品一覧", "検索")
    assert vault.read(vault.memory) == DONE.replace("初回表示", "表示")


def test_what_was_carried_over_outlasts_a_writer_who_had_already_read_the_file(vault, system, monkeypatch):
    vault.ok("done", "旧証明書")
    append(spare_of(vault), THEIRS)
    real = swap.replace

    def replace(*arguments):
        real(*arguments)
        save_by_rename(vault.memory, DONE + "next\n")

    monkeypatch.setattr(swap, "replace", replace)
    vault.ok("list")
    [copy] = vault.memory.parent.glob("*.recovered-*.md")
    assert (vault.read(vault.memory), vault.read(copy)) == (DONE + "next\n", MEMORY + THEIRS)


def test_spares_are_bounded(vault, system, monkeypatch):
    monkeypatch.setattr(late_writes, "KEPT_COPIES", 2)
    for number in range(6):
        vault.ok("add", f"件{number}")
    assert len(list((vault.root / ".tasuki/journal").glob("*.old"))) == 3


@pytest.mark.parametrize("system", ["macos"], indirect=True)
def test_a_writer_caught_just_after_truncating_never_leaves_the_file_empty(vault, monkeypatch, system):
    with vault.memory.open("r+b", buffering=0) as writer:

        def truncate():
            writer.truncate(0)
            os.utime(vault.memory, (1, 1))  # The disk has yet to note the time.

        once_before(monkeypatch, leases, "exchange", truncate)
        vault.ok("done", "旧証明書")
        vault.ok("list")  # However long the writer takes.
        assert (vault.read(vault.memory), len(vault.files())) == (DONE, 2)
        writer.write((MEMORY + THEIRS).encode())
    vault.ok("list")
    assert (vault.read(vault.memory), len(vault.files())) == (DONE + THEIRS, 2)


@pytest.mark.parametrize("system", ["macos"], indirect=True)
@pytest.mark.parametrize("stalls_at", ["## 2026-11-16", "## 2026-10-28"])
@pytest.mark.parametrize("is_before_swap", [True, False])
def test_a_writer_that_stalls_halfway_never_leaves_half_a_file(
    vault, monkeypatch, system, stalls_at, is_before_swap
):
    theirs = MEMORY.replace("# ワーキングメモリ", "# 別の題")
    data = theirs.encode()
    half = data.index(stalls_at.encode())
    with vault.memory.open("r+b", buffering=0) as writer:

        def begin():
            writer.truncate(0)
            writer.write(data[:half])

        if is_before_swap:
            once_before(monkeypatch, leases, "exchange", begin)
        vault.ok("done", "旧証明書")
        if not is_before_swap:
            begin()
        vault.ok("list")
        assert (vault.read(vault.memory), len(vault.files())) == (DONE, 2)
        writer.write(data[half:])
    assert "tasuki reapply" in vault.ok("list").err
    assert (vault.read(vault.memory), len(vault.files())) == (theirs, 2)


@pytest.mark.parametrize("system", ["macos"], indirect=True)
def test_a_late_write_that_stays_short_is_believed(vault, system, monkeypatch):
    vault.ok("done", "旧証明書")
    spare_of(vault).write_text(short := MEMORY.partition("## 2026-10-28")[0])
    assert (vault.ok("list").err, vault.read(vault.memory)) == ("", DONE)
    monkeypatch.setattr(late_writes, "_LONGEST_STALL", 0)
    vault.ok("list")
    assert vault.read(vault.memory) == short


@pytest.mark.parametrize("system", ["macos"], indirect=True)
def test_an_emptied_file_is_watched_whatever_its_time_says(empty, monkeypatch, system):
    monkeypatch.setattr(stable_read, "STILL_FOR", 60)
    os.utime(path := empty.write("a.md", ""), (1, 1))
    once_before(monkeypatch, stable_read.time, "sleep", lambda: empty.write(path, MEMORY + THEIRS))
    assert stable_read.read_stable(path, "a.md", MEMORY.encode(), 60) == (MEMORY + THEIRS).encode()


@pytest.mark.parametrize("system", ["macos"], indirect=True)
def test_a_file_that_stays_empty_is_believed(empty, system):
    os.utime(path := empty.write("a.md", ""), (1, 1))
    assert stable_read.read_stable(path, "a.md", MEMORY.encode(), stable_read.STILL_FOR) == b""
