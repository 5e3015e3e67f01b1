"""Noticing that another writer has put back a stale copy over one of our changes."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.store.hunks import FileChange, digest
from tasuki.store.journal import Journal
from tasuki.store.plan import Plan, Summary, checked, rebased
from tasuki.store.presence import keys_in, presence
from tasuki.store.steady import BUSY_AFTER, STILL_FOR
from tasuki.store.transactions import transact
from tasuki.store.workspace import Workspace

_RECENT_RECORDS = 20
_RECENT = timedelta(days=1)


class Overwritten(NamedTuple):
    record: str
    summary: Summary
    changes: list[FileChange]


def find_overwritten(workspace: Workspace) -> list[Overwritten]:
    """Recent changes that are no longer in their files, oldest first."""
    journal = Journal(workspace)
    standing = set(journal.stacks()[0])
    since = clock.now() - _RECENT
    contents: dict[Path, bytes | None] = {}
    untouched: dict[Path, str | None] = {}
    later: list[FileChange] = []
    found = []
    with suppress(Refusal, ValueError):
        for name in reversed(journal.names()[-_RECENT_RECORDS:]):
            record = journal.read(name)
            if name.endswith(".pending") or datetime.fromisoformat(record.time) < since:
                break
            lost = []
            for change in record.changes:
                path = change.path
                if path not in contents:
                    workspace.writable(path)
                    contents[path] = workspace.read_bytes(path, STILL_FOR)
                    untouched[path] = digest(contents[path])
                if untouched[path] == change.after:
                    untouched[path] = change.before  # Only tasuki has written since: nothing to look for.
                elif name in standing and presence(workspace, change, contents[path]) == "absent":
                    lost += [] if _superseded(change, later) else [change]
            later += record.changes
            # A new file that has been deleted was not overwritten by a stale copy.
            if any(change.before for change in lost) and not journal.is_settled(name):
                found.append(Overwritten(name, record.summary, lost))
    return found[::-1] if found and not journal.is_tracked() else []


def _superseded(change: FileChange, later: list[FileChange]) -> bool:
    """Whether tasuki itself has changed the same entries since."""
    keys = {key for hunk in change.hunks for key in keys_in(change, hunk)}
    return any(
        keys & keys_in(other, hunk) for other in later if other.path == change.path for hunk in other.hunks
    )


def oldest_overwritten(workspace: Workspace) -> Overwritten:
    for lost in find_overwritten(workspace):
        return lost
    raise Refusal("store.nothing_overwritten")


def plan_reapply(workspace: Workspace, lost: Overwritten) -> Plan:
    steps = []
    for change in lost.changes:
        data = workspace.read_bytes(change.path, BUSY_AFTER)
        if presence(workspace, change, data) != "applied":
            steps.append(rebased(workspace, change, data))
    return checked(workspace, Plan(lost.summary, steps))


def answer(workspace: Workspace, lost: Overwritten, *, reapply: bool) -> Plan:
    """Apply the change again, or accept that it is gone. Either way it is not mentioned again."""
    journal = Journal(workspace)

    def plan_now() -> Plan:
        return plan_reapply(workspace, lost) if reapply else Plan(lost.summary, [])

    return transact(journal, plan_now, "do", lambda: journal.settle(lost.record))
