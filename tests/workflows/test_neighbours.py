"""Whatever is put into a file starts a block of its own, and so does what follows it."""

import random
import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

BLOCKS = [
    "- [ ] {a}\n- [ ] {b}",
    "- [ ] {a}\n  - note",
    "1. [ ] {a}\n2. [ ] {b}",
    "TODO: {a}",
    "**TODO:** {a}",
    "残タスク: {a}",
    "☐ {a}",
    "Some prose.",
    "Some prose.\n- [ ] {a}",
    "> [!todo]\n> - [ ] {a}\n>\n> TODO: {b}",
    "| Task | Status |\n|---|---|\n| {a} | todo |\n| {b} | todo |",
    "| No | Task | Status |\n|---|---|---|\n| 1 | {a} | todo |",
    "---",
    "## Part {part}",
]
SEEDS = range(25)
NAME = re.compile(r"fix part\d+[ab]")


def messy(seed):
    chance = random.Random(seed)
    blocks = [*chance.choices(BLOCKS, k=chance.randint(2, 5)), "- [ ] stay"]
    chance.shuffle(blocks)
    filled = (one.format(a=f"fix part{n}a", b=f"fix part{n}b", part=n) for n, one in enumerate(blocks))
    return chance, "# Boat\n\n" + "\n\n".join(filled) + "\n"


def blocks_in(text):
    """The text of each paragraph, heading and cell, with its kind, as a Markdown reader has them."""
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    pairs = pairwise(tokens)
    return {(opening.tag, inline.content) for opening, inline in pairs if inline.type == "inline"}


def without(text, name):
    return re.sub(rf"(?m)^.*{name}.*\n(  - note\n)?", "", text)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_removed_entry_comes_back_apart(empty, seed):
    chance, text = messy(seed)
    empty.write(empty.memory, text)
    names = [name for row in empty.json("list") for name in NAME.findall(row["title"])]
    gone = chance.sample(names, min(2, len(names)))
    for name in gone:
        left = without(empty.read(empty.memory), name)
        empty.write(empty.memory, re.sub(r"\n{3,}", "\n\n", left).rstrip("\n") + "\n")
        empty.ok("changes")
    for name in chance.sample(gone, len(gone)):
        before = blocks_in(empty.read(empty.memory))
        empty.ok("restore", name)
        own = {block for block in blocks_in(text) if name in block[1]}
        assert before | own <= blocks_in(empty.read(empty.memory))


@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_an_archived_one_and_a_new_one(empty, seed):
    chance, text = messy(seed)
    empty.write(empty.memory, text)
    names = [name for row in empty.json("list") for name in NAME.findall(row["title"])]
    for name in (finished := chance.sample(names, min(3, len(names)))):
        empty.ok("done", name)
    whole = blocks_in(empty.read(empty.memory))
    empty.ok("compact", empty.memory)
    archive = "".join(path.read_text() for path in empty.memory.parent.glob("*archive*"))
    for name in (name for name in finished if name in archive):
        own = {block for block in whole if name in block[1]}
        assert own <= blocks_in(archive)
        before = blocks_in(empty.read(empty.memory))
        empty.ok("restore", name)
        assert before | own <= blocks_in(empty.read(empty.memory))
    before = blocks_in(empty.read(empty.memory))
    empty.ok("add", "something new")
    assert before < blocks_in(empty.read(empty.memory))


TABLE = "| No | Task | Status |\n|---|---|---|\n| 1 | sand | todo |\n| 2 | paint | todo |\n"


@pytest.mark.parametrize(
    ("above", "line", "below"),
    [
        ("- [ ] sand\n\n", "TODO: oil\n", ""),
        ("- [ ] sand\n", "TODO: oil\n", ""),
        ("TODO: sand\n", "TODO: oil\n", "TODO: paint\n"),
        ("TODO: sand\n\n", "TODO: oil\n\n", "TODO: paint\n"),
        ("残タスク:\n・sand\n", "・oil\n", "・paint\n"),
        ("1. [ ] sand\n", "2. [ ] oil\n", "\n- [ ] paint\n"),
        (TABLE, "| 3 | oil | todo |\n", "\n- [ ] wax\n"),
        (TABLE + "\n| Task | Status |\n|---|---|\n", "| oil | todo |\n", ""),
        (f"## Hull\n\n{TABLE}\n## Deck\n\n{TABLE.partition('| 1')[0]}", "| 1 | oil | todo |\n", ""),
        ("", "- [ ] oil\n\n", "## 完了\n\n- [x] sand\n"),
    ],
)
def test_it_comes_back_as_it_stood(empty, above, line, below):
    empty.write(empty.memory, text := f"# Boat\n\n{above}{line}{below}")
    empty.ok("changes")
    empty.write(empty.memory, f"# Boat\n\n{above}{below}")
    empty.ok("restore", "oil")
    assert empty.read(empty.memory) == text


def test_a_line_without_a_bullet_returns_from_the_archive_below_a_blank_line(empty):
    empty.write(empty.memory, "# Boat\n\n- [ ] sand\n\nTODO: oil\n")
    for command in ("done oil", f"compact {empty.memory}", "restore oil"):
        empty.ok(*command.split())
    assert "- [ ] sand\n\nTODO: oil" in empty.read(empty.memory)
