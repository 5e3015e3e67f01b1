from queue import Queue

from tasuki.desk_state import watching
from tasuki.desk_state.watching import WorkspaceWatcher


def test_the_watcher_reports_a_fault_and_goes_on(vault, monkeypatch):
    monkeypatch.setattr(watching, "_OTHERS_EVERY", 0.01)
    faults, events = [OSError("The disk has gone")], Queue()

    def every_few_seconds():
        if faults:
            raise faults.pop()
        events.put("looked")

    watcher = WorkspaceWatcher(list, lambda: events.put("changed"), list, every_few_seconds, events.put)
    watcher.start(vault.workspace())
    try:
        seen = [str(events.get(timeout=30)) for _ in range(4)]
    finally:
        watcher.stop()
    assert seen == ["The disk has gone", "changed", "looked", "changed"]
