"""Cases whose id stands more than once, as after a sync conflict or a careless paste."""

from collections.abc import Iterable
from contextlib import suppress
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.text import one_line
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate, gate_of
from tasuki.markdown.status import OPEN
from tasuki.store.name_index import NameIndex
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import identity_of


def case_identity(case: Entry) -> str:
    """A heading that is not made like an id, such as `Release`, may well stand twice in one file."""
    return normalize("NFC", case.head.key if case.head.is_case_id else case.id)


def place_of(case: Entry) -> str:
    return f"{case.page.name}:{case.line}"


def duplicate_cases(workspace: Workspace, documents: Iterable[Document]) -> list[list[Entry]]:
    """Each group of live cases with one id. The first is the one to show: at a gate, or else open."""
    by_id: dict[str, list[Entry]] = {}
    for document in documents:
        for entry in document.entries:
            if entry.is_case:
                by_id.setdefault(case_identity(entry), []).append(entry)
    groups = (
        [case for case in cases if not workspace.layout.is_archive(case.page.path)]
        for cases in by_id.values()
        if len(cases) > 1
    )
    return [
        sorted(group, key=lambda case: (case.status != OPEN, not at_gate(case)))
        for group in groups
        if len(group) > 1 and any(case.status == OPEN for case in group)
    ]


def other_versions(workspace: Workspace, case: Entry) -> list[Entry]:
    """The same case elsewhere in the workspace, whichever files the command named.

    Conflict copies count, since a sync tool may have put the newer text there.
    """
    own, wanted, found = identity_of(case.page.path), case_identity(case), []
    usual = NameIndex(workspace, workspace.usual_files()).with_id(case.head.key)
    paths = [*workspace.named, *usual, *(copy.path for copy in workspace.conflict_copies())]
    for file, path in {identity_of(path): path for path in paths}.items():
        with suppress(Refusal):  # It is reported as a problem of its own.
            found += [
                entry
                for entry in workspace.read(path).entries
                if entry.is_case and case_identity(entry) == wanted and (file, entry.id) != (own, case.id)
            ]
    return found


def gate_elsewhere(workspace: Workspace, case: Entry, *, in_worktrees: bool = True) -> Refusal | None:
    """Why `case` may not go on although its own text shows no gate."""
    if case.status != OPEN or at_gate(case):
        return None
    for other in other_versions(workspace, case):
        if other.status == OPEN and at_gate(other):
            gate = one_line(gate_of(other) or "?")
            return Refusal(
                "problem.gate_elsewhere",
                id=case.head.key,
                here=place_of(case),
                there=place_of(other),
                gate=gate,
            )
    return _gate_in_worktree(workspace, case) if in_worktrees else None


def _gate_in_worktree(workspace: Workspace, case: Entry) -> Refusal | None:
    from tasuki.store.naming import id_on_branch  # Late: both import this module.
    from tasuki.store.reading import read_worktrees

    for document in read_worktrees(workspace).documents:
        for other in document.by_key.get(case.head.key, ()):
            if other.is_case and other.status == OPEN and at_gate(other):
                gate = one_line(gate_of(other) or "?")
                return Refusal(
                    "problem.gate_in_worktree", id=case.head.key, there=id_on_branch(other), gate=gate
                )
    return None
