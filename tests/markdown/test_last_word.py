"""Lists that the reader does not classify, and the person's word on them."""

import pytest

HANDOFF = """\
# Boat
## Ideas
- a bell
- a second anchor
  - galvanised
## Next steps
- caulk
- [ ] paint
### Later on
- varnish
## Files changed
- hull.txt
"""


def open_titles(folder):
    return [row["title"] for row in folder.json("list", "docs/引き継ぎ.md")]


@pytest.fixture
def boat(empty):
    empty.write("docs/引き継ぎ.md", HANDOFF)
    return empty


def test_a_document_names_the_lists_that_it_did_not_classify(boat):
    [ideas] = boat.workspace().read(boat.root / "docs/引き継ぎ.md").unclassified
    assert (ideas.section.title, [item.title for item in ideas.items]) == (
        "Ideas",
        ["a bell", "a second anchor"],
    )
    rows = boat.json("list", "--all", "docs/引き継ぎ.md")
    assert [(row["title"], row["status"]) for row in rows[:2]] == [("Ideas", "none"), ("a bell", "none")]


def test_the_home_format_has_none(vault):
    assert vault.workspace().read(vault.memory).unclassified == []


@pytest.mark.parametrize(("name", "line"), [("anchor", "a second anchor"), ("hull.txt", "hull.txt")])
@pytest.mark.parametrize("back", ["reopen", "undo"])
def test_any_item_can_be_finished_and_put_back(boat, name, line, back):
    file = ("--file", "docs/引き継ぎ.md")
    finished = boat.json("done", name, *file)["id"]
    assert boat.read(file[1]) == HANDOFF.replace(line, f"{line} [done 2026-11-16]")
    assert boat.json("show", finished, *file)["status"] == "done"
    boat.ok(back, *([finished] if back == "reopen" else []), *file)
    assert boat.read(file[1]) == HANDOFF


def test_plain_items_with_one_title_have_ids_of_their_own(empty):
    empty.write("a.md", "# a\n## Bow\n- rope\n## Stern\n- rope\n")
    bow, stern = [row["id"] for row in empty.json("list", "--all", "a.md") if row["title"] == "rope"]
    empty.ok("done", stern, "--file", "a.md")
    assert bow != stern and empty.read("a.md").endswith(
        "## Bow\n- rope\n## Stern\n- rope [done 2026-11-16]\n"
    )


def test_a_box_inside_a_task_is_ticked_alone(empty):
    empty.write("a.md", "- [ ] hull\n  - [ ] bow\n  - [ ] stern\n")
    empty.ok("done", "bow", "--file", "a.md")
    assert empty.read("a.md") == "- [ ] hull\n  - [x] bow\n  - [ ] stern\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ('"Ideas" = true', ["a bell", "a second anchor", "caulk", "paint", "varnish"]),
        ('"Next steps" = false', []),
        ('"Next steps" = false\n"Later on" = true', ["varnish"]),
        ('"*" = false\n"Files changed" = true', ["hull.txt"]),
        ('"*" = true\n"Next steps" = false', ["a bell", "a second anchor"]),
        ('"Gone" = true', ["caulk", "paint", "varnish"]),
    ],
)
def test_the_nearest_word_in_the_settings_wins(boat, words, expected):
    boat.write("tasuki.toml", f'[open_work."./docs/引き継ぎ.md"]\n{words}\n')
    assert open_titles(boat) == expected


def test_a_list_that_has_been_ruled_on_is_classified_and_can_still_be_finished(boat):
    boat.write("tasuki.toml", '[open_work."docs/引き継ぎ.md"]\n"Ideas" = false\n"Next steps" = false\n')
    assert boat.workspace().read(boat.root / "docs/引き継ぎ.md").unclassified == []
    boat.ok("done", "paint", "--file", "docs/引き継ぎ.md")
    assert "- [x] paint" in boat.read("docs/引き継ぎ.md")


@pytest.mark.parametrize("table", ['[open_work."../a.md"]\n"*" = true', '[open_work."a.md"]\n"*" = "yes"'])
def test_a_bad_word_names_the_setting(boat, table):
    boat.write("tasuki.toml", table)
    result = boat.run("list")
    assert result.code == 1 and "open_work" in result.err
