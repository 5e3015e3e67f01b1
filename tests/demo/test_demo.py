import os

import pytest

from tasuki.demo.agent import add_entry
from tasuki.demo.stage import staged
from tasuki.demo.workspace import TO_COME
from tasuki.workflows.triage import triage_queue
from tasuki.workflows.workspaces import Workspaces


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("now", ["2026-11-16T10:00", "2031-03-02T00:05"])
def test_the_demo_is_believable_on_any_day_and_leaves_nothing(empty, home, monkeypatch, language, now):
    monkeypatch.setenv("TASUKI_LANG", language)
    monkeypatch.setenv("TASUKI_NOW", now)
    variables, files = dict(os.environ), set(home.rglob("*"))
    with staged() as workspace:
        root = workspace.root
        rows, cases = empty.json("-C", root, "list"), empty.json("case", "list")
        flags = {flag for row in rows + cases for flag in row["flags"]}
        assert flags == {"overdue", "due", "attention", "later", "stale", "gate", "reply"}
        assert all(row["title"].isascii() == (language == "en") for row in rows)
        cards = triage_queue(Workspaces(workspace))[:4]
        found = [[flag.name for flag in card.flags if flag.kind.row.is_evidence] for card in cards]
        assert found == [["looks-done", "duplicate"], ["duplicate"], ["looks-done"], ["outdated"]]
        assert len(cards[0].evidence.facts) == 2 and cards[0].evidence.mentions
        assert empty.run("check").code == 0
        for scene in TO_COME:
            add_entry(root, scene)
        assert empty.json("list")[len(TO_COME)]["id"] == rows[0]["id"]
        empty.ok("compact")
        os.chdir(empty.root)
    assert not root.exists() and empty.files() == {}
    assert (dict(os.environ), set(home.rglob("*"))) == (variables, files)
