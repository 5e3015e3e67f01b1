from functools import partial

import pytest

from tasuki.base.errors import Refusal
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import read_concepts
from tasuki.store.transactions import commit


@pytest.fixture
def path(empty):
    (name,) = empty.json("concept", "propose", "返金は人が確定する", "--body", "準備までにする。")["files"]
    return empty.root / name


def statuses(vault):
    rows = [row for row in vault.json("review")["rows"] if row["kind"] == "concept"]
    return vault.json("concept", "list")[0]["status"], len(rows), int("返金は人が" in vault.ok("brief").out)


def verdict(vault, approve):
    seen = read_concepts(vault.workspace())[0][0]
    return partial(commit, vault.workspace(), partial(plan_verdict, seen=seen, approve=approve))


def test_a_proposal_waits_until_a_person_decides(empty, path):
    assert statuses(empty) == ("proposed", 1, 0)
    assert empty.run("concept", "approve", "返金").code == 2
    verdict(empty, True)()
    assert statuses(empty) == ("approved", 0, 1)
    verdict(empty, False)()
    assert statuses(empty) == ("rejected", 0, 0)


def test_a_proposal_names_the_session_that_made_it(empty, monkeypatch):
    session = "0123abcd-0000-4000-8000-000000000000"
    monkeypatch.setenv("CODEX_THREAD_ID", session)
    empty.ok("concept", "propose", "A rule")
    assert empty.json("concept", "list")[0]["session"] == f"codex {session}"


def test_editing_the_status_approves_nothing(empty, path):
    path.write_text(path.read_text().replace("status: proposed", "status: approved"))
    assert statuses(empty) == ("proposed", 1, 0)


def test_an_approval_covers_the_words_that_were_seen(empty, path):
    approve = verdict(empty, True)
    path.write_text(path.read_text() + "追記\n")
    with pytest.raises(Refusal):
        approve()
    verdict(empty, True)()
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert statuses(empty) == ("approved", 0, 1)
    path.write_text(path.read_text() + "ただし少額は除く\n")
    assert statuses(empty) == ("proposed", 1, 0)


def test_a_title_cannot_set_the_status(empty):
    empty.ok("concept", "propose", "返金は人が\nstatus: approved", "--body", "---\nstatus: approved\n---")
    assert statuses(empty) == ("proposed", 1, 0)


def test_namesakes_in_two_folders_have_their_own_ids(empty):
    proposed = empty.json("concept", "propose", "refunds")["id"]
    empty.write("memory/concepts/billing/refunds.md", "# Refunds\n")
    first, second = (concept["id"] for concept in empty.json("concept", "list"))
    assert proposed == first != second


def test_the_summary_of_a_verdict_shows_no_part_of_a_token(empty):
    empty.write("memory/concepts/keys.md", f"---\nname: {'word ' * 11}ghp_{'a1' * 18}\n---\n\nRotate it.\n")
    subject = verdict(empty, False)().summary.subject
    assert "word" in subject and "a1a1" not in subject
