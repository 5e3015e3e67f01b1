"""Links from one file to another."""

import os
import re
from pathlib import Path

_LINK = re.compile(r"\[\[([^\[\]|#\n]+)[^\[\]\n]*\]\]|\]\((?:<([^<>\n]+)>|([^()\s]+))\)")


def markdown_link(label: str, origin: Path, target: Path) -> str:
    relative = Path(os.path.relpath(target, origin.parent)).as_posix()
    address = f"<{relative}>" if re.search(r"[\s()]", relative) else relative
    escaped = re.sub(r"([\[\]\\])", r"\\\1", label)
    return f"[{escaped}]({address})"


def wikilink(root: Path, target: Path, heading: str = "") -> str:
    name = Path(os.path.relpath(target, root)).as_posix().removesuffix(".md")
    return f"[[{name}#{heading}]]" if heading else f"[[{name}]]"


def linked_paths(text: str, origin: Path, root: Path) -> list[Path]:
    """Where the links in `text` lead. Wikilinks are taken from the root."""
    paths = []
    for wiki, bracketed, plain in _LINK.findall(text):
        target = root / f"{wiki.removesuffix('.md')}.md" if wiki else origin.parent / (bracketed or plain)
        paths.append(Path(os.path.normpath(target)))
    return paths
