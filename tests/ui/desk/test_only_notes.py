"""Someone who has Claude Code's notes and no other memory."""

import pytest

from driver import desk
from repositories import Repo
from tasuki.clients.claude.auto_memory import auto_memory_folder
from transcripts import Agents

RULE = "結合テストでは DB をモックせず、実際の DB を使う。マイグレーションの不具合を見逃したため。"
NOTES = {
    "project_auth": ("認証の場所", "ログインは `src/firebase.ts` にある。"),
    "project_plan": ("移行の予定", "`src/firebase.ts` は移行後に削除する。"),
    "feedback_mock": ("結合テストは実DBで", RULE),
    "feedback_db": ("結合テストは実DBを使う", RULE),
    "user_role": ("Go が得意", "React は初めて。"),
}


@pytest.fixture
def notes(empty):
    repo = Repo(empty.root)
    repo.commit("Start", {"src/firebase.ts": "1"})
    repo.on("10-20").commit("Move on", {"src/firebase.ts": None})
    folder = auto_memory_folder(empty.root)
    for name, (title, body) in NOTES.items():
        front = f"---\nname: {title}\nmodified: 2026-09-10T11:00:00+09:00\n---\n"
        empty.write(folder / f"{name}.md", f"{front}\n{body}\n")
    index = "".join(f"- [{name}]({name}.md)\n" for name in (*NOTES, "project_charts"))
    empty.write(folder / "MEMORY.md", index + "- [[elsewhere]]\n")
    return folder


def left_in(folder):
    return {path.stem for path in folder.iterdir()} - {"MEMORY"}


async def test_outdated_and_repeated_notes_are_flagged_and_retired_in_triage(empty, notes):
    async with desk(empty.workspace(), (100, 30)) as ui:
        await ui.until(lambda: sum(ui.app.findings.badges.values()) == 3)
        assert not ui.shows("i init")
        await ui.press("t")
        assert ui.shows("1 of 3") and ui.shows("認証の場所") and ui.shows("10/20 firebase.ts deleted")
        assert ui.shows("⋯/memory/project_auth.md:1") and ui.shows("x retire")
        await ui.press("x", "x")
        assert ui.shows("2 decided")  # The other of the pair is no longer a repeat.
        assert len(left_in(notes)) == 3 and left_in(notes) > {"project_plan", "user_role"}
        await ui.press("u", "u")
    assert left_in(notes) == set(NOTES)


async def test_a_note_shows_what_happened_after_it_and_the_filter_finds_flagged_ones(empty, notes):
    async with desk(empty.workspace(), (100, 30)) as ui:
        await ui.until(lambda: ui.app.findings.badges)
        await ui.press("j", "j")
        assert "project 移行の予定" in ui.cursor and ui.shows("10/20 firebase.ts deleted")
        await ui.press("f", *"dated", "enter")
        assert [row.title for row in ui.app.desk.memory.cursor.rows] == ["認証の場所"]


async def test_an_index_line_whose_note_is_gone_is_retired_on_the_desk(empty, notes):
    async with desk(empty.workspace()) as ui:
        await ui.press("end")
        assert "missing project_charts" in ui.cursor and not ui.shows("elsewhere")
        await ui.press("x")
    assert (notes / "MEMORY.md").read_text().endswith("(user_role.md)\n- [[elsewhere]]\n")


async def test_a_notes_card_names_the_session_that_wrote_it(empty, home, notes):
    path = notes / "project_auth.md"
    session = Agents(empty, home).start()
    path.write_text(path.read_text().replace("name:", f"originSessionId: {session.id}\nname:"))
    session.edit(path, "", path.read_text())
    async with desk(empty.workspace()) as ui:
        await ui.press("t")
        await ui.until("Source claude")


async def test_z_keeps_a_flagged_note_out_of_triage(empty, notes):
    front = "---\nname: 凍結\nmodified: 2026-09-10\n---\n\n"
    empty.write(notes / "project_freeze.md", f"{front}10/5 まで凍結\n")
    async with desk(empty.workspace(), (100, 30)) as ui:
        await ui.press("t")
        assert ui.shows("1 of 4") and ui.shows("it held until 2026-10-05")
        assert ui.text.index("it held until") < ui.text.index("nothing found")
        await ui.press("z", "z", "escape", "t")
        assert ui.shows("1 of 2")
        await ui.press("escape")
        await ui.until(lambda: sum(ui.app.findings.badges.values()) == 2)
    assert left_in(notes) == {*NOTES, "project_freeze"}


async def test_an_outdated_note_is_retired_from_the_review(empty, notes):
    async with desk(empty.workspace(), (100, 30)) as ui:
        await ui.press("w")
        await ui.until("認証の場所")
        await ui.press("home")
        for _ in range(5):
            await ui.press("x" if "認証の場所" in ui.cursor else "j")
    assert left_in(notes) == set(NOTES) - {"project_auth"}


async def test_a_note_still_comes_up_after_a_task_in_it_was_finished(empty, notes):
    path = notes / "project_auth.md"
    path.write_text(path.read_text() + "\n- [ ] 2026-11-10 までに運用に聞く\n")
    async with desk(empty.workspace(), (100, 30)) as ui:
        await ui.press("t")
        assert ui.shows("1 of 4") and ui.shows("運用に聞く")
        await ui.press("d")
        assert ui.shows("2 of 4") and ui.shows("10/20 firebase.ts deleted")
        await ui.press("u", "s")
        assert ui.shows("2 of 4") and ui.shows("10/20 firebase.ts deleted")
