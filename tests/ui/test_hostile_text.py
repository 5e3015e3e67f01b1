"""What a file says is shown, and never obeyed."""

import pytest

from driver import desk
from samples import case, entry
from tasuki.base.text import UNSAFE

MARKUP = ["[/x]", "[@click=app.quit]a[/]", "[x] [WIP] [[wiki]] [$5]", "-rf end\\"]
CONTROLS = ["\x1b]2;owned\x07", "\x9b31m", "\u202eevil\u2066"]
# Each opens something, and the escapes that follow close it.
TOUR = [
    ["enter"], ["p"], ["p", "e"], ["p", "f"], ["z"], ["a"],
    ["/", "t"], ["ctrl+p"], ["y"], ["!"], ["tab"], ["tab", "d"],
    ["shift+tab", "d"], ["c"], ["u"],
]  # fmt: skip


def write_hostile(folder, text):
    name = text.replace("/", "").replace("\0", "")[:40]
    folder.write(folder.memory, entry(f"t {text}", kind=text, action=text) + entry("x", "2026-02-30"))
    folder.write(f"06-todo/{name}.md", case(text, "人間ゲート待ち", gate=text, step=text))


@pytest.mark.parametrize(
    "text", [" ".join(MARKUP), " ".join(CONTROLS), "長" * 350_000], ids=["markup", "controls", "1MB"]
)
async def test_every_screen_shows_it_as_text(empty, text):
    write_hostile(empty, text)
    async with desk(empty.workspace(), (160, 30)) as ui:
        await ui.until("there is no such date")
        for keys in TOUR:
            await ui.press(*keys)
            assert not UNSAFE.search(ui.text), keys
            assert keys == ["p", "e"] or keys[-1] in "!" or ui.shows(UNSAFE.sub("\ufffd", text)[:12]), keys
            await ui.press("escape", "escape")
        assert ui.app.is_running


@pytest.mark.parametrize("text", MARKUP + CONTROLS)
def test_the_command_line_prints_it_as_text(empty, text):
    write_hostile(empty, text)
    commands = [
        ["list"],
        ["case", "list"],
        ["show", "t "],
        ["search", "t"],
        ["done", "t ", "--dry-run"],
        ["check"],
    ]
    for command in [*commands, ["done", "20261101"], ["promote", "t ", "--to", "adr"], ["undo"]]:
        for result in (
            empty.run(*command),
            empty.run(*command, "--dry-run" if "undo" in command else "--json"),
        ):
            assert not UNSAFE.search(result.out + result.err) and "A bug" not in result.err
    assert empty.json("list")[0]["next"] == text


def test_a_title_may_start_with_a_dash(vault):
    vault.ok("add", "--", "--force を使った")
    vault.ok("promote", "--to", "concept", "--", "--force")
    assert "memory/concepts/force-を使った.md" in vault.files()
