from driver import desk


async def test_twins_show_their_headings_and_a_key_reaches_the_chosen_one(empty):
    text = "## api\n### TODO\n- [ ] test\n## web\n### TODO\n- [ ] test\n"
    empty.write(empty.memory, text)
    async with desk(empty.workspace()) as ui:
        assert "api › test" in ui.text and "web › test" in ui.text
        await ui.press("j", "d")
    assert [row["headings"] for row in empty.json("list")] == [["api", "TODO"]]
