"""The brief that is kept is always the one that would be made now."""

from datetime import date
from functools import partial

import pytest

from hooked import BATON, Session
from repositories import Repo, memo
from samples import case
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import read_concepts
from tasuki.store import document_cache
from tasuki.store.transactions import commit
from tasuki.system import file_version
from tasuki.workflows.brief.sections import brief
from tasuki.workflows.review.chosen_steps import save_choice

LESSON = "---\nname: Read the plan\nwire: session-start\n---\n\nRead it first.\n"


@pytest.fixture
def repo(empty, monkeypatch):
    """With an entry and a discovered task that look done."""
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)
    monkeypatch.setattr(document_cache, "MANY_FILES", 1)
    repo = Repo(empty.root)
    files = {
        "memory/working-memory.md": memo("Drop the coupon", "delete coupon.py", day="2026-06-02")
        + memo("Call the bank", day="2026-11-15"),
        "06-todo/ledger.md": case("Launch"),
        "TODO.md": "- [ ] delete banner.py\n",
        "docs/TODO.md": "- [ ] Sort the shelves\n",
        "tasuki.toml": '[jobs]\nbackup = "1h"\n',
    }
    repo.commit("Start", files | {"coupon.py": "1", "banner.py": "1"})
    repo.on("06-05").commit("Drop them", {"coupon.py": None, "banner.py": None})
    empty.write("banner.py", "")
    empty.ok("beat", "backup")
    empty.ok("concept", "propose", "Small steps", "--body", "Commit often.")
    return repo


def approve(folder):
    (concept,) = read_concepts(folder.workspace())[0]
    commit(folder.workspace(), partial(plan_verdict, seen=concept, approve=True))


def choose(folder):
    workspace = folder.workspace()
    save_choice([workspace], [(workspace, workspace.read(folder.memory).entries[1])], date(2026, 11, 16))


def crash_at_work(folder):
    session = Session(folder).start()
    assert session.tasuki("case", "next", "Launch", "Write the post").code == 0
    before = folder.json("brief")
    session.crash()
    assert folder.json("brief")["interrupted"] == before["interrupted"] + 1


CHANGES = {
    "memory": lambda folder, _: folder.write(folder.memory, memo("Another")),
    "ledger": lambda folder, _: folder.write("06-todo/more.md", case("Move house")),
    "list": lambda folder, _: folder.write("docs/TODO.md", "- [ ] One\n- [ ] Two\n"),
    "commit": lambda _, repo: repo.commit("Put it back", {"coupon.py": "1"}),
    "file put back": lambda folder, _: folder.write("coupon.py", ""),
    "file of an unread list gone": lambda folder, _: (folder.root / "banner.py").unlink(),
    "baton": lambda folder, _: folder.write("memory/handoff/a.md", "## Goal\nShip\n## Next action\nTest\n"),
    "concept": lambda folder, _: approve(folder),
    "lesson": lambda folder, _: folder.write("memory/feedback_plan.md", LESSON),
    "first step": lambda folder, _: choose(folder),
    "conflict copy": lambda folder, _: folder.write("memory/working-memory 2.md", memo("Another")),
    "settings": lambda folder, _: folder.write("tasuki.toml", "stale_days = 300\n"),
    "holder": lambda folder, _: crash_at_work(folder),
    "worktree": lambda folder, repo: (
        repo.git("worktree", "add", "../other"),
        folder.write("../other/memory/working-memory.md", memo("Only there")),
    ),
}


def settled(folder):
    """Until the files that it leaves unread are known."""
    return [folder.json("brief") for _ in range(3)][-1]


@pytest.mark.parametrize("change", CHANGES)
def test_it_follows(empty, repo, change):
    before = settled(empty)
    CHANGES[change](empty, repo)
    assert before != empty.json("brief") == brief(empty.workspace()).record()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TASUKI_LANG", "ja"),
        ("TASUKI_NOW", "2026-11-16T13:00:00+09:00"),
        ("TASUKI_NOW", "2026-11-17T00:00:00+09:00"),
    ],
)
def test_it_follows_the_language_and_the_time(empty, repo, monkeypatch, name, value):
    before = settled(empty)
    monkeypatch.setenv(name, value)
    assert before != empty.json("brief") == brief(empty.workspace()).record()


def test_it_follows_the_day_in_a_files_own_zone(empty, monkeypatch):
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)
    empty.write(empty.memory, memo("Pay", "by 2026-11-15, pay it", day="2026-11-14 09:00 -05:00"))
    before = settled(empty)
    monkeypatch.setenv("TASUKI_NOW", "2026-11-16T15:00:00+09:00")
    assert before != empty.json("brief") == brief(empty.workspace()).record()


def test_each_session_and_branch_gets_its_own_baton(empty, repo):
    sessions = Session(empty), Session(empty)
    for number, session in enumerate(sessions):
        front = f"---\nsession: claude {session.id}\nbranch: main\n---\n"
        empty.write(f"memory/handoff/{number}.md", f"{front}## Goal\nShip\n## Next action\nStep {number}\n")
    for number in (0, 0, 0, 1):
        assert f"Step {number}" in sessions[number].start().brief
    repo.git("checkout", "-b", "other")
    assert "Step" not in sessions[1].start().brief


def test_no_file_is_parsed_while_nothing_changes(empty, repo, monkeypatch):
    empty.ok("baton", "save", *BATON)
    first = settled(empty)
    monkeypatch.delattr(document_cache.DocumentCache, "_new_document")
    assert empty.json("brief") == first and "coupon.py" in first["text"] and BATON[-1] in first["text"]


def test_a_brief_with_a_likely_password_is_not_kept(empty, repo, home):
    empty.write("memory/handoff/a.md", "## Goal\nShip\n## Next action\nパスワードは「ひらけごま」\n")
    assert "ひらけごま" in settled(empty)["text"]
    assert not [file for file in home.glob(".cache/**/*.*") if "ひらけごま".encode() in file.read_bytes()]
