"""What a file says is shown, and never obeyed."""

import json

import pytest

from driver import desk
from samples import case, entry
from tasuki.base.text import UNSAFE

MARKUP = ["[/x]", "[@click=app.quit]a[/]", "[x] [WIP] [[wiki]] [$5]", "-rf end\\"]
CONTROLS = ["\x1b]2;owned\x07", "\x9b31m", "\u202eevil\u2066"]
# Each opens something that shows the text, and the escapes that follow close it.
TOUR = [
    "enter", "p", "p e", "p f", "z", "a", "/ t", "ctrl+p", "y", "!", "o", "t", "t Z", "w", "w j", "b",
    "2", "2 c", "3", "4", "4 j", "tab", "d", "n", "g", "r", "shift+tab d", "c", "u",
]  # fmt: skip


def write_hostile(folder, text):
    name = text.replace("/", "")[:40]
    folder.write(
        folder.memory, entry(f"t {text}", kind=text, action=f"11/16 まで {text}") + entry("x", "2026-02-30")
    )
    folder.write(f"06-todo/{name}.md", case(text, "人間ゲート待ち", gate=text, step=text))
    folder.write(f"docs/{name}.md", f"x {text}\n"[:1000])
    note = f"---\nname: {json.dumps(text)}\ntype: concept\nstatus: proposed\n---\n# {text}\n\n{text}\n"
    for place in ("memory/feedback_x.md", "memory/concepts/x.md", "HANDOFF.md"):
        folder.write(place, note)


@pytest.mark.parametrize(
    "text", [" ".join(MARKUP), " ".join(CONTROLS), "長" * 350_000], ids=["markup", "controls", "1MB"]
)
async def test_every_screen_shows_it_as_text(empty, text):
    write_hostile(empty, text)
    start = max(UNSAFE().split(text[:12]), key=len)
    async with desk(empty.workspace(), (160, 30)) as ui:
        await ui.until("there is no such date")
        for keys in TOUR:
            await ui.press(*keys.split())
            if keys not in ("!", "p e"):
                await ui.until(start)
            assert not UNSAFE().search(ui.text) and not UNSAFE().search(ui.app.title), keys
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
    for command in [
        *commands,
        ["done", "20261101"],
        ["review"],
        ["brief"],
        ["wrapup"],
        ["resume", "20261101"],
        ["patrol"],
        ["source", "t "],
        ["library"],
        ["lessons", "audit"],
        ["concept", "list"],
        ["baton", "list"],
        ["promote", "t ", "--to", "adr"],
        ["undo"],
    ]:
        for result in (
            empty.run(*command),
            empty.run(*command, "--dry-run" if "undo" in command else "--json"),
        ):
            assert not UNSAFE().search(result.out + result.err) and "A bug" not in result.err
    assert empty.json("list")[0]["next"].endswith(text)


def test_a_title_may_start_with_a_dash(vault):
    vault.ok("add", "--", "--force を使った")
    vault.ok("promote", "--to", "concept", "--", "--force")
    assert "memory/concepts/force-を使った.md" in vault.files()


@pytest.mark.parametrize("key", ["../out", "/tmp/tasuki-out", "a/../../b"])
def test_a_stash_key_is_no_path(vault, key):
    before = set(vault.root.parent.rglob("*"))
    assert vault.run("stash", "put", key, "text").code == 1 and set(vault.root.parent.rglob("*")) == before
