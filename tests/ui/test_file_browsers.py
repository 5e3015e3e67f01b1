from threading import Event

import pytest

from driver import desk
from lesson_files import FORCE, shelf  # noqa: F401
from tasuki.concepts.records import read_concepts
from tasuki.library import references
from transcripts import Agents

# ruff: noqa: F811


async def test_wiring_a_lesson_shows_what_it_would_have_stopped(shelf, home):
    shelf.connect()
    path = shelf.add("a", name="[bold]fetch first")
    agents = Agents(shelf.folder, home)
    for client in ("claude", "codex"):
        session = agents.start(client)
        for command in ("git push -f", "git push origin", "ls"):
            session.shell(command)
    async with desk(shelf.folder.workspace()) as ui:
        await ui.press("2")
        await ui.until("It has no trigger")
        assert "unwired [bold]fetch first" in ui.cursor and ui.shows("No hook has run yet")
        await ui.press("enter", *"before I push")
        assert ui.shows("This scene suggests before-command")
        await ui.press("tab", "backspace", "ctrl+s")
        assert ui.shows("needs a trigger and a wire") and ui.shows("before I push")
        await ui.press("down", "down", "down", "enter", *"git push")
        await ui.until("Fits 4 of 6 recent commands: 2 stopped")
        path.write_text(path.read_text() + "An agent's line\n")
        await ui.press("enter")
        assert "▸ wired" in ui.cursor and ui.shows("Validly wired 1")
        assert "match: git push\n---" in path.read_text() and "An agent's line" in path.read_text()
        assert shelf.shell("git push").deny
        await ui.until(lambda: "fired" in ui.cursor)
        await ui.press("u")
        assert "unwired" in ui.cursor


async def test_a_lesson_moves_at_one_key_but_is_shown_before_it_is_shared(shelf):
    shelf.add("old")
    shelf.add("local", where=shelf.auto_memory, **FORCE)
    async with desk(shelf.folder.workspace()) as ui:
        await ui.press("2")
        await ui.until("unwired old")
        await ui.press("m")
        assert ui.shows("in the repository already")
        await ui.press("x")
        assert ui.shows("this machine only")
        await ui.press("m")
        assert ui.shows("memory/feedback_local.md new") and ui.shows("+ match: git push")
        await ui.press("escape")
        assert ui.shows("this machine only") and "memory/feedback_local.md" not in shelf.folder.files()
        await ui.press("m", "enter")
        assert ui.shows("Moved into the repository") and not ui.shows("this machine only")
    files = {"memory/knowledge/feedback_old.md", "memory/feedback_local.md", "memory/MEMORY.md"}
    assert set(shelf.folder.files()) == files


async def test_adding_without_a_scene_files_knowledge(shelf):
    async with desk(shelf.folder.workspace()) as ui:
        await ui.press("2")
        await ui.until("No lessons yet")
        await ui.press("a", *"Tax", "ctrl+s")
        assert ui.shows("Filed as knowledge")
        await ui.press("a", *"Tidy", "tab", "tab", *"At last", "tab", *"wrap-up", "ctrl+s")
        assert "Tidy" in ui.cursor
    assert shelf.funnel() == [1, 1, 1, 0]


@pytest.mark.parametrize(("way", "onward"), [("w", ""), ("2c", "k")])
async def test_a_persons_key_approves_or_rejects_a_concept(empty, way, onward):
    for title in ("A rule", "B rule"):
        empty.ok("concept", "propose", title, f"The words of {title}", "--session", "codex 0123abcd")
    async with desk(empty.workspace()) as ui:
        await ui.press(*way)
        await ui.until("The words of A rule")
        assert ui.shows("codex 0123abcd")
        await ui.press("a", *onward)
        await ui.until("The words of B rule")
        await ui.press("r")
    assert [row["status"] for row in empty.json("concept", "list")] == ["approved", "rejected"]
    assert [one.title for one in read_concepts(empty.workspace())[0] if one.status == "approved"] == [
        "A rule"
    ]


