"""File events bring a change at once, however it is saved. The comparison each second is switched off."""

import os
from queue import SimpleQueue
from threading import Thread

import pytest

from editing import append
from tasuki.store import watcher


def rename_over(path):
    draft = path.with_suffix(".tmp")
    draft.write_text("# New\n")
    draft.replace(path)


@pytest.mark.parametrize(
    "save",
    [
        lambda path: append(path, "- more\n"),
        rename_over,
        os.unlink,
        lambda path: path.rename(path.parents[2] / "elsewhere.md"),
    ],
    ids=["append", "rename", "delete", "move away"],
)
def test_a_change_comes_as_an_event_and_stopping_ends_the_wait(vault, monkeypatch, save):
    monkeypatch.setattr(watcher, "_CHECK_EVERY", 600)
    files, seen = watcher.FileWatcher(vault.workspace()), SimpleQueue()
    thread = Thread(target=lambda: [seen.put(True) for changed in files.changes() if changed], daemon=True)
    thread.start()
    assert seen.get(timeout=30)
    save(vault.memory)
    assert seen.get(timeout=30)
    files.stop()
    thread.join(30)
    assert not thread.is_alive()
