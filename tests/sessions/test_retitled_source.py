"""An entry keeps its source under a new title."""

import pytest

import transcripts
from transcripts import AFTER, BEFORE, TITLE, both_clients

agents = transcripts.agents


def by_command(folder, old, new):
    folder.ok("set", old, "title", new)


def by_hand(folder, old, new):
    folder.write(folder.memory, folder.read(folder.memory).replace(old, new))


both_ways = pytest.mark.parametrize("retitle", [by_command, by_hand])


@both_clients
@both_ways
def test_before_it_was_ever_traced(agents, client, retitle):
    session = agents.author(client)
    retitle(agents.folder, TITLE, "別名")
    assert agents.verdict("別名") == ("verified", session.id)
    assert TITLE in agents.source("別名")["excerpt"]
    agents.folder.ok("set", "別名", "next", "全部変える")
    agents.folder.ok("set", "別名", "background", "これも変える")
    assert agents.verdict("別名") == ("verified", session.id)


@both_ways
def test_twice_and_after_the_transcript_is_gone(agents, retitle):
    session = agents.author()
    excerpt = agents.source()["excerpt"]
    session.path.unlink()
    retitle(agents.folder, TITLE, "別名")
    retitle(agents.folder, "別名", "三つ目")
    assert (agents.verdict("三つ目"), agents.source("三つ目")["excerpt"]) == (
        ("verified", session.id),
        excerpt,
    )


@both_ways
def test_an_entry_that_an_agent_added_with_tasuki(agents, retitle):
    session, folder = agents.start(), agents.folder
    printed = folder.ok("add", "新しい件", "--background", "わけ", "--next", "やる").out
    session.shell("tasuki add 新しい件", printed)
    retitle(folder, "新しい件", "別名")
    assert agents.verdict("別名") == ("verified", session.id)


@pytest.mark.parametrize("was_traced", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        AFTER.replace(TITLE, "別名").replace("2026-11-10", "2026-11-16"),
        AFTER.replace(TITLE, "別名").replace("表記ゆれで漏れる", "別").replace("辞書を足す", "件"),
        AFTER + AFTER.replace(TITLE, "別名").removesuffix(BEFORE[6:]),
    ],
    ids=["written again another day", "other lines", "a copy"],
)
def test_another_entry_inherits_nothing(agents, text, was_traced):
    agents.author()
    if was_traced:
        agents.source()
    agents.folder.write(agents.folder.memory, text)
    assert agents.verdict("別名") == ("none", None)
