import pytest

from samples import case, entry
from tasuki.base.errors import Refusal
from tasuki.store.journal.records import Journal
from tasuki.store.transactions import commit
from tasuki.workflows.entries.marking import plan_done
from tasuki.workflows.promote.destinations import Destination
from tasuki.workflows.promote.plan import Promotion, plan_promote
from tasuki.workflows.triage import Triage, triage_queue
from tasuki.workflows.workspaces import Workspaces


def start(folder):
    return Triage(triage_queue(Workspaces(folder.workspace())))


def finish(triage):
    ref = triage.current.entry.ref
    triage.move_on(commit(triage.current.workspace, lambda draft: plan_done(draft, [ref])))


@pytest.fixture
def three(empty):
    empty.write(empty.memory, "".join(entry(f"件{n}", day=f"2026-10-0{n}") for n in (3, 2, 1)))
    empty.write(empty.ledger, case("案件"))
    return empty


def test_most_urgent_first_with_reasons(empty):
    entries = (
        entry("新着"), entry("平穏"), entry("古い", day="2026-10-01"), entry("来週", action="11/24 以降"),
        entry("近い", action="11/18 までに"), entry("今日", action="11/16 までに"),
        entry("超過", action="11/13 までに"),
    )  # fmt: skip
    empty.write(empty.memory, "".join(entries))
    empty.write(empty.ledger, case("承認", "人間ゲート待ち", "承認待ち（金額）"))
    cards = triage_queue(Workspaces(empty.workspace()), lambda entry: entry.title in ("新着", "今日"))
    assert [card.entry.title for card in cards] == ["超過", "今日", "近い", "承認", "古い", "新着"]
    assert cards[1].is_new and [flag.reason for flag in cards[1].flags] == ["the deadline is 2026-11-16"]


def test_twenty_entries_take_twenty_decisions_and_each_steps_back(empty):
    empty.write(empty.memory, "".join(entry(f"件{n}", day="2026-10-01") for n in range(20)))
    before, triage = empty.files(), start(empty)
    for number in range(1, 21):
        assert triage.position == f"{number} of 20"
        finish(triage) if number % 4 else triage.move_on()
    assert triage.current is None and len(empty.json("list")) == 5
    for _ in range(20):
        triage.back()
    assert empty.files() == before and triage.position == "1 of 20"
    with pytest.raises(Refusal):
        triage.back()


def test_stepping_back_spares_what_an_agent_did_since(three):
    triage = start(three)
    finish(triage)
    three.ok("case", "next", "案件", "エージェントの一手")
    three.ok("done", "件3")
    triage.back()
    assert [record["title"] for record in three.json("list")] == ["件2", "件1"]
    assert "エージェントの一手" in three.read(three.ledger)
    assert three.ok("list").err == ""


def test_a_changed_entry_stays_and_a_finished_one_is_passed_over(three):
    triage = start(three)
    three.write(three.memory, three.read(three.memory).replace("件1の背景", "書き直し"))
    three.ok("done", "件2")
    with pytest.raises(Refusal, match="changed"):
        finish(triage)
    triage.refresh()
    assert "書き直し" in triage.current.entry.text
    finish(triage)
    assert (triage.current.entry.title, triage.position) == ("件3", "3 of 3")


def test_a_twin_never_stands_in_for_an_entry_that_is_gone(empty):
    first, twin = (entry("同名", day="2026-10-01", action=action) for action in ("片方", "もう片方"))
    empty.write(empty.memory, first + twin)
    triage = start(empty)
    empty.write(empty.memory, twin)
    triage.refresh()
    assert triage.is_settled and "もう片方" not in triage.current.entry.text
    triage.move_on()
    finish(triage)
    assert empty.json("list") == []


def test_a_decision_that_cannot_be_taken_back_does_not_bar_the_earlier_ones(three):
    triage = start(three)
    finish(triage)
    finish(triage)
    three.write(
        three.memory, three.read(three.memory).replace("件2 [完了 2026-11-16]", "別件 [完了 2026-11-15]")
    )
    with pytest.raises(Refusal, match="stays"):
        triage.back()
    triage.back()
    triage.back()
    assert [record["title"] for record in three.json("list")] == ["件3", "件1"]


def test_stepping_back_spares_a_change_that_got_the_lock_first(three, monkeypatch):
    triage = start(three)
    finish(triage)
    locked = Journal.locked

    def after_an_agent(journal):
        monkeypatch.setattr(Journal, "locked", locked)
        three.ok("done", "件3")
        return locked(journal)

    monkeypatch.setattr(Journal, "locked", after_an_agent)
    triage.back()
    assert [record["title"] for record in three.json("list")] == ["件2", "件1"]


def test_stepping_back_does_not_bring_back_a_file_that_was_deleted_since(three):
    triage = start(three)
    promotion = Promotion(triage.current.entry.ref, Destination("file", three.root / "notes.md"))
    triage.move_on(commit(triage.current.workspace, lambda draft: plan_promote(draft, promotion)))
    (three.root / "notes.md").unlink()
    three.ok("done", "件3")
    triage.back()
    assert "notes.md" not in three.files() and "昇格済み" not in three.read(three.memory)
