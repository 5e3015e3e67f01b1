"""A file for each task, as Backlog.md keeps them."""

from random import Random

import pytest

from repositories import Repo
from tasuki.evidence import blame, deadline
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.repositories import read_refs
from tasuki.evidence.task_numbers import number_of_task

NAME = "backlog/tasks/shop-12 - Gift cards at checkout.md"
BOXES = (
    "## Acceptance Criteria\n- [ ] #1 Balances are shown on the receipt\n- [ ] #2 Expired cards are refused\n"
)


def task(title="Gift cards at checkout", id="SHOP-12"):
    return (
        f"---\nid: {id}\ntitle: {title}\nstatus: To Do\n---\n\n## Description\n\nAsked for often.\n\n{BOXES}"
    )


@pytest.fixture
def repo(empty):
    repo = Repo(empty.root)
    for word in ("basket", "coupon", "invoice", "refund", "stock", "mail"):
        repo.commit(f"Start the {word}", {f"{word}.py": "1\n"})
    return repo.on("07-01")


def flags(folder):
    return [row["looks_done"] for row in folder.json("evidence")]


@pytest.mark.parametrize(
    ("message", "is_done"),
    [
        ("SHOP-12 - Redeem a card", True),
        ("feat: redeem a card (SHOP-11/12)", True),
        ("Redeem vouchers\n\nCloses shop-12.", True),
        ("SHOP-12 - Add a task queue for cards", True),
        ("feat(shop-12): redeem a card", True),
        ("SHOP-12 - Rounding", False),
        ("SHOP-12 - WIP: redeem a card", False),
        ("Rename the card table (SHOP-12 prep)", False),
        ("SHOP-12.1 - Redeem a card", False),
        ("Redeem vouchers\n\nCards are left for SHOP-12.", False),
        ("Tidy the checkout and add SHOP-12", False),
        ("chore: create task SHOP-12 for cards", False),
        ("SHOP-12 のタスクを追加 (cards)", False),
        ("Add gift cards at checkout", True),
        ("SHOP-30 - Add gift cards at checkout", False),
    ],
)
def test_a_commit_that_names_the_task(empty, repo, message, is_done):
    repo.commit("Plan", {NAME: task()})
    repo.on("07-03").commit(message, {"pay.py": "1\n"})
    assert flags(empty)[0] is is_done


def test_the_id_may_stand_in_the_front_matter_alone(empty, repo):
    repo.commit("Plan", {"tasks/gift-cards.md": task()})
    repo.on("07-03").commit("SHOP-12 - Redeem a card", {"pay.py": "1\n"})
    assert flags(empty) == [True, False, False]


def test_the_commit_that_closes_it_comes_before_one_that_sounds_like_it(empty, repo):
    repo.commit("Plan", {NAME: task()})
    work = repo.on("07-03").commit("SHOP-12 - Redeem a card", {"pay.py": "1\n"})
    repo.on("07-04").commit("Test gift cards at checkout\n\nSee SHOP-12.", {"gift/cards/checkout.py": "1\n"})
    assert empty.json("evidence")[0]["commits"][0]["hash"] == work


@pytest.mark.parametrize("prefix", ["SHOP-{} - ", ""])
def test_where_commits_cite_their_tasks_wording_is_not_enough(empty, repo, prefix):
    repo.commit("Plan", {NAME: task()})
    for number, word in enumerate(("basket", "coupon", "invoice")):
        repo.on("07-02").commit(f"{prefix.format(number)}Polish the {word}", {f"{word}.py": "2\n"})
    repo.on("07-03").commit("Add gift cards at checkout", {"pay.py": "1\n"})
    assert flags(empty)[0] is not bool(prefix)


def test_the_numbers_of_its_boxes_are_no_issues(empty, repo):
    repo.commit("Plan", {NAME: task()})
    repo.on("07-03").commit("Round the totals (#1)\n\nFixes #2", {"pay.py": "1\n"})
    assert [(row["looks_done"], row["facts"]) for row in empty.json("evidence")] == [(False, [])] * 3


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("task-003.02 - Login", "task:3.2"), ("shop_7-login", "shop:7"), ("T012-login", "t:12"),
        ("ＳＨＯＰ－７ ログイン", "shop:7"), ("handoff-2026-07-01", ""), ("utf-8-names", ""),
        ("s3-upload", ""), ("oauth2-login", ""), ("003-login", ""),
    ],
)  # fmt: skip
def test_number_of_task(name, number):
    assert number_of_task(name) == number


def test_git_is_not_started_for_each_file(empty, repo, monkeypatch):
    for number in range(30):
        repo.commit("Plan", {f"tasks/task-{number:02}.md": task(f"Sort shelf {number}", f"task-{number}")})
    calls, run = [], deadline.run_git
    monkeypatch.setattr(deadline, "run_git", lambda *words, **how: calls.append(words) or run(*words, **how))
    rows = empty.json("evidence")
    assert len(rows) == 90 and not any(row["unchecked"] for row in rows) and len(calls) < 15


@pytest.mark.parametrize("seed", range(3))
def test_lines_are_dated_as_blame_dates_them(empty, repo, monkeypatch, seed):
    random, root = Random(seed), empty.root
    for day in range(1, 21):
        files, new = sorted(root.glob("*.md")), f"{day}.md"
        text = "".join(f"- [ ] Line {random.random()}\n" for _ in range(4)) + random.choice(["", "\n", "end"])
        old = random.choice(files) if files else None
        repo.on(f"07-{day + 1:02}")
        match old and random.randrange(6):
            case 1:
                repo.commit("Edit", {old.name: old.read_text() + text})
            case 2:
                repo.commit("Move", {old.name: None, new: old.read_text() + "One more\n"})
            case 3:  # The merge itself changes it.
                repo.branch(f"side{day}", "Add", {new: text})
                repo.git("merge", "--no-ff", "--no-commit", f"side{day}")
                repo.on(f"07-{day + 1:02}", "13:00").commit("Merge", {new: f"{text}\nMerged\n"})
            case _:
                repo.commit("Add", {new: text})
    files = sorted(root.glob("*.md"))
    files[0].write_text("Not committed\n")

    def dated():
        history = CommitHistory(root, read_refs(root, deadline.Deadline()), deadline.Deadline())
        history.read(history.graph.all)
        monkeypatch.setattr(history.cache, "get", lambda _: {})
        found = [blame.lines_of(file, history) for file in files]
        history.cache.close()
        return found

    quick = dated()
    monkeypatch.setattr(blame, "_as_added", lambda *_: {})
    assert quick == dated() and all(quick)
