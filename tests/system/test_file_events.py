"""watchdog's macOS emitter, with a stand-in for the system's stream."""

import sys
from threading import Event
from types import SimpleNamespace
from unicodedata import normalize

import pytest

from tasuki.system import file_events

FOLDER = "/Users/me/ドキュメント"


@pytest.fixture
def streams(monkeypatch):
    made = []

    class Stream:
        def __init__(self, paths, latency):
            self.stopped = Event()
            self.stop = self.stopped.set
            made.append(self)

        def run(self, callback, started):
            self.report = lambda *paths: callback([*paths], *([0] * len(paths) for _ in range(3)))
            started()
            self.stopped.wait()

    monkeypatch.setitem(sys.modules, "_watchdog_fsevents", SimpleNamespace(Stream=Stream))
    monkeypatch.delitem(sys.modules, "watchdog.observers.fsevents", raising=False)
    monkeypatch.setattr(file_events, "sys", SimpleNamespace(platform="darwin"))
    yield made
    del sys.modules["watchdog.observers.fsevents"]


@pytest.mark.parametrize(
    ("path", "is_news"),
    [
        (f"{FOLDER}/todo.md", True),
        (f"{FOLDER}/todo.md".encode(), True),
        (normalize("NFD", f"{FOLDER}/todo.md").lower(), True),
        (FOLDER, True),
        (f"{FOLDER}/memory/", True),
        (f"{FOLDER}/build/out.o", False),
    ],
)
def test_on_a_mac_only_the_folder_s_own_files_wake_the_desk(streams, path, is_news):
    woken = Event()
    with file_events.watching([FOLDER], woken.set):
        streams[0].report(f"{FOLDER}/node_modules/a/b.js", path)
    assert woken.is_set() == is_news and streams[0].stopped.is_set()
