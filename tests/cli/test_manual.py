"""The manual and `--help` say what the program does."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from samples import entry
from tasuki import __version__
from tasuki.cli.examples import EXAMPLES
from tasuki.cli.root import root_command
from tasuki.demo.stage import staged
from tasuki.flags.kinds import FlagKind

PROJECT = Path(__file__).parents[2]
PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md")]


def commands_in(page):
    blocks = re.findall(r"^```(?:sh|console)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = re.findall(r"^(?:\$ )?tasuki\b(.*)", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(re.split(r" [<|>\[]", line)[0], comments=True) for line in lines]


def run_on_the_demo(folder, commands):
    with staged() as workspace:
        os.chdir(workspace.root)
        for arguments in commands:
            opens_the_screen = arguments[:1] in ([], ["demo"]) or arguments[0].endswith(".md")
            if not opens_the_screen:
                folder.ok(*arguments, *["--yes"] * (arguments[0] == "connect"))
        os.chdir(folder.root)


def test_the_help_examples_run(empty):
    run_on_the_demo(empty, [shlex.split(line) for lines in EXAMPLES.values() for line in lines])
    assert "tasuki snooze Rotate --until 2w\n" in empty.ok("snooze", "--help").out


@pytest.mark.parametrize(
    "name",
    ["README.md", "README.ja.md", "docs/getting-started.md", "docs/daily-use.md", "docs/ja/daily-use.md"],
)
def test_the_guides_commands_run(empty, monkeypatch, name):
    monkeypatch.setenv("TASUKI_LANG", "ja" if "ja" in name else "en")
    commands = commands_in(PROJECT / name)
    assert len(commands) >= 3
    run_on_the_demo(empty, commands)


def test_every_other_command_in_the_manual_parses(empty):
    commands = [arguments for page in PAGES for arguments in commands_in(page) if arguments]
    assert len(commands) > 20
    for arguments in commands:
        command = root_command()
        while isinstance(command, click.Group) and arguments:
            command = command.get_command(None, arguments.pop(0))
        command.make_context("tasuki", [word.replace("WIRE", "prompt").split("|")[0] for word in arguments])


def test_the_formats_example_reads_as_described(empty):
    page = (PROJECT / "docs/reference/formats.md").read_text()
    empty.write("x.md", re.search(r"```md\n(.*?)```", page, re.DOTALL)[1])
    assert [row["flags"] for row in empty.json("list", "x.md")] == [["due", "attention"], ["stalled"]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/[^)#]*)", (PROJECT / "README.md").read_text())
    assert {PROJECT / name for name in linked} == set(PROJECT.glob("docs/**/*.md"))


def test_the_flags_page_has_every_flag_in_order():
    page = (PROJECT / "docs/reference/flags.md").read_text()
    assert re.findall(r"^\| `(\S+)` \|", page, re.MULTILINE) == [kind.value.name for kind in FlagKind]


def test_the_generated_references_are_current():
    checked = subprocess.run(
        [sys.executable, PROJECT / "scripts/reference.py", "--check"], capture_output=True
    )
    assert checked.returncode == 0, checked.stderr.decode()[-2000:]


def test_version(empty):
    assert empty.ok("--version").out == f"tasuki {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("case ga", "plain,gate"),
        ("notes/ha", "file,notes/ha"),
        ("list TO", "file,TO"),
        ("done --file TO", "file,TO"),
        ("-C sr", "dir,sr"),
        ("-C missing li", "plain,library\nplain,list"),
    ],
)
def test_completion(empty, typed, offered):
    words = {"COMP_WORDS": f"tasuki {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = empty.spawn(env=os.environ | words | {"_TASUKI_COMPLETE": "bash_complete"})
    assert (result.out, result.err) == (f"{offered}\n", "")


def test_a_group_without_its_command_shows_its_help_once(empty):
    result = empty.run("case")
    assert (result.code, result.err) == (2, empty.ok("case", "--help").out)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_no_error(empty, options):
    empty.write(empty.memory, "".join(entry(f"項目{number}") for number in range(3000)))
    command = [sys.executable, "-m", "tasuki", "list", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
