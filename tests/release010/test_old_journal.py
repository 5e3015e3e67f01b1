"""Release 0.1.0 wrote the files and the journal in `journal.json`, and then ran its `steps`."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from editing import rewrite
from tasuki.clients.actor import Actor, acting_as
from tasuki.store.journal.records import Journal
from tasuki.store.journal.upgrade import upgrade

WRITTEN = json.loads(Path(__file__).with_name("journal.json").read_bytes())


@pytest.fixture
def old(empty):
    for name, text in (WRITTEN["files"] | WRITTEN["journal"]).items():
        empty.write(name, text.encode(errors="surrogateescape"))
    return empty


def records(folder):
    return {path.name: path.read_bytes() for path in (folder.root / ".tasuki/journal").iterdir()}


def follow_the_steps(old):
    for step in WRITTEN["steps"]:
        assert old.run(*step["command"].split()).code == step["code"]
        assert {name: sha256(data).hexdigest()[:16] for name, data in old.files().items()} == step["digests"]


def test_undo_and_redo_give_the_bytes_that_the_release_gave(old):
    before = records(old)
    assert (old.ok("list").err, old.ok("undo", "--dry-run").err, records(old)) == ("", "", before)
    with acting_as(Actor("claude", "one")):
        assert "Nothing to undo" in old.run("undo").err
    follow_the_steps(old)


@pytest.mark.parametrize("count", range(12))
def test_an_upgrade_that_was_cut_short_leaves_the_same_history(old, count):
    before = records(old)
    upgrade(Journal(old.workspace()))
    for name in sorted(before)[count:]:
        old.write(f".tasuki/journal/{name}", before[name])
    follow_the_steps(old)


def test_old_records_lose_a_neighbours_secret_and_still_undo(old):
    assert any(b"hunter2abc9" in data for data in records(old).values())
    rewrite(old.memory, "password: hunter2abc9 ", "")
    old.ok("add", "次の件")
    assert not any(b"hunter2" in data for data in records(old).values())
    for _ in range(5):
        old.ok("undo")
    text = old.read(old.memory)
    assert "キャッシュ方針の候補\n" in text and "ログの保存期間" in text and "2026-11-19" not in text


def test_a_record_whose_message_is_no_longer_in_the_catalogue_still_undoes(old):
    for name, data in records(old).items():
        old.write(f".tasuki/journal/{name}", data.replace(b'"action": "', b'"action": "gone.'))
    assert old.ok("redo").out.startswith("Redid “Changed: 夜間バッチ")


def test_an_old_record_carries_nothing_into_another_branch(old):
    files = old.files()
    old.git("init", "-qb", "main")
    old.git("add", "-A")
    old.git("commit", "-qm", "feat")
    old.git("checkout", "-q", "--orphan", "other")
    old.git("rm", "-qrf", ".")
    old.write(old.memory, "# M\n")
    old.write(old.ledger, "# L\n")
    old.git("add", "-A")
    old.git("commit", "-qm", "other")
    for branch in ("main", "other"):
        old.git("checkout", "-q", branch)
    assert (old.ok("list").err, old.run("undo").code, old.read(old.memory)) == ("", 1, "# M\n")
    old.git("checkout", "-q", "main")
    assert old.files() == files
    old.ok("undo")
