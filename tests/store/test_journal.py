import json
import subprocess
import sys

import pytest

from samples import MEMORY
from tasuki.store.journal import history


def folder(vault):
    return vault.root / ".tasuki/journal"


def plant(vault, state, edit):
    """Finish the entry, and put an edited record in place of the real one."""
    vault.ok("done", "旧証明書")
    real = folder(vault) / "00000001.do"
    record = json.loads(real.read_bytes())
    edit(record)
    real.unlink()
    real.with_suffix(f".{state}").write_text(json.dumps(record))


def test_the_journal_is_bounded_and_what_it_keeps_can_be_undone(vault, monkeypatch):
    monkeypatch.setattr(history, "KEPT_RECORDS", 4)
    monkeypatch.setattr(history, "PRUNE_EVERY", 1)
    states = []
    for number in range(7):
        vault.ok("add", f"件{number}")
        states.append(vault.files())
    assert len(list(folder(vault).glob("*.do"))) == 4
    for state in reversed(states[-5:-1]):
        vault.ok("undo")
        assert vault.files() == state
    assert vault.run("undo") == (1, "", "tasuki: Nothing to undo.\n")


def test_the_newest_record_is_kept_whatever_its_size(vault, monkeypatch):
    monkeypatch.setattr(history, "KEPT_BYTES", 10)
    monkeypatch.setattr(history, "PRUNE_EVERY", 1)
    vault.ok("add", "一")
    vault.ok("add", "二")
    assert [path.name for path in folder(vault).glob("*.do")] == ["00000002.do"]


def test_the_journal_ignores_itself_and_is_not_replayed_once_tracked(vault):
    vault.git("init", "-q")
    vault.ok("promote", "キャッシュ", "--to", "adr")
    assert ".tasuki" not in vault.git("status", "--porcelain")
    vault.git("add", "-f", ".tasuki")
    assert "tracked by git" in vault.run("undo").err
    (folder(vault) / "00000001.do").rename(folder(vault) / "00000001.pending")
    vault.write(vault.memory, MEMORY)
    before = vault.files()
    assert "tracked by git" in vault.ok("list").err
    assert vault.files() == before


@pytest.mark.parametrize("state", ["do", "pending"])
@pytest.mark.parametrize("path", ["../outside.md", "{outside}", "link.md", "run.sh", ".git/x.md"])
def test_a_record_cannot_direct_a_write_elsewhere(vault, state, path):
    outside = vault.root.parent / "outside.md"
    (vault.root / "link.md").symlink_to(outside)
    target = vault.root / path.format(outside=outside)

    def edit(record):
        record["changes"].append(record["changes"][0] | {"path": path.format(outside=outside)})

    plant(vault, state, edit)
    content = vault.read(vault.memory) if state == "do" else MEMORY
    vault.write(target, content)
    vault.ok("list")
    assert vault.run("undo").code == 1
    assert vault.read(target) == content


@pytest.mark.parametrize("name", ["", "journal", "lock"])
def test_links_in_the_state_folder_are_not_followed(vault, name):
    outside = vault.root.parent / "outside"
    outside.mkdir()
    link = vault.root / ".tasuki" / name
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(outside / "file" if name == "lock" else outside)
    assert "is a link" in vault.run("done", "旧証明書").err
    assert (list(outside.iterdir()), vault.read(vault.memory)) == ([], MEMORY)


def test_a_newer_format_stops_writing_but_not_looking(vault):
    plant(vault, "pending", lambda record: record.update(format=3))
    assert "newer tasuki" in vault.ok("list").err
    assert vault.run("done", "キャッシュ").code == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda record: record.update(action=7),
        lambda record: record.update(time="yesterday"),
        lambda record: record.update(kind="../../x"),
        lambda record: record["changes"][0].update(codec="nonsense"),
        lambda record: record["changes"][0]["hunks"][0].update(at="0"),
        lambda record: record["changes"][0]["hunks"][0].update(keys=[1]),
    ],
)
def test_a_damaged_record_is_named_and_can_be_skipped(vault, edit):
    plant(vault, "do", edit)
    assert vault.ok("list").err == ""
    assert vault.run("undo").err == "tasuki: .tasuki/journal/00000001.do: the record is damaged\n"
    vault.ok("undo", "--skip")
    assert vault.run("undo").err == "tasuki: Nothing to undo.\n"


def test_a_live_lock_holder_does_not_hold_up_looking_and_a_dead_one_nothing(vault):
    plant(vault, "pending", lambda record: None)
    script = "import filelock\nwith filelock.FileLock('.tasuki/lock'): print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        assert vault.ok("list").err == ""
        holder.kill()
    assert "Finished an interrupted change" in vault.ok("done", "キャッシュ").err
