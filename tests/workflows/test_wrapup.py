import os
from datetime import UTC, datetime

import pytest

from hooked import BATON, CASE, Session, committed, save_all
from samples import entry
from tasuki.demo.transcripts import SESSIONS
from tasuki.workflows.review.model import review
from tasuki.workflows.workspaces import Workspaces
from tasuki.workflows.wrapup.unfinished import unwrapped_sessions, wrap_up_launch


def names(results):
    return sorted(result["id"] for result in results)


def test_the_instruction_names_three_places_and_allows_nothing(vault):
    assert "concept" not in vault.ok("wrapup").out
    vault.ok("concept", "propose", "A rule")
    text = vault.ok("wrapup").out
    for words in ("project files", "your own memory", "a team concept", "Adding nothing is a right answer"):
        assert words in text
    assert "What this session recorded is unknown" in text
    assert "not a git repository" in text


def test_check_fails_until_the_work_is_committed_and_pushed(vault):
    committed(vault)
    assert "has no remote" in vault.ok("wrapup", "--check").out
    vault.git("init", "--quiet", "--bare", str(vault.root.parent / "remote"))
    vault.git("remote", "add", "origin", str(vault.root.parent / "remote"))
    vault.write("price.py", "")
    result = vault.run("wrapup", "--check")
    assert (result.code, "uncommitted: price.py" in result.out, vault.run("wrapup").code) == (1, True, 0)
    save_all(vault)
    result = vault.run("wrapup", "--check")
    assert (result.code, "unpushed:" in result.out) == (1, True)
    vault.git("push", "--quiet", "origin", "main")
    vault.ok("wrapup", "--check")


def test_a_git_that_fails_is_not_taken_for_a_clean_one(vault):
    committed(vault).write(".git/index", "damaged")
    assert vault.run("wrapup", "--check").code == 1


def test_what_was_recorded_and_what_the_next_brief_misses(vault):
    vault.write(".gitignore", "private.md\n")
    session, other = Session(committed(vault)).start(), Session(vault).start()
    other.tasuki("add", "よその記録")
    added = session.tasuki("add", "調査の続き", "--next", "docs/linked.md を読む", "--json").json["id"]
    for name in ("docs/linked.md", "docs/orphan.md", "docs/deep.md", "private.md", "main.py"):
        session.write(name, "text\n")
    session.tasuki("stash", "put", "named", "詳細は [[deep]]")
    session.tasuki("stash", "put", "forgotten", "text")
    session.tasuki("baton", "save", *BATON, "--stash", "named")
    result = session.tasuki("wrapup", "--json").json
    missed = ["docs/orphan.md", "forgotten", "private.md"]
    assert names(result["unreached"]) == missed
    assert names(result["recorded"]) == sorted(
        [added, "docs/deep.md", "docs/linked.md", "main", "named", *missed]
    )
    assert "git ignores private.md" in result["text"]


def test_a_held_case_that_was_not_updated_is_pointed_out(vault):
    session = Session(vault).start()
    session.tasuki("resume", "料金")
    assert f"holds {CASE}" in session.tasuki("wrapup").out
    session.tasuki("case", "next", "料金", "公開する")
    assert f"holds {CASE}" not in session.tasuki("wrapup").out


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_without_hooks_the_transcript_tells(empty, home, client):
    session = SESSIONS[client](home / f".{client}", empty.root, datetime(2026, 11, 16, tzinfo=UTC))
    session.prompt("記録して")
    session.edit(
        empty.write(empty.memory, "# メモ\n\n" + entry("書いた")), "# メモ\n\n", empty.read(empty.memory)
    )
    session.edit(empty.write("notes.md", "a\nb\n"), "a\n", "a\nb\n")
    result = empty.json("wrapup", "--session", session.id)
    assert [one["title"] or one["id"] for one in result["recorded"]] == ["書いた", "notes.md"]
    assert empty.run("wrapup", "--session", session.id[:8]).code == 1


def rows(vault):
    return {row.name: row.items for row in review(Workspaces(vault.workspace()), [unwrapped_sessions]).rows}


def test_the_review_lists_sessions_that_ended_with_unsaved_work_and_recorded_nothing(vault, monkeypatch):
    os.utime(committed(vault).write("by-hand.txt", ""), (1, 1))
    careless, crashed, careful, by_hand, talker, running = (Session(vault).start() for _ in range(6))
    for name, session in {"a": careless, "c": careful, "d": by_hand, "e": running}.items():
        session.write(f"{name}.py", "")
    vault.write("b.py", "")
    crashed.tool("Bash", {"command": "make generate"})
    careful.tasuki("add", "続き")
    by_hand.write("HANDOFF.md", "続き")
    assert careless.send("Stop") == ("", "")
    for session in (careless, careful, by_hand, talker):
        session.end()
    crashed.crash()
    assert rows(vault) == {careless.id: ("a.py",), crashed.id: ("b.py",)}

    with monkeypatch.context() as tomorrow:
        tomorrow.setenv("TASUKI_NOW", "2026-11-17T10:00:00+09:00")
        assert rows(vault) == {}
    save_all(vault)
    assert rows(vault) == {}


def test_a_session_that_updated_a_discovered_list_has_recorded_something(vault):
    session = Session(committed(vault)).start()
    session.write("a.py", "")
    session.write("docs/TODO.md", "- [ ] 続き\n")
    session.end()
    assert rows(vault) == {}


def test_such_a_session_is_resumed_with_the_instruction(vault, home):
    vault.write(home / "bin/codex", "#!/bin/sh\n").chmod(0o755)
    session = Session(committed(vault), "codex", transcript=vault.write(home / "rollout.jsonl", "")).start()
    session.write("a.py", "")
    session.end()
    launch = wrap_up_launch(vault.workspace(), session.id)
    assert (launch.words[:3], launch.folder) == (
        [str(home / "bin/codex"), "resume", session.id],
        str(vault.root),
    )
    assert "Adding nothing" in launch.words[3]
    assert "uncommitted: a.py" in launch.words[3]
