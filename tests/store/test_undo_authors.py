"""Whose change undo, redo and skip reverse, and how long the history is."""

import random

import pytest

from editing import append, rewrite
from samples import LEDGER, MEMORY
from tasuki.clients.actor import PERSON, Actor, acting_as
from tasuki.store.changes import placement
from tasuki.store.journal import history
from tasuki.store.journal.records import Journal

SHELLS = {
    Actor("claude", "one"): {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": "one"},
    Actor("claude", "two"): {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": "two"},
    Actor("codex", "three"): {"CODEX_THREAD_ID": "three"},
    Actor("claude"): {"CLAUDECODE": "1"},
    Actor("patrol"): {"TASUKI_PATROL": "20261109_x"},
    PERSON: {},
}
AGENT = Actor("claude", "one")


@pytest.fixture
def run(vault, monkeypatch):
    def run_as(actor, *arguments):
        with monkeypatch.context() as shell:
            for name, value in SHELLS[actor].items():
                shell.setenv(name, value)
            return vault.run(*arguments)

    return run_as


def added(vault):
    return {row["title"] for row in vault.json("list") if row["title"].startswith("新規")}


def test_a_record_names_its_author(vault, run):
    for number, actor in enumerate(SHELLS):
        run(actor, "add", f"新規{number}")
    journal = Journal(vault.workspace())
    assert [journal.read(name).author for name in journal.names()] == list(SHELLS)


@pytest.mark.parametrize("seed", range(4))
def test_everyone_has_a_history_of_their_own(vault, run, seed):
    chance = random.Random(seed)
    actors = [PERSON, *chance.sample([actor for actor in SHELLS if actor.is_agent], 2)]
    done, undone, present = {a: [] for a in actors}, {a: [] for a in actors}, set()
    for number in range(60):
        actor, verb = (
            chance.choice(actors),
            chance.choice(["add"] * 3 + ["undo"] * 3 + ["redo"] * 2 + ["skip"]),
        )
        if verb == "add":
            title = f"新規{number}"
            assert run(actor, "add", title).code == 0
            done[actor].append(title)
            undone[actor].clear()
            present.add(title)
            continue
        stack = (undone if verb == "redo" else done)[actor]
        result = run(actor, *(("undo", "--skip") if verb == "skip" else (verb,)))
        assert (result.code, "reapply" in result.err) == (0 if stack else 1, False)
        if stack and (title := stack.pop()) and verb != "skip":
            (done if verb == "redo" else undone)[actor].append(title)
            present ^= {title}
        assert added(vault) == present


def test_any_reaches_an_agents_change_but_only_for_a_person(vault, run):
    run(AGENT, "add", "新規")
    assert "undo --any" in vault.run("undo").err
    for command in (("undo",), ("undo", "--skip"), ("undo", "--dry-run"), ("redo",)):
        assert "Only a person" in run(AGENT, *command, "--any").err
    vault.ok("undo", "--any")
    assert (added(vault), run(AGENT, "undo").code, run(AGENT, "redo").code) == (set(), 1, 1)
    vault.ok("redo")
    assert added(vault) == {"新規"}
    run(AGENT, "add", "新規2")
    run(AGENT, "undo")
    assert "redo --any" in vault.run("redo").err
    vault.ok("redo", "--any")
    assert added(vault) == {"新規", "新規2"}


def test_neither_undoing_nor_agents_push_a_persons_changes_out(vault, monkeypatch):
    monkeypatch.setattr(history, "KEPT_RECORDS", 5)
    monkeypatch.setattr(history, "PRUNE_EVERY", 1)
    for number in range(5):
        vault.ok("add", f"新規{number}")
    after = vault.files()
    with acting_as(AGENT):
        for number in range(8):
            vault.ok("case", "next", "料金ページ", f"手順{number}")
    for verb in ("undo", "redo") * 2:
        for _ in range(5):
            vault.ok(verb)
        assert vault.run(verb).code == 1
        assert vault.memory.read_bytes() == (
            MEMORY.encode() if verb == "undo" else after["memory/working-memory.md"]
        )
    assert len(Journal(vault.workspace()).names()) == 15


def test_an_agent_takes_no_case_off_a_gate_by_undo_or_redo(vault, run):
    run(AGENT, "case", "next", "料金ページ", "送る")
    run(AGENT, "undo")
    vault.ok("case", "gate", "料金ページ", "send", "宛先")
    gated = vault.files()
    assert (run(AGENT, "redo").code, vault.files()) == (1, gated)
    run(AGENT, "case", "start", "別件", "--next", "書く")
    run(AGENT, "case", "gate", "別件", "approval", "法務")
    gated = vault.files()
    assert "human gate" in run(AGENT, "undo").err
    assert run(AGENT, "undo", "--skip").code == 0
    assert (run(AGENT, "undo").code, vault.files()) == (1, gated)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        (("pass", "見積書", "--next", "送る"), ("reapply",)),
        (("gate", "料金ページ", "send", "宛先"), ("reapply", "--dismiss")),
    ],
)
def test_an_agent_neither_reapplies_a_pass_nor_dismisses_a_lost_gate(vault, run, command, answer):
    vault.ok("case", *command)
    vault.write(vault.ledger, LEDGER)
    assert "human gate" in run(AGENT, *answer).err
    assert vault.read(vault.ledger) == LEDGER
    vault.ok(*answer)


@pytest.mark.parametrize(
    "day",
    [
        "## Day {}\n\n- [x] run tests\n- [ ] back up\n\n",
        "## Day {}\n\n- [ ] back up\n- [x] run tests\n\n",
        "## Day {}\n\n- [x] run tests\n\n",
        "## Day\n\n- [x] run tests\n- [ ] back up\n\n",
    ],
)
def test_repeated_items_go_back_exactly_with_linear_work(empty, monkeypatch, day):
    comparisons = []
    likeness = placement.Surroundings.likeness
    monkeypatch.setattr(
        placement.Surroundings, "likeness", lambda *two: comparisons.append(1) or likeness(*two)
    )
    work = []
    for days in (50, 200):
        text = "# Log\n\nStart\n\n" + "".join(map(day.format, range(days))) + "## End\n"
        path = empty.write(f"log{days}.md", text)
        empty.ok("compact", path)
        rewrite(path, "Start", "The start")
        append(path, "- [ ] more\n")
        comparisons.clear()
        empty.ok("undo")
        assert empty.read(path) == text.replace("Start", "The start") + "- [ ] more\n"
        work.append(len(comparisons))
    assert 0 < work[1] < 5 * work[0]
