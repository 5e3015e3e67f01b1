"""Where an entry could be promoted to, best first."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.concepts.records import uses_concepts
from tasuki.lessons.places import PREFIX
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.memory.kinds import EntryKind, kind_class
from tasuki.store.workspace import Workspace, absolute
from tasuki.store.write_guard import LeadsOutside, writable
from tasuki.system.spelling import existing_spelling
from tasuki.workflows.promote.remembered import files_for, markdown_files

DestinationKind = Literal["adr", "lesson", "daily", "case", "concept", "file"]

_WORDS: dict[DestinationKind, str] = {
    "adr": r"(?<![a-z])adr(?![a-z])|decisions?\b|設計判断",
    "lesson": r"feedback|lessons?\b|教訓|ルール化|恒久ルール",
    "daily": r"daily|デイリー|日報|日次",
    "case": r"台帳|案件|ledger|\bcase\b|06-todo",
    "concept": r"concept|コンセプト|チームの?(?:方針|ルール)",
}
SHAPES = tuple(_WORDS)
_DEFAULTS: dict[EntryKind | None, tuple[DestinationKind, ...]] = {
    "task": ("case", "daily"),
    "lesson": ("lesson",),
    "adr": ("adr",),
    "question": ("adr", "daily"),
}
_FILE = re.compile(
    r"\[\[([^\[\]|#\n]+)[^\[\]\n]*\]\]|`([^`\n]+\.md)`|((?:[\w.*~/-]){1,200}\.md)(?![A-Za-z0-9])"
)
_DIVIDER = re.compile(r"\s+/\s+|[\n、,，()（）→／]|\s+or\s+|または|もしくは")
_NOT_A_PLACE = re.compile(r"不明|次回|未定|なし|削除|不要|undecided|unknown|none|tbd|delete", re.IGNORECASE)
_LABEL = re.compile(r"(?:該当の?)?([^\s。]{2,12}|[A-Za-z]+(?: [A-Za-z]+){1,2})")


class Destination(NamedTuple):
    shape: DestinationKind
    path: Path | None = None
    """None where the shape decides the file, or where a label still needs one picked."""


class Suggestion(NamedTuple):
    destination: Destination
    label: str = ""
    """The word, such as PJメモ, that led to a file or asks for one."""


def destination_at(path: Path) -> Destination:
    path = existing_spelling(path)
    is_new_lesson = path.name.startswith(PREFIX) and not path.exists()
    return Destination("lesson" if is_new_lesson else "file", path)


def suggest(workspace: Workspace, document: Document, entry: Entry) -> list[Suggestion]:
    phrases = _phrases(entry.fields.get("promote_to", "")) + _phrases(_role_of_kind(document, entry.kind))
    found = [one for phrase in dict.fromkeys(phrases) for one in _suggested_by(workspace, entry, phrase)]
    usual = [shape for shape in SHAPES if shape != "concept" or uses_concepts(workspace)]
    shapes = (*_DEFAULTS.get(kind_class(entry.kind), ()), *usual)
    found += [Suggestion(Destination(shape)) for shape in shapes]
    if any(one.destination.shape == "lesson" and one.destination.path for one in found):
        found = [one for one in found if one.destination != Destination("lesson")]  # It has its name.
    best: dict[object, Suggestion] = {}
    for suggestion in found:
        shape, path = suggestion.destination
        if path != entry.page.path and not (shape == "case" and entry.is_case):
            best.setdefault((shape, path or suggestion.label), suggestion)
    return list(best.values())


def _role_of_kind(document: Document, kind: str | None) -> str:
    """The last cell of the kind's row in the file's 役割 table."""
    rows = (row.rstrip(" |") for row in re.findall(r"(?m)^\|.*\|.*", document.page.prose)) if kind else ()
    return next(
        (row.rpartition("|")[2] for row in rows if row[1:].partition("|")[0].strip(" *`") == kind), ""
    )


def _phrases(text: str) -> list[str]:
    return [phrase for part in _DIVIDER.split(text[:2000]) if (phrase := part.strip(" -*・"))]


def _shapes_in(phrase: str) -> list[DestinationKind]:
    return [shape for shape, words in _WORDS.items() if re.search(words, phrase, re.IGNORECASE)]


def _label_in(phrase: str) -> str:
    label = _LABEL.fullmatch(phrase)
    is_label = label and not (_NOT_A_PLACE.search(phrase) or _FILE.search(phrase) or _shapes_in(phrase))
    return label[1] if label and is_label else ""


def _labels_of(document: Document, entry: Entry) -> list[str]:
    text = f"{entry.fields.get('promote_to', '')}\n{_role_of_kind(document, entry.kind)}"
    return list(filter(None, map(_label_in, _phrases(text))))


def _suggested_by(workspace: Workspace, entry: Entry, phrase: str) -> Iterator[Suggestion]:
    names = [
        _note_named(workspace, entry, wiki) if wiki else quoted or bare
        for wiki, quoted, bare in _FILE.findall(phrase)
    ]
    if files := [name for name in names if "*" not in name]:
        paths = (_named_file(workspace, entry, name) for name in files)
        yield from (Suggestion(destination_at(path)) for path in paths if path)
    elif label := _label_in(phrase):
        own, shared = files_for(workspace, entry, label, _labels_of)
        for path in (*own, None, *shared):
            if path is None or _may_write(workspace, path):
                yield Suggestion(Destination("file", path), label)
    else:
        yield from (Suggestion(Destination(shape)) for shape in _shapes_in(phrase))


def _note_named(workspace: Workspace, entry: Entry, wikilink: str) -> str:
    """Obsidian leaves the folders out of a link, so its note may lie anywhere."""
    from tasuki.library.references import LinkFinder

    name = wikilink.removesuffix(".md") + ".md"
    if os.path.isfile(workspace.root / name):
        return name
    with suppress(Refusal):
        return LinkFinder(markdown_files(workspace)).find(entry.page.name, name, is_wiki=True) or name
    return name


def _named_file(workspace: Workspace, entry: Entry, name: str) -> Path | None:
    # Japanese runs into a name without a space: 恒久化ならdocs/rules.md.
    unglued = re.sub(r"^[^\x00-\x7f]*[ぁ-ん](?=[A-Za-z0-9_.])", "", name)
    folders = (workspace.root, entry.page.path.parent)
    existing = (existing_spelling(folder / spelling) for spelling in (name, unglued) for folder in folders)
    default = workspace.root / (workspace.settings.lessons if unglued.startswith(PREFIX) else "") / unglued
    path = absolute(next((path for path in existing if os.path.isfile(path)), default))
    return path if not name.startswith("~") and _may_write(workspace, path) else None


def _may_write(workspace: Workspace, path: Path) -> bool:
    try:
        writable(workspace, path)
    except Refusal as refusal:
        return isinstance(refusal, LeadsOutside)
    return True