async def test_the_library_opens_a_documents_session_and_writes_its_table(empty, home):
    agents, path = Agents(empty, home), empty.write("docs/a.md", "# A\n")
    agents.start(prompt="設計を書いて").tool(
        "Write", {"file_path": str(path), "content": "# A\n"}, "File created"
    )
    agents.start("codex").shell("cat docs/a.md")
    empty.write("z.md", "[[a]]")
    async with desk(empty.workspace()) as ui:
        await ui.press("2", "4")
        await ui.until("1 of 2 read again (50%)")
        await ui.press("o")
        await ui.until("設計を書いて")
        await ui.press("escape", "s", "o")
        assert "z.md" in ui.cursor and ui.shows("No session saved this last")
        await ui.press("w")
        assert not (empty.root / "docs/index.md").exists()
        await ui.press("enter", "1")
        assert ui.app.screen is ui.app.desk and "[z.md](../z.md)" in empty.read("docs/index.md")


async def test_the_library_loads_behind_the_screen(empty, monkeypatch):
    monkeypatch.setattr("tasuki.ui.file_browser._WORTH_WAITING", 0.25)
    for name in "abc":
        empty.write(f"{name}.md", "")
    go_on, read = Event(), references.read_source
    monkeypatch.setattr(
        references, "read_source", lambda root, name: (name != "b.md" or go_on.wait(30)) and read(root, name)
    )
    async with desk(empty.workspace()) as ui:
        await ui.press("4")
        await ui.until("Reading links 1/3")
        await ui.press("w")
        assert ui.shows("still being read")
        go_on.set()
        await ui.until("3 documents")


@pytest.mark.parametrize("size", [(30, 12), (120, 40)])
async def test_file_text_stays_text_in_every_view(shelf, size):
    token, text = "ghp_" + "a1" * 18, "[/x]\x1b[2J{0}"
    shelf.add("a", f"{text} {token}", name=f"{token} {text}", trigger=text, wire=text, match=token)
    shelf.folder.write(f"memory/concepts/{text.replace('/', '')}.md", f"# {text} {token}\n")
    shelf.folder.write("memory/MEMORY.md", f"- [x](<{text}.md>)\n")
    async with desk(shelf.folder.workspace(), size) as ui:
        for keys in ("2", "j", "j", "j", "/", "escape", "c", "J", "4", "j", "j", "w", "G"):
            await ui.press(keys)
            await ui.until(lambda: getattr(ui.app.screen, "found", True) is not None)
            assert "\x1b" not in ui.text and not ui.shows("ghp_a1") and not ui.app.crash


async def test_the_library_finds_a_part_of_a_path_that_is_cut_off(empty):
    wanted = "02_Knowledge/decisions/ADR-0004-ジョブキューは-skip-locked-に変更-5-20-の-celery-案.md"
    for name in ("00_Inbox/a.md", wanted):
        empty.write(name, "# x\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("4")
        await ui.until("celery-案.md")
        await ui.press("/", *"ADR-0004", "enter")
        assert ui.cursor.endswith("celery-案.md") and "ADR-0004" not in ui.cursor


async def test_team_concepts_are_offered_once_one_exists(vault):
    async def offers(ui):
        await ui.press("2")
        in_lessons = ui.shows("c concepts")
        await ui.press("1", "p")
        in_promote = ui.shows("memory/concepts")
        await ui.press("escape", "ctrl+p", *"Team con")
        in_palette = ui.shows("Team concepts")
        await ui.press("escape")
        return [in_lessons, in_promote, in_palette]

    async with desk(vault.workspace(), (100, 40)) as ui:
        assert await offers(ui) == [False] * 3
        vault.ok("concept", "propose", "A person confirms refunds")
        assert await offers(ui) == [True] * 3


async def test_a_lesson_that_repeats_another_says_so(shelf):
    shelf.add("a", name="Fetch before a forced push")
    shelf.add("b", name="Before a forced push, fetch")
    async with desk(shelf.folder.workspace()) as ui:
        await ui.press("2")
        await ui.until("says the same")
        assert "repeat" in ui.cursor
