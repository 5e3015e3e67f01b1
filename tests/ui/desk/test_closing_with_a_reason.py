import pytest

from driver import desk


@pytest.mark.parametrize("way_in", [[], ["t", "s", "s"]])
async def test_closing_as_a_duplicate_names_the_one_that_stays(vault, way_in):
    async with desk(vault.workspace()) as ui:
        await ui.press(*way_in, "D", "down", "enter")
        await ui.type("ログの保存")
        await ui.press("enter")
    assert "- 完了: 重複 → 「ログの保存期間」" in vault.read(vault.memory)


@pytest.mark.parametrize("reason", [["down"], ["down", "down"]])
async def test_the_one_that_stays_may_be_in_any_file_on_the_desk(vault, reason):
    vault.write("TODO.md", "- [ ] oil the hinge\n")
    async with desk(vault.workspace()) as ui:
        await ui.press("D", *reason, "enter")
        await ui.type("hinge")
        assert any("oil the hinge" in line and "TODO.md" in line for line in ui.lines)
        await ui.press("enter")
    assert "「oil the hinge」" in vault.read(vault.memory)


async def test_what_is_typed_becomes_the_done_note(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("D")
        await ui.type("手で直した")
        await ui.press("enter")
    assert "- 完了: 手で直した\n" in vault.read(vault.memory)


async def test_a_key_that_moves_elsewhere_is_no_done_note(vault):
    before = vault.memory.read_bytes()
    async with desk(vault.workspace()) as ui:
        await ui.press("D", "j", "enter")
    assert vault.memory.read_bytes() == before
