"""The desk rarely collects cycles, so nothing behind it may keep a file's earlier version in one."""

import gc
import weakref

import pytest

from backlog import backlog  # noqa: F401
from tasuki.desk_state.change_list import ChangeList
from tasuki.desk_state.findings import examine
from tasuki.desk_state.snapshot import read_snapshot
from tasuki.evidence.collect import evidence_table
from tasuki.sessions.attribution.sources import Sources
from tasuki.workflows.workspaces import Workspaces


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("backlog", "no_collector")
def test_an_earlier_version_is_freed_at_once(empty):
    workspace, changes = empty.workspace(), ChangeList()
    sources, pages = Sources(workspace), []

    def follow(text):
        empty.write(empty.memory, text)
        snapshot = read_snapshot(workspace, archives=False)
        changes.refresh([workspace])
        examine(Workspaces(workspace), workspace, snapshot)
        sources.refresh(snapshot.live.entries)
        evidence_table(workspace, snapshot.documents, 60)
        pages.append(weakref.ref(snapshot.live.documents[0].page))

    text = (empty.root / empty.memory).read_text(encoding="utf-8")
    for words in ("手続きする", "更新する", "延長する"):
        follow(text.replace("手続きする", words))
    assert changes.rows(workspace)
    assert [page() is not None for page in pages] == [False, False, True]
