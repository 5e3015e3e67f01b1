"""The transcript as a viewer gets it."""

import tracemalloc

import pytest

import transcripts
from tasuki.base.errors import Refusal
from tasuki.sessions.attribution.sources import Sources
from tasuki.sessions.transcripts.view import TranscriptView
from transcripts import AFTER, BEFORE, HEADING, both_clients

agents = transcripts.agents


def author_of(agents):
    workspace = agents.folder.workspace()
    return Sources(workspace).origin_of(workspace.read(agents.folder.memory).entries[0]).author


@pytest.fixture
def view(agents, client):
    session = agents.start(client)
    for number in range(30):
        session.reply(f"before {number}")
    session.shell("make test", "ｴﾗｰ Found\x1b[31m" + "." * 9000 + "end", ok=False)
    session.edit(agents.folder.memory, BEFORE, AFTER)
    for number in range(30):
        session.reply(f"after {number}")
    view = TranscriptView(author_of(agents))
    yield view
    view.close()


@both_clients
def test_it_opens_at_the_edit_and_pages_both_ways(view):
    turns = view.around(count=2)
    assert [turn.is_source for turn in turns] == [False, False, True, False, False]
    assert turns[2].summary.endswith(" memory/working-memory.md")
    assert turns[2].is_diff
    assert f"\n+{HEADING}\n" in turns[2].text
    while page := view.earlier(turns[0].spot, 7):
        turns = page + turns
    while page := view.later(turns[-1].spot, 7):
        turns += page
    assert [turn.kind for turn in turns] == ["prompt", *["reply"] * 30, "call", "call", *["reply"] * 30]
    assert (view.first(3), view.last(3)) == (turns[:3], turns[-3:])


@both_clients
def test_a_call_folds_to_a_line_and_unfolds_whole(view):
    call = view.around(count=1)[0]
    assert (call.summary, call.is_cut) == ("$ (failed) make test", True)
    assert "\x1b" not in call.output
    assert view.whole(call).output.endswith("end")


@both_clients
def test_search(view):
    call, edit, _ = view.around(count=1)
    start = view.first(1)[0].spot
    assert view.find("えらー found", start) == view.find("エラー", edit.spot, backward=True) == call.spot
    assert view.find("エラー", call.spot) is None
    assert view.find("辞書を足す", start) == edit.spot
    assert view.around(view.find("after 2", edit.spot), 0)[0].text == "after 2"
    assert view.find("after 2", start, cancelled=lambda: True) is None


def test_a_huge_line_is_not_held_in_memory(agents):
    session = agents.author()
    session.reply("x" * 40_000_000)
    session.reply("the end")
    tracemalloc.start()
    view = TranscriptView(author_of(agents))
    texts = [turns[-1].text for turns in (view.around(), view.last())]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    view.close()
    assert texts == ["the end"] * 2
    assert peak < 20_000_000


def test_a_deleted_transcript_is_refused(agents):
    session = agents.author()
    visit = author_of(agents)
    session.path.unlink()
    with pytest.raises(Refusal, match="no longer"):
        TranscriptView(visit)
