"""A project that is moved or renamed keeps what tasuki knows about it."""

import json
import shutil

import pytest

from hooked import Session, committed
from lesson_files import note
from samples import entry
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.lessons.log import log_path, read_log
from tasuki.system.folders import cache_folder, state_folder
from tasuki.system.user_files import PLACE_KNOWN
from tasuki.workflows.review.model import review, save_acknowledged
from tasuki.workflows.workspaces import Workspaces
from transcripts import AFTER, Agents


@pytest.fixture
def move(empty, monkeypatch):
    def to(name, how=shutil.move):
        how(empty.root, target := empty.root.with_name(name))
        monkeypatch.chdir(target)
        return type(empty)(target, empty._capsys)

    return to


@pytest.fixture(params=["repository", "plain folder"])
def fired(empty, request):
    empty.write(empty.memory, entry("続き"))
    empty.write("memory/feedback_a.md", note("教訓", wire="session-start"))
    if request.param == "repository":
        committed(empty)
    Session(empty).start()
    assert len(firings(empty)) == 1


def firings(folder):
    return read_log(log_path(folder.root)).firings


def test_the_firing_log_goes_along(fired, move):
    assert len(firings(move("renamed"))) == 1


@pytest.mark.parametrize("is_same_lesson", [True, False])
def test_a_move_made_under_the_first_release_is_followed(empty, fired, move, is_same_lesson):
    lesson = empty.root / "memory/feedback_a.md"
    stamp = f"{lesson.stat().st_size} {lesson.stat().st_mtime_ns - (not is_same_lesson)} 1 1"
    table = {"basis": ["0.1.0", str(empty.root)], "stamps": {str(lesson): stamp}}
    shutil.rmtree(cache_folder())
    empty.write(cache_folder() / "lessons/old.json", json.dumps(table))
    for unknown_then in (state_folder() / "places.json", *state_folder().rglob(PLACE_KNOWN)):
        unknown_then.unlink()
    moved = move("renamed")
    moved.run("check")
    assert len(firings(moved)) == is_same_lesson


def test_a_copy_takes_nothing_from_the_original(empty, fired, move):
    assert (firings(move("copy", shutil.copytree)), len(firings(empty))) == ([], 1)


def test_a_new_project_does_not_inherit_from_a_deleted_one(empty, fired, move):
    new = move("new", lambda old, target: (shutil.rmtree(old), target.mkdir()))
    new.write(new.memory, entry("続き"))
    assert firings(committed(new)) == []


def test_acknowledgements_hold(empty, move):
    empty.write(empty.memory, entry("期限切れ", action="2026-11-01 までに送る"))
    rows = review(Workspaces(empty.workspace())).open_rows
    assert rows
    save_acknowledged(rows)
    assert move("renamed").json("review")["clear"]


def test_check_points_to_the_notes_under_the_old_name(empty, move):
    empty.ok("init")
    (old := auto_memory_folder(empty.root)).mkdir(parents=True)
    (old / "project_a.md").write_text(note("メモ"))
    moved = move("renamed")
    assert str(old) in moved.ok("check").out
    auto_memory_folder(moved.root).parent.mkdir(parents=True)
    old.rename(auto_memory_folder(moved.root))
    assert moved.json("check")["left_behind"] == []


@pytest.mark.parametrize("is_transcript_kept", [True, False])
def test_sources_and_excerpts_hold(empty, move, home, is_transcript_kept):
    empty.write(empty.memory, AFTER)
    agents = Agents(empty, home)
    agents.author()
    before = agents.source()
    assert before["confidence"] == "verified"
    shutil.rmtree(state_folder() / "excerpts" if is_transcript_kept else home / ".claude")
    agents.folder = move("renamed")
    after = agents.source()
    assert (after["session_id"], after["excerpt"]) == (before["session_id"], before["excerpt"])
