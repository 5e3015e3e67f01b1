from queue import Queue

from tasuki.desk_state import evidence_tracker
from tasuki.desk_state.snapshot import read_snapshot


def test_evidence_that_ran_out_of_time_is_shown_and_then_completed(vault, monkeypatch):
    monkeypatch.setattr(evidence_tracker, "_TRIES", (1e-9, 60))
    workspace, shown = vault.workspace(), Queue()
    tracker = evidence_tracker.EvidenceTracker(workspace, lambda: shown.put(tracker.table.is_late), shown.put)
    tracker.follow(read_snapshot(workspace, archives=False))
    try:
        assert [shown.get(timeout=60), shown.get(timeout=60)] == [True, False]
    finally:
        tracker.stop()
