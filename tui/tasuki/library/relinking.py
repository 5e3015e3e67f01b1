"""Keeping the links to a document right when it moves."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from tasuki.base.errors import Refusal
from tasuki.library.files import document_names, is_under_git
from tasuki.library.references import name_key, read_source
from tasuki.markdown.entry import Page
from tasuki.markdown.links import Link, links_in
from tasuki.markdown.source import Splice
from tasuki.store.atomic.stable_read import open_regular
from tasuki.system.folder_contents import names_in


def mentioning(root: Path, document: Path) -> Iterator[Path]:
    """The other documents that hold its name. Its own folder counts even where git ignores it."""
    paths = [root / name for name in document_names(root, under_git=is_under_git(root))]
    paths += [document.with_name(name) for name in names_in(document.parent) if name.lower().endswith(".md")]
    seen, wanted = {os.path.realpath(document)}, name_key(document.name)
    for path in paths:
        if (
            wanted in name_key(f"{unquote(_text_of(path))}\n")
            and (real := os.path.realpath(path)) not in seen
        ):
            seen.add(real)
            yield path


def _text_of(path: Path) -> str:
    """Of a file that cannot be decoded, every way in which it may have been meant."""
    with suppress(Refusal):
        return read_source(path.parent, path.name).text
    with suppress(Refusal, OSError), open_regular(path, path.name) as file:
        data = file.readall()
        return "\n".join(data.decode(codec, "replace") for codec in ("utf_8", "cp932", "euc_jp", "utf_16"))
    return ""


def redirected(page: Page, root: Path, old: Path, new: Path) -> list[Splice]:
    """Splices that make the page's links to `old` lead to `new`."""
    splices = []
    for link in links_in(page):
        written = page.text[link.start : link.end]
        if (target := _redirect(link, page.path.parent, root, old, new)) is None:
            continue
        if not link.target.lower().endswith(".md"):
            target = target[: -len(".md")]
        if not link.is_wiki:
            target = (
                quote(target) if "%" in written else re.sub(r"[\s()<>#?%]", lambda m: quote(m[0]), target)
            )
        if target != written:
            splices.append(Splice(link.start, link.end, target))
    return splices


def _redirect(link: Link, folder: Path, root: Path, old: Path, new: Path) -> str | None:
    """The new file's name, counted from where the link counts. None if it leads elsewhere."""
    if link.is_wiki and "/" not in link.target:
        return new.name if old.name != new.name and name_key(link.target) == name_key(old.name) else None
    lead = "/" if link.target.startswith("/") else ""
    for base in [root] if lead else [root, folder] if link.is_wiki else [folder]:
        if name_key(os.path.normpath(base / link.target.lstrip("/"))) == name_key(str(old)):
            return lead + Path(os.path.relpath(new, base)).as_posix()
    return None
