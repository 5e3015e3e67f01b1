"""`MEMORY.md`: the index of a memory folder, which Claude Code loads at the start of a session."""

import os
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.base.problems import Problem
from tasuki.base.text import one_line
from tasuki.clients.claude.note_files import INDEX
from tasuki.lessons.places import PREFIX
from tasuki.markdown.block_edits import append, place
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.items import ITEM
from tasuki.markdown.links import links_in, markdown_link
from tasuki.markdown.notes import is_index, is_index_line
from tasuki.markdown.source import Splice, line_end, line_start
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import names_in, walk

LOADED_LINES = 200
LOADED_CHARACTERS = 25_000

# macOS may list an accent or a dakuten as a character of its own, which `\w` leaves out.
_BARE_NAME = (
    r"(?m)^(?:[-*+]|\|) +(?:[Ss]ee(?: also)?:? |詳細は ?|(?:詳細|参照)[:：] ?)?[`*]{0,2}"
    r"([\w\u0300-\u036f\u3099\u309a./-]+\.md)\b"
)
_AFTER_LINK = lazy(r"\.md>?(?:#[^)\n]*)?[)`]|\]\]")
_WRAPPED = lazy(r"(?:[ \t]+(?![-*+] |\d+[.)] )\S.*\n?)*")
_LINK = lazy(r"\[\[[^\]\n]*\]\]|\[(?:[^\[\]\n]|\[[^\]\n]*\])*\]\((?:[^()\n]|\([^()\n]*\))*\)")
_DIVIDER = r" *[,;/·•、・] *"


class Listed(NamedTuple):
    start: int
    path: Path
    is_wiki: bool = False


def indexes_of(workspace: Workspace, note: Path) -> list[Path]:
    """The indexes that may list it: the one beside it and, from a subfolder, those above."""
    home = workspace.note_folder_of(note)
    above = [folder for folder in note.parents[1:] if home and home.holds(folder / INDEX)]
    return [folder / INDEX for folder in (note.parent, *above)]


def add_line(draft: Draft, lesson: Path, title: str, hook: str) -> None:
    index = draft.read(indexes_of(draft.workspace, lesson)[-1])
    if any(_same(one.path, lesson) for one in listed(index)):
        return
    dash = index.page.source.writable("—")
    line = f"- {markdown_link(title, index.path, lesson)}" + (f" {dash} {one_line(hook)}\n" if hook else "\n")
    items = [entry for entry in index.entries if entry.shape == "item"]
    last = [item for item in items if PREFIX in item.head.text][-1:]
    if last:
        draft.edit(index, place(index, Splice(last[0].end, last[0].end, line), loose=False))
    elif is_index(index.page) and (at := place_for_lines(index)) < len(index.text):
        draft.edit(index, place(index, Splice(at, at, line), loose=False))
    else:
        ends_in_list = index.text.rstrip("\n").rpartition("\n")[2].startswith(("- ", "* "))
        draft.edit(index, append(index, line, loose=not ends_in_list))


def place_for_lines(index: Document) -> int:
    """With the other index lines, or above the sections: under a heading such as TODO they would be work."""
    if lines := list(filter(is_index_line, index.entries)):
        return lines[-1].end
    sections = (start for start, _, level, _ in index.page.outline.headings if level > 1)
    return next(sections, len(index.text))


def take_line(draft: Draft, lesson: Path) -> str:
    """Remove the lines that list this file alone, and give what the first said about it."""
    hook = ""
    for index in map(draft.read, indexes_of(draft.workspace, lesson)):
        for start, end in own_lines(index, [lesson]):
            draft.edit(index, [Splice(start, end, "")])
            hook = hook or _AFTER_LINK().split(index.text[start:end], maxsplit=1)[-1].strip(" —―–-:：|\n")
    return hook


def own_lines(index: Document, notes: Collection[Path]) -> list[tuple[int, int]]:
    """The lines that are about these notes, and that no other note needs to be listed."""
    text, lines, spans = index.text, dict[int, list[str]](), []
    for offset, path, _ in sorted(listed(index)):
        lines.setdefault(line_start(text, offset), []).append(_key(path))
    leaving = set(map(_key, notes))
    spared = leaving | {paths[0] for paths in lines.values()}
    for start, paths in lines.items():
        line = text[start : line_end(text, start)]
        is_listing = ITEM().match(line) or line.lstrip().startswith(("|", "[", "- ", "* "))
        others = (path for path in paths if path not in spared)
        if paths[0] in leaving and is_listing and not any(map(os.path.exists, others)):
            end = min(start + len(line) + 1, len(text))
            wrapped = _WRAPPED().match(text, end)
            spans.append((start, wrapped.end() if wrapped else end))
    return spans


def leads_nowhere(index: Document, line: Entry) -> bool:
    """Whether none of the notes that an index line names exists."""
    notes = (one.path for one in listed(index) if line.start <= one.start < line.end)
    return not any(map(os.path.exists, notes))


def dangles(index: Document, line: Entry) -> bool:
    """Whether it is an index line whose notes are gone. A wikilink may name a note that lies elsewhere."""
    links = _links_in_order(index)
    own = links[bisect_left(links, (line.start,)) : bisect_left(links, (line.end,))]
    return (
        bool(own) and is_index_line(line) and not any(one.is_wiki or os.path.exists(one.path) for one in own)
    )


@lru_cache(maxsize=4)  # The desk asks for each row that it paints.
def _links_in_order(index: Document) -> "list[Listed]":
    return sorted(listed(index))


def shared_links(index: Document, notes: Collection[Path]) -> list[tuple[int, int]]:
    """For notes without a line of their own: their links in a row of several, each with one divider."""
    text, links, own = index.text, sorted(listed(index)), own_lines(index, notes)
    with_line = {_key(one.path) for one in links if any(start <= one.start < end for start, end in own)}
    leaving, spans = set(map(_key, notes)) - with_line, list[tuple[int, int]]()
    for at in (one.start for one in links if _key(one.path) in leaving):
        for link in _LINK().finditer(text, line_start(text, at), line_end(text, at)):
            if not link.start() <= at < link.end():
                continue
            if after := re.compile(_DIVIDER).match(text, link.end()):
                spans.append((link.start(), after.end()))
                continue
            start = link.start()
            while spans and spans[-1][1] == start:  # The links before it go too.
                start = spans.pop()[0]
            if before := re.compile(rf"{_DIVIDER}\Z").search(text, line_start(text, at), start):
                spans.append((before.start(), link.end()))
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
    if has_index := os.path.lexists(path):
        try:
            index = workspace.read(path)
        except Refusal as refusal:
            yield Problem(workspace.name_of(path), None, "unreadable", str(refusal))
            return
        yield from _missing_files(workspace, index)
        named = {_key(one.path) for one in listed(index)}
        yield from filter(None, [too_long(index)])
    for lesson in lessons:
        if _key(lesson) not in named:
            message = t("lessons.not_indexed" if has_index else "lessons.no_index")
            yield Problem(workspace.name_of(lesson), 1, "not_indexed", message)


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


def too_long(index: Document) -> Problem | None:
    if (line := first_line_lost(index.text)) is None:
        return None
    cut = t("lessons.index_too_long", lines=LOADED_LINES, characters=LOADED_CHARACTERS, line=line)
    return Problem(index.name, line, "index_too_long", cut)


def first_line_lost(text: str) -> int | None:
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
