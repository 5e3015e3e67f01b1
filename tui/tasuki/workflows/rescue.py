"""Moving what was written into a worktree's own copy of shared memory to the copy that outlives it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.base.verbs import Verb
from tasuki.markdown.block_edits import add_beside, neighbour, remove
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.gates import at_gate
from tasuki.markdown.source import Splice
from tasuki.store.naming import id_on_branch
from tasuki.store.other_worktrees import Worktree
from tasuki.store.paths import HANDOFF_FILES, HANDOFF_FOLDER
from tasuki.store.plan import Draft, Summary
from tasuki.store.reading import read_worktrees
from tasuki.store.spare_copies import KEPT_DAYS
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import walk
from tasuki.system.folders import state_folder
from tasuki.system.worktrees import in_main_worktree


class StrayFile(NamedTuple):
    label: str
    """Its worktree's branch."""
    folder: Path
    name: str
    home: Path
    entries: Sequence[Entry] = ()
    """Of a memory file or a ledger, those that the shared copy lacks. Any other file moves whole."""

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def __str__(self) -> str:
        if self.folder.is_relative_to(state_folder()):
            return t("rescue.kept", file=self.name, branch=self.label, days=KEPT_DAYS)
        return t("worktrees.stray", file=self.name, branch=self.label)


def stray_files(workspace: Workspace) -> list[StrayFile]:
    """The worktrees' own copies of shared files, if they hold something that would be lost."""
    found = [
        StrayFile(mark.label, mark.folder, mark.name, _home_of(workspace, mark.name), one.entries)
        for one in read_worktrees(workspace).documents
        if (mark := one.page.worktree) and mark.is_stray
    ]
    for worktree in workspace.worktrees():
        for path in worktree.strays(_notes_in(workspace, worktree)):
            home = _home_of(workspace, name := worktree.layout.name_of(path))
            if workspace.read_bytes(path, 0) not in (None, workspace.read_bytes(home, 0)):
                found.append(StrayFile(worktree.label, worktree.folder, name, home))
                with suppress(Refusal):  # The rescue says why it cannot be read.
                    worktree.keep(path, workspace.read(path).text)
    return found


def _home_of(workspace: Workspace, name: str) -> Path:
    return (workspace.root if workspace.has_vault else in_main_worktree(workspace.project)) / name


def _notes_in(workspace: Workspace, worktree: Worktree) -> list[Path]:
    """Batons, stashes, lessons and the like."""
    settings, top = workspace.settings, worktree.folder
    names = (HANDOFF_FOLDER, "memory", settings.lessons, settings.knowledge, settings.concepts)
    folders = [top / name for name in dict.fromkeys(names) if top / name != top]
    paths = [inner / name for folder in folders for inner, files in walk(folder) for name in files]
    paths += [top / name for name in HANDOFF_FILES if (top / name).is_file()]
    with_entries = {*worktree.live_files(), *worktree.archive_files()}
    return [path for path in dict.fromkeys(paths) if path not in with_entries and worktree.really_holds(path)]


def plan_rescue(draft: Draft, chosen: Sequence[Ref] = ()) -> Summary:
    """Where both copies have an entry, nothing says which is newer: only a `chosen` one replaces it."""
    strays = stray_files(draft.workspace)
    wanted = [draft.find(ref)[1] for ref in chosen]
    known = {(entry.page.path, entry.start) for stray in strays for entry in stray.entries}
    for entry in wanted:
        if (entry.page.path, entry.start) not in known:
            raise Refusal("worktrees.not_stray", title=entry.title)
    moved: list[str] = []
    notes: list[str] = []
    filled: set[Path] = set()
    for stray in strays:
        own = [entry for entry in wanted if entry.page.path == stray.path]
        if wanted and not own:
            continue
        if not stray.entries or not (own or draft.exists(stray.home) or _repeats_some(draft, stray)):
            _move_whole(draft, stray)
            filled.add(stray.home)
            moved.append(stray.name)
        elif stray.home in filled:  # Its entries can be placed only in a file that is there.
            notes.append(t("worktrees.once_more", file=stray.name, branch=stray.label))
        else:
            moved += _move_entries(draft, stray, own, notes)
    if not strays:
        notes.append(t("rescue.no_stray"))
    subject = t("did.and_more", subject=moved[0], more=len(moved) - 1) if len(moved) > 1 else "".join(moved)
    return Summary(Verb.RESCUE if moved else Verb.NOTHING, subject, notes=tuple(notes))


