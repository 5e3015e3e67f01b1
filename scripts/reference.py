"""Write the key and command references from the app itself: `make reference`."""

import asyncio
import sys
from itertools import chain

import click
from scenes import PROJECT, SCENES, change_as_an_agent, demo, fix_the_world

from tasuki.base.messages import LANGUAGES, t_in
from tasuki.cli.root import root_command
from tasuki.ui.desk.help import grouped

GENERATED = "<!-- Written by `make reference`. -->\n\n"


def key_row(action) -> str:
    keys = " ".join(f"`{key}`" for key in action.key_names) or "palette"
    english, japanese = (t_in(code, action.id.message).split(": ", 1)[-1] for code in LANGUAGES)
    return f"| {keys} | {english} | {japanese} | `{action.name}` |"


async def keys_page() -> str:
    lines = ["# Keys", "", "To [change a key](settings.md#keys), use the name in the last column."]
    async with demo("en", (120, 40)) as ui:
        await change_as_an_agent(ui)
        for title, keys in SCENES.values():
            await ui.press(*keys)
            await ui.until(lambda title=title: (ui.app.front is ui.app.desk) == (title == "Desk"))
            actions = ui.app.front.actions
            rows = dict.fromkeys(
                map(key_row, chain(*grouped(actions).values()) if title == "Desk" else actions)
            )
            lines += ["", f"## {title}", "", "| Keys | Does | 日本語 | Name |", "|---|---|---|---|", *rows]
            while ui.app.front is not ui.app.desk:
                await ui.press("escape")
            ui.app.desk.start_over()
    return "\n".join(lines) + "\n"


def help_texts(command: click.Command, name: str, parent: click.Context | None = None):
    context = click.Context(command, parent, name, terminal_width=100, help_option_names=[])
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            if not (found := command.get_command(context, child)).hidden:
                yield from help_texts(found, child, context)


def commands_page() -> str:
    intro = (
        "# Commands\n\nResults go to stdout and messages to stderr. The exit code is 0 when done,\n"
        "1 when refused and 2 for bad usage. `ID` is an id or a unique part of a title.\n"
    )
    return "\n".join([intro, *help_texts(root_command(), "tasuki")])


def pages() -> dict[str, str]:
    fix_the_world()
    return {
        "docs/reference/keys.md": GENERATED + asyncio.run(keys_page()),
        "docs/reference/commands.md": GENERATED + commands_page(),
    }


if __name__ == "__main__":
    stale = {
        name: text
        for name, text in pages().items()
        if not (PROJECT / name).exists() or (PROJECT / name).read_text(encoding="utf-8") != text
    }
    if "--check" in sys.argv:
        sys.exit(f"Stale, so run `make reference`: {', '.join(stale)}" if stale else 0)
    for name, text in stale.items():
        (PROJECT / name).write_text(text, encoding="utf-8")
