"""Noticing that another writer has put back a stale copy over one of our changes."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.store.hunks import FileChange, Hunk, digest
from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Summary, checked
from tasuki.store.replay import current_bytes, presence, remaining_steps
from tasuki.store.steady import STILL_FOR
from tasuki.store.transactions import transact
from tasuki.store.workspace import Workspace

_RECENT_RECORDS = 20
_RECENT = timedelta(days=1)


class Overwritten(NamedTuple):
    record: str
    summary: Summary
    changes: list[FileChange]
    """All of the record's, lost or not."""


class _Lookback:
    """Judges changes against the files as they are now. It must be asked about the newest first."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._contents: dict[Path, bytes | None] = {}
        self._untouched: dict[Path, str | None] = {}
        self._later: list[FileChange] = []

    def is_lost(self, change: FileChange, *, watched: bool) -> bool:
        path = change.path
        if path not in self._contents:
            self._contents[path] = current_bytes(self._workspace, change, STILL_FOR)
            self._untouched[path] = digest(self._contents[path])
        lost = False
        if self._untouched[path] == change.after:
            self._untouched[path] = change.before  # Only tasuki has written since: nothing to look for.
        elif watched and change.before:  # A new file that is gone was deleted, not overwritten.
            lost = self._presence(change) == "absent" and not any(
                _takes_back(later, change) and self._presence(later) == "applied" for later in self._later
            )
        self._later.append(change)
        return lost

    def _presence(self, change: FileChange) -> str:
        return presence(self._workspace, change, self._contents[change.path])


def _takes_back(later: FileChange, change: FileChange) -> bool:
    """Whether a later change of tasuki's own explains why `change` is not to be seen."""

    def effect(hunk: Hunk) -> int:
        return 0 if hunk.owner is not None else 1 if hunk.new else -1

    effects = {(key, -effect(hunk)) for hunk in later.hunks for key in hunk.keys}
    return later.path == change.path and any(
        (key, effect(hunk)) in effects for hunk in change.hunks for key in hunk.keys
    )


def find_overwritten(workspace: Workspace) -> list[Overwritten]:
    """Recent changes that are no longer in their files, oldest first."""
    journal = Journal(workspace)
    names, standing = journal.names(), set(journal.stacks()[0])
    since = clock.now() - _RECENT
    lookback = _Lookback(workspace)
    found = []
    for name in reversed(names[-_RECENT_RECORDS:]):
        with suppress(Refusal):
            record = journal.read(name)
            if record.time < since:
                break
            watched = name in standing and not journal.is_settled(name)
            if sum(lookback.is_lost(change, watched=watched) for change in record.changes):
                found.append(Overwritten(name, record.summary, record.changes))
    # If another tasuki wrote meanwhile, the files were judged by half of their history.
    return found[::-1] if found and journal.names() == names and not journal.is_tracked() else []


def oldest_overwritten(workspace: Workspace) -> Overwritten:
    for lost in find_overwritten(workspace):
        return lost
    raise Refusal("store.nothing_overwritten")


def plan_reapply(workspace: Workspace, lost: Overwritten) -> Plan:
    return checked(workspace, Plan(lost.summary, remaining_steps(workspace, lost.changes), lost.changes))


def answer(workspace: Workspace, lost: Overwritten, *, reapply: bool) -> Plan:
    """Apply the change again, or accept that it is gone. Either way it is not mentioned again."""
    journal = Journal(workspace)
    plan = Plan(lost.summary, [])

    def plan_now() -> Plan:
        nonlocal plan
        return (plan := plan_reapply(workspace, lost)) if reapply else plan

    def close() -> None:
        # The new record takes the old one's place, so that one undo reverses the whole change.
        replaced = plan.steps and lost.record in journal.stacks()[0]
        (journal.discard if replaced else journal.settle)(lost.record)

    return transact(journal, plan_now, "do", close)
