"""A command that remembers the journal as sound still sees what happens afterwards."""

import pytest

from editing import append
from samples import MEMORY
from tasuki.store.journal.records import Journal
from tasuki.system import file_version


@pytest.fixture
def checked(vault, monkeypatch):
    monkeypatch.setattr(file_version, "is_settled", lambda version: True)
    vault.ok("done", "旧証明書")
    assert vault.ok("list").err == ""
    return vault


def test_the_journal_is_not_read_while_nothing_changes(checked, monkeypatch):
    monkeypatch.setattr(Journal, "read", None)
    assert checked.ok("list").err == ""


def test_a_stale_copy_is_told_of_once(checked):
    checked.write(checked.memory, MEMORY)
    assert "tasuki reapply" in checked.ok("list").err
    assert checked.ok("list").err == ""


def test_a_stale_copy_of_a_discovered_file_is_told_of(checked):
    checked.write("TODO.md", before := "- [ ] Ship it\n")
    checked.ok("done", "Ship it")
    assert checked.ok("list").err == ""
    checked.write("TODO.md", before)
    assert "tasuki reapply" in checked.ok("list").err


def test_a_late_write_to_the_displaced_file_is_carried_over(checked):
    (displaced,) = (path for path in checked.root.rglob("*") if path.suffix in (".old", ".tmp"))
    append(displaced, "\n遅れた行\n")
    assert "carried over" in checked.ok("list").err
    assert checked.read(checked.memory).endswith("遅れた行\n")


def test_a_change_that_was_cut_short_is_finished(checked):
    (record,) = (checked.root / ".tasuki/journal").glob("*.do")
    record.rename(record.with_suffix(".pending"))
    assert checked.ok("list").err and record.exists()
