"""`MEMORY.md`: the index of a memory folder, which Claude Code loads at the start of a session."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.text import one_line
from tasuki.lessons.places import INDEX, PREFIX
from tasuki.markdown.block_edits import append, place
from tasuki.markdown.document import Document
from tasuki.markdown.items import ITEM
from tasuki.markdown.links import links_in, markdown_link
from tasuki.markdown.outline import Problem
from tasuki.markdown.source import Splice, line_end, line_start
from tasuki.store.layout import names_in, walk
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace

LOADED_LINES = 200
LOADED_CHARACTERS = 25_000

# macOS may list an accent or a dakuten as a character of its own, which `\w` leaves out.
_BARE_NAME = r"(?m)^(?:[-*+]|\|) +[`*]{0,2}([\w\u0300-\u036f\u3099\u309a.-]+\.md)\b"


class Listed(NamedTuple):
    start: int
    path: Path
    is_wiki: bool = False


def add_line(draft: Draft, lesson: Path, title: str, hook: str) -> None:
    index = draft.read(lesson.with_name(INDEX))
    if any(_same(one.path, lesson) for one in listed(index)):
        return
    line = f"- {markdown_link(title, index.path, lesson)}" + (f" — {one_line(hook)}\n" if hook else "\n")
    items = [entry for entry in index.entries if entry.shape == "item"]
    last = [item for item in items if PREFIX in item.head.text][-1:]
    if last:
        draft.edit(index, place(index, Splice(last[0].end, last[0].end, line), loose=False))
    else:
        ends_in_list = index.text.rstrip("\n").rpartition("\n")[2].startswith(("- ", "* "))
        draft.edit(index, append(index, line, loose=not ends_in_list))


def take_line(draft: Draft, lesson: Path) -> str:
    """Remove the lines that list this file alone, and give what the first said about it."""
    index = draft.read(lesson.with_name(INDEX))
    hook = ""
    for start, end in own_lines(index, lesson):
        draft.edit(index, [Splice(start, end, "")])
        after_link = re.split(r"\)|\]\]|\.md`", index.text[start:end].rpartition("](")[2], maxsplit=1)[-1]
        hook = hook or after_link.strip(" —–-:：|\n")
    return hook


def own_lines(index: Document, lesson: Path) -> list[tuple[int, int]]:
    text, lines, spans = index.text, dict[int, list[Path]](), []
    for offset, path, _ in listed(index):
        lines.setdefault(line_start(text, offset), []).append(path)
    for start, paths in lines.items():
        line = text[start : line_end(text, start)]
        if all(_same(path, lesson) for path in paths) and (ITEM.match(line) or line.startswith(("|", "["))):
            spans.append((start, min(start + len(line) + 1, len(text))))
    return spans


def listed(index: Document) -> Iterator[Listed]:
    """Each note that the index names, and where: by a link, or as a line that starts with its file's name."""
    folder = index.path.parent
    for link in links_in(index.page):
        name = link.target if link.target.lower().endswith(".md") else f"{link.target}.md"
        if name == link.target or link.is_wiki:
            path = Path(os.path.normpath(folder / name))
            beside = folder / path.name
            # Obsidian writes `[[memory/note]]` from the root of the vault.
            is_from_root = link.is_wiki and beside.as_posix().endswith(f"/{name}")
            yield Listed(link.start, beside if is_from_root else path, link.is_wiki)
    for bare in re.finditer(_BARE_NAME, index.page.prose):
        if bare[1].startswith(PREFIX) or (folder / bare[1]).exists():
            yield Listed(bare.start(1), folder / bare[1])


def _same(one: Path, other: Path) -> bool:
    return _key(one) == _key(other)


def _key(path: Path) -> str:
    return normalize("NFC", str(path))


def index_problems(workspace: Workspace, folder: Path, lessons: list[Path]) -> Iterator[Problem]:
    """`lessons` are the folder's own."""
    path, named = folder / INDEX, set[str]()
    if os.path.lexists(path):
        try:
            index = workspace.read(path)
        except Refusal as refusal:
            yield Problem(workspace.name_of(path), None, "unreadable", str(refusal))
            return
        yield from _missing_files(workspace, index)
        named = {_key(one.path) for one in listed(index)}
        if (line := _first_line_lost(index.text)) is not None:
            cut = t("lessons.index_too_long", lines=LOADED_LINES, characters=LOADED_CHARACTERS, line=line)
            yield Problem(index.name, line, "index_too_long", cut)
    for lesson in lessons:
        if _key(lesson) not in named:
            yield Problem(workspace.name_of(lesson), 1, "not_indexed", t("lessons.not_indexed"))


def _missing_files(workspace: Workspace, index: Document) -> Iterator[Problem]:
    folder = index.path.parent
    known = {_key(folder / name) for name in names_in(folder)}
    # A wikilink may name a note anywhere in the vault.
    everywhere = cache(lambda: {_key(Path(name)) for _, names in walk(workspace.root) for name in names})
    line, position = 1, 0
    for start, target, is_wiki in sorted(listed(index)):
        if _key(target) in known or os.path.exists(target):
            continue
        known.add(_key(target))
        if not (is_wiki and _key(Path(target.name)) in everywhere()):
            line, position = line + index.text.count("\n", position, start), start
            reason = t("lessons.index_no_file", file=os.path.relpath(target, folder))
            yield Problem(index.name, line, "index_no_file", reason)


def _first_line_lost(text: str) -> int | None:
    """Where Claude Code stops reading. It drops HTML comments first, and counts UTF-16 units."""
    kept = re.sub(r"(?s)<!--.*?-->", lambda comment: "\0\n" * comment[0].count("\n") + "\0", text)
    lines = characters = 0
    for number, line in enumerate(kept.rstrip().split("\n"), 1):
        if "\0" in line and not line.strip("\0 "):
            continue
        lines += 1
        characters += len(line.replace("\0", "").encode("utf-16-le", "replace")) // 2 + (lines > 1)
        if lines > LOADED_LINES or characters > LOADED_CHARACTERS:
            return number
    return None
