"""What batons and stashes share: a Markdown file with front matter, whose earlier versions are kept."""

import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.markdown.dates import parse_when
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.front_matter import front_matter_text, read_front_matter, value_of
from tasuki.markdown.headline import read_headline
from tasuki.markdown.source import Splice
from tasuki.store.paths import HANDOFF_FOLDER
from tasuki.store.plan import Draft
from tasuki.store.workspace import Workspace
from tasuki.system.conflict_copies import copies_in, without_copies
from tasuki.system.folder_contents import names_in
from tasuki.system.git import git
from tasuki.system.worktrees import in_main_worktree

_EARLIER = "earlier"


class HandoffNote(NamedTuple):
    document: Document
    values: dict[str, str]

    @property
    def name(self) -> str:
        path = self.document.path
        return path.parent.name if is_earlier_version(path) else path.stem

    @property
    def body(self) -> str:
        start = self.document.page.outline.body
        return self.document.text[start:].removeprefix("\n" if start else "")

    @property
    def case(self) -> str:
        return self.values.get("case", "")

    @property
    def branch(self) -> str:
        return self.values.get("branch", "")

    @property
    def author(self) -> str:
        """The client and session, as `claude ID`."""
        return self.values.get("session", "")

    @property
    def saved(self) -> datetime | None:
        written = self.values.get("saved", "")
        try:
            return datetime.fromisoformat(written).astimezone()
        except (ValueError, OverflowError):
            when = parse_when(written)
            return when.instant if when else None

    @property
    def as_entry(self) -> Entry:
        """The whole file, which is what a session is the source of."""
        page = self.document.page
        entry = Entry(page, 0, 0, len(page.text), 0, read_headline(self.name), {"session": self.author})
        entry.shape, entry.id = "file", self.name
        return entry

    def record(self) -> dict[str, object]:
        saved = self.saved
        return {
            "id": self.name,
            "file": self.document.name,
            "case": self.case or None,
            "branch": self.branch or None,
            "session": self.author or None,
            "saved": saved and saved.isoformat(),
        }


def note_of(document: Document) -> HandoffNote:
    keys = read_front_matter(document.page)
    return HandoffNote(document, {name: value_of(keys, name) for name in keys})


def newest_first(note: HandoffNote) -> float:
    """A key to sort by."""
    saved = note.saved
    return -saved.timestamp() if saved else 0


def handoff_folder(workspace: Workspace) -> Path:
    """The main worktree's where git ignores it, although it tracks the rest of the memory."""
    root, main = workspace.root, in_main_worktree(workspace.root)
    if root != main and git(root, "check-ignore", f"{HANDOFF_FOLDER}/a.md"):
        return main / HANDOFF_FOLDER
    return root / HANDOFF_FOLDER


def markdown_in(folder: Path) -> list[Path]:
    names = without_copies(names_in(folder))
    return [folder / name for name in names if name.lower().endswith(".md") and name[0] != "."]


def is_earlier_version(path: Path) -> bool:
    return path.parent.parent.name == _EARLIER and path.stem.isdigit()


def earlier_versions(path: Path) -> list[Path]:
    """Newest first."""
    kept = (old for old in markdown_in(path.parent / _EARLIER / path.stem) if re.fullmatch(r"\d+", old.stem))
    return sorted(kept, key=lambda old: -int(old.stem))


def replace_note(draft: Draft, path: Path, values: dict[str, str], body: str) -> None:
    """Write a new version, once the present one is kept byte for byte."""
    for copy in copies_in(path.parent, [*names_in(path.parent), path.name]):
        if copy.path == path:  # It could never be read back.
            raise Refusal("problem.named_like_copy", name=path.stem, original=copy.original.name)
    document = draft.read(path)
    if document.text:
        old = note_of(document)
        if old.body == body and all(old.values.get(key, "") == value for key, value in values.items()):
            return
        number = max((int(old.stem) for old in earlier_versions(path)), default=0) + 1
        kept = draft.read(path.parent / _EARLIER / path.stem / f"{number:03}.md", like=document)
        draft.edit(kept, [document.source.as_copy()])
    front = front_matter_text(values | {"saved": clock.now().isoformat(timespec="seconds")})
    draft.edit(document, [Splice(0, len(document.text), f"{front}\n{body}")])
