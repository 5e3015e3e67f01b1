"""The file that a label such as PJメモ stands for. Earlier entries' 昇格済み links are the memory."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tasuki.base.text import fold
from tasuki.lessons.places import is_lesson_name
from tasuki.library.files import document_names, is_under_git
from tasuki.markdown.dates import parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import project_key, project_of
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.back_links import promoted_to

_RECENT_ARCHIVES = 6
_MOST = 3
_OF_A_PROJECT = re.compile(r"pj|proj|ぷろじぇくと")
_FRONT_PAGE = re.compile(r"readme|_?index|notes?|memo|めも")


def markdown_files(workspace: Workspace) -> list[str]:
    """The workspace's Markdown files for the picker, without what git ignores."""
    names = document_names(workspace.root, under_git=is_under_git(workspace.root))
    return [name for name in names if not workspace.layout.is_archive(workspace.root / name)]


def _project(entry: Entry) -> str:
    return project_key(project_of(entry) or "")


def _names(file: str, project: str) -> bool:
    return bool(project and re.search(rf"(?<![a-z0-9]){re.escape(project)}(?![a-z0-9])", project_key(file)))


def _is_page_of(file: str, project: str) -> bool:
    """`03_Projects/shop.md`, `projects/01_shop/README.md`."""
    *folders, stem = (re.sub(r"^\d+-", "", project_key(part)) for part in file[: -len(".md")].split("/"))
    return stem == project or (folders[-1:] == [project] and bool(_FRONT_PAGE.fullmatch(stem)))


def files_for(
    workspace: Workspace, entry: Entry, label: str, labels_of: Callable[[Document, Entry], list[str]]
) -> tuple[list[Path], list[Path]]:
    """The files behind a label: those of the entry's project, and those that only other projects used."""
    files = workspace.memory_files()
    archives = workspace.layout.archives_of(files, cases=False)[::-1][:_RECENT_ARCHIVES]
    documents, project = read_files(workspace, files + archives).documents, _project(entry)
    used = [
        (_project(earlier), workspace.name_of(path))
        for document in documents
        for earlier in document.entries
        for path in promoted_to(workspace, earlier)
        if fold(_label_behind(path, labels_of(document, earlier))) == fold(label)
    ]
    # A file that is named for another project is that one's, whatever went there by mistake.
    others = {_project(e) for document in documents for e in document.entries} - {project} if used else ()
    used = [
        (whose, name)
        for whose, name in dict.fromkeys(used)
        if _is_page_of(name, project) or not any(_is_page_of(name, other) for other in others if other)
    ]
    own = [name for whose, name in used if whose == project]
    if not _OF_A_PROJECT.search(fold(label)):
        shared = [name for whose, name in used if name not in own and not _names(name, whose)]
        return _usable(workspace, own), _usable(workspace, shared)
    if project and not _usable(workspace, own):
        pages = (name for name in markdown_files(workspace) if _is_page_of(name, project))
        own = sorted(pages, key=lambda name: not _OF_A_PROJECT.search(fold(name)))
    return _usable(workspace, own), []


def _label_behind(path: Path, labels: list[str]) -> str:
    """Which of an entry's labels led to the file: the one in its name, else the first."""
    return next((one for one in labels if fold(one) in fold("/".join(path.parts[-2:]))), "".join(labels[:1]))


def _usable(workspace: Workspace, names: list[str]) -> list[Path]:
    """The first few that exist and take a plain section, unlike a lesson, an ADR or a daily note."""
    settings, root = workspace.settings, workspace.root
    shaped = (workspace.layout.decisions_folder, root / settings.knowledge, root / settings.concepts)
    return [
        path
        for path in dict.fromkeys(root / name for name in names)
        if os.path.isfile(path)
        and path.parent not in shaped
        and not is_lesson_name(path.name)
        and workspace.role_of(path) == "other"
        and not parse_when(path.stem)
    ][:_MOST]