def _repeats_some(draft: Draft, stray: StrayFile) -> bool:
    """The shared memory may keep the same entries in a file of another name."""
    return len(stray.entries) < len(draft.read(stray.path).entries) or any("@" in e.id for e in stray.entries)


def _move_whole(draft: Draft, stray: StrayFile) -> None:
    original = draft.read(stray.path)
    draft.edit(draft.read(draft.unused(stray.home), like=original), [original.source.as_copy()])
    if not any(map(at_gate, original.entries)):
        draft.remove(original)


def _move_entries(draft: Draft, stray: StrayFile, chosen: list[Entry], notes: list[str]) -> list[str]:
    copy = draft.read(stray.path)
    home = draft.read(stray.home, like=copy)
    entries = sorted(chosen or (draft.find(entry.ref)[1] for entry in stray.entries), key=lambda e: e.start)
    moving: list[Entry] = []
    for entry in entries:
        if moving and entry.start < moving[-1].end:
            continue
        is_outer = any(entry.start <= inner.start < entry.end for inner in entries if inner is not entry)
        if is_outer and entry.shape == "section" and entry.level < 2:  # The top of the file stays.
            continue
        if chosen or not home.in_place_of(entry.ref):
            moving.append(entry)
        elif not is_outer:
            notes.append(t("worktrees.differs", title=entry.title, id=id_on_branch(entry)))
    splices = _arrival(home, moving, stray.label)
    arrived = {(entry.head.key, entry.status) for entry in home.after(splices).entries}
    if lost := [entry for entry in moving if (entry.head.key, entry.status) not in arrived]:
        notes.append(t("worktrees.no_place", title=lost[0].title, file=stray.path, home=stray.home))
        return []
    # One secret must not keep everything from being saved.
    masked = [splice._replace(text=mask(splice.text)) for splice in splices]
    notes += [t("rescue.masked", file=stray.name)] if masked != splices else []
    draft.edit(home, masked)
    # No agent may take a case off its gate, even in a copy.
    draft.edit(copy, [remove(entry) for entry in moving if not at_gate(entry)])
    return [mask(entry.title) for entry in moving]


def _arrival(home: Document, entries: list[Entry], label: str) -> list[Splice]:
    splices: list[Splice] = []
    groups: dict[tuple[Entry, bool] | None, list[Entry]] = {}
    for entry in entries:
        if len(there := home.in_place_of(entry.ref)) == 1:
            splices.append(Splice(there[0].start, there[0].start + len(_text(there[0])), _text(entry)))
        else:
            groups.setdefault(_neighbour(home, entry), []).append(entry)
    for beside, group in groups.items():
        text = "".join(map(_with_lead, [None, *group], group)).lstrip("\n")
        # Without a heading of their own, they would become part of the file's last entry.
        heading = "" if beside or group[0].level in (1, 2) else f"## {label}\n\n"
        splices += add_beside(home, heading + text, beside)
    return sorted(splices, key=lambda splice: splice.start)


def _text(entry: Entry) -> str:
    return entry.page.text[entry.start : content_end(entry)].rstrip()


def _with_lead(previous: Entry | None, entry: Entry) -> str:
    """Its lines, after the blank line or the table's head that it needs."""
    from tasuki.markdown.gaps import gap_between  # Late: the hooks load this module to warn.

    if previous and previous.shape == entry.shape and not entry.level:
        return f"{gap_between(_text(previous), entry.text)}{_text(entry)}\n"
    table = entry.page.text[: entry.start].rpartition("\n\n")[2] if entry.row else ""
    head = [line for line in table.splitlines(keepends=True) if "|" in line][:2]
    return f"\n{''.join(head)}{_text(entry)}\n"


def _neighbour(home: Document, entry: Entry) -> tuple[Entry, bool] | None:
    """The entry to put it beside. A row gets none, since another table may have other columns."""
    form = entry.shape, entry.level
    alike = [] if entry.row else [other for other in home.entries if (other.shape, other.level) == form]
    peers = [other for other in alike if other.headings == entry.headings]
    # Under a heading such as Done, an item would change its status.
    peers = peers or (alike if entry.level == 2 else [])
    return neighbour(home, peers, newest_first=entry.is_standard_format)
