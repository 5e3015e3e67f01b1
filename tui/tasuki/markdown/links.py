"""Links from one file to another."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Page
from tasuki.markdown.source import Splice

_ANY_LINK = lazy(
    # What only looks like a link comes first, and is passed over. Each choice starts with a literal,
    # which lets `re` skip through a large file.
    r"\\.|`(?P<ticks>`*+)(?:(?!\n[ \t]*\n)[\s\S]){1,2000}?(?<!`)`(?P=ticks)(?!`)|``*+|<!--[\s\S]{0,2000}?-->"
    r"|\[\[(?P<wiki>[^\[\]|#^\n\\]++)[^\[\]\n]*+\]\]"
    r"|\]\([ \t]*+(?:<(?P<angled>[^<>\n]++)>|(?P<bare>(?:[^()\s]|\([^()\s]*+\))++))"
    r"""(?:[ \t]++["'(][^\n]{0,300}?)?[ \t]*+\)"""
    r"|\]\((?P<spaced>[^()<>\n]{1,300}?\.md)(?:#[^()\n]*+)?\)"
    r"|\[(?:(?<=^.)|(?<=^ .)|(?<=^  .)|(?<=^   .))"
    r"(?!\^)[^\[\]\n]++\]:[ \t]*+(?:<(?P<defined>[^<>\n]++)>|(?P<plain>[^\s\[]\S*+))",
    re.MULTILINE,
)
_ELSEWHERE = lazy(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_BULLET = lazy(r" {0,3}(?:[-*+]|\d{1,9}[.)])\s")


def markdown_link(label: str, origin: Path, target: Path) -> str:
    relative = Path(os.path.relpath(target, origin.parent)).as_posix()
    relative = re.sub(r"[#?%<>\\]", lambda mark: quote(mark[0]), relative)
    address = f"<{relative}>" if re.search(r"[\s()]", relative) else relative
    escaped = re.sub(r"([\[\]\\])", r"\\\1", label)
    return f"[{escaped}]({address})"


def wikilink(root: Path, target: Path, heading: str = "") -> str:
    name = Path(os.path.relpath(target, root)).as_posix().removesuffix(".md")
    return f"[[{name}#{heading}]]" if heading else f"[[{name}]]"


def linked_paths(text: str, origin: Path, root: Path) -> list[Path]:
    """Where the links in `text` lead. Wikilinks are taken from the root."""
    targets = (
        root / f"{link.target.removesuffix('.md')}.md" if link.is_wiki else origin.parent / link.target
        for link in _links(text)
    )
    return [Path(os.path.normpath(target)) for target in targets]


class Link(NamedTuple):
    target: str
    """The file, decoded, without a heading or label."""
    is_wiki: bool
    start: int
    end: int
    """Where the file's name is written."""


def links_in(page: Page) -> Iterator[Link]:
    """The links to local files that stand outside code and comments."""
    return _links(page.prose)


def _links(prose: str) -> Iterator[Link]:
    if "[" not in prose:
        return
    if "\n\n    " in prose or "\n\n\t" in prose or prose.startswith(("    ", "\t")):
        prose = _without_indented_code(prose)
    for found in _ANY_LINK().finditer(prose):
        if (form := found.lastgroup) in (None, "ticks"):
            continue
        written = found[form] if form == "wiki" else re.split("[#?]", found[form])[0]
        if form == "wiki" or not _ELSEWHERE().match(written):
            target = written.strip() if form == "wiki" else unquote(re.sub(r"\\(\W)", r"\1", written))
            if target and "\0" not in target:
                yield Link(target, form == "wiki", found.start(form), found.start(form) + len(written))


def _without_indented_code(prose: str) -> str:
    """After a blank line, an indented block is code unless it continues a list."""
    lines, in_list, in_code, after_blank = [], False, False, True
    for line in prose.split("\n"):
        if line.strip():
            indented = line.startswith(("    ", "\t"))
            in_code = indented and not in_list and (in_code or after_blank)
            if not indented and (after_blank or not in_list):
                in_list = bool(_BULLET().match(line)) or (in_list and line[0] == " ")
        after_blank = not line.strip()
        lines.append(" " * len(line) if in_code else line)
    return "\n".join(lines)


def relinked(page: Page, start: int, end: int, destination: Path) -> list[Splice]:
    """Splices that keep the relative links of a stretch right when it moves to another file."""
    splices = []
    step = Path(os.path.relpath(page.path.parent, destination.parent)).as_posix()
    for link in links_in(page):
        if start <= link.start < end and not link.is_wiki and not link.target.startswith("/"):
            written = page.text[link.start : link.end]
            moved = posixpath.normpath(f"{quote(step)}/{written}")
            if os.path.exists(page.path.parent / link.target) and moved != written:
                splices.append(Splice(link.start, link.end, moved))
    return splices
