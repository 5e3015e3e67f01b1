"""The handoffs of a workspace, in the order in which the desk lists them."""

from pathlib import Path
from typing import Literal, NamedTuple, get_args

from tasuki.base.messages import t
from tasuki.base.work_names import holder_of, is_handoff, is_work_folder
from tasuki.handoff.batons import Baton, baton_files
from tasuki.handoff.notes import HandoffNote, earlier_versions, newest_first, note_of
from tasuki.handoff.stashes import stash_files
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.store.file_origins import FileOrigin
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.workflows.handoff import selection

HandoffKind = Literal["next", "baton", "file", "stash", "done"]
"""In the order of the list."""


class HandoffItem(NamedTuple):
    kind: HandoffKind
    note: HandoffNote
    path: Path
    """The present version's."""
    label: str
    kept: int
    warnings: tuple[str, ...] = ()
    back: int = 0


class HandoffList(NamedTuple):
    items: list[HandoffItem]
    problems: list[str]


def read_handoffs(workspace: Workspace) -> HandoffList:
    """Each baton with its stashes below it, the next session's first."""
    batons, unreadable = selection.read_batons(workspace)
    stashes = {stash.name: stash for stash in selection.read_stashes(workspace)}
    cases = selection.cases_by_id(workspace)
    live = selection.unfinished(batons, cases)
    current = selection.current_baton(workspace, live, None)

    def kind_of(baton: Baton) -> HandoffKind:
        if baton is current:
            return "next"
        if baton not in live:
            return "done"
        return "baton" if baton.parts else "file"

    items, unplaced = [], dict(stashes)
    for baton in sorted(batons, key=lambda baton: get_args(HandoffKind).index(kind_of(baton))):
        warnings = [t("handoff.missing_stash", key=key) for key in baton.stash_keys if key not in stashes]
        if (case := cases.get(baton.note.case)) and at_gate(case):
            warnings.append(t("handoff.at_gate", gate=gate_of(case) or "?"))
        items.append(_item(kind_of(baton), baton.note, baton.headline, *warnings))
        items += [
            _item("stash", unplaced.pop(key), f"  {key}") for key in baton.stash_keys if key in unplaced
        ]
    notes = map(note_of, read_files(workspace, _discovered(workspace)).documents)
    items += [_item("file", note, note.document.name) for note in sorted(notes, key=newest_first)]
    items += [_item("stash", stash, key) for key, stash in unplaced.items()]
    return HandoffList(items, list(map(str, unreadable)))


def _discovered(workspace: Workspace) -> list[Path]:
    """The handoffs that the desk has found in other places or under other names."""
    known = {*baton_files(workspace), *stash_files(workspace).values()}
    return [
        path
        for path in workspace.other_files()
        if path not in known
        and workspace.file_origin(path) is FileOrigin.DISCOVERED
        and is_handoff(path.stem, holder if is_work_folder(holder := holder_of(path.parent)) else "")
    ]


def _item(kind: HandoffKind, note: HandoffNote, label: str, *warnings: str) -> HandoffItem:
    path = note.document.path
    return HandoffItem(kind, note, path, label, len(earlier_versions(path)), warnings)


def whole_workspace(desk: Workspace) -> Workspace:
    """A session gets the project's handoffs and cases, whichever files the desk was opened on."""
    return Workspace(desk.project, desk.config) if desk.named else desk


def handoff_signature(workspace: Workspace) -> object:
    """Changes with any handoff file. The desk's watcher follows only memory and ledger."""
    return [
        (path, version_text(path)) for path in (*baton_files(workspace), *stash_files(workspace).values())
    ]
