"""Noticing that another writer has put back a stale copy over one of our changes.

A new entry that is gone is none: a deletion leaves the same bytes, and the list of changes has it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.verbs import Verb
from tasuki.clients.actor import current_actor
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.changes.hunks import Conflict, FileChange, Hunk
from tasuki.store.gate_guard import guard_gates
from tasuki.store.journal.history import events, forget, standing
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.records import Journal
from tasuki.store.journal.replay import change_state, current_bytes, remaining_steps
from tasuki.store.plan import Plan, Summary, checked
from tasuki.store.transactions import transact
from tasuki.store.workspace import Workspace
from tasuki.system.user_files import (
    changing,
    read_if_possible,
    workspace_state,
    write_if_possible,
)

_RECENT_RECORDS = 20
_RECENT = timedelta(days=1)
_NOTICED = "overwritten.json"
"""In the user's own folder, since looking writes nothing here: each loss, and whether it has been told."""
_RESTORED = "restored-by-git.json"
"""The changes that `git restore` took away. That leaves no log, and the next commit hides its traces."""


class Overwritten(NamedTuple):
    record: str
    summary: Summary
    changes: list[FileChange]
    """All of the record's, lost or not."""
    stamp: str
    """Tells the record from one of the same number in a journal that was started again."""
    time: datetime
    written: int


class _Lookback:
    """Judges changes against the files as they are now. It must be asked about the newest first."""

    def __init__(self, workspace: Workspace, will_read: Callable[[Path], object]) -> None:
        self._workspace, self._will_read = workspace, will_read
        self._contents: dict[Path, bytes | None] = {}
        self._untouched: dict[Path, str | None] = {}
        self._later: list[FileChange] = []

    def is_lost(self, change: FileChange, *, watched: bool) -> bool:
        path = change.path
        if path not in self._contents:
            self._will_read(path)
            self._contents[path] = current_bytes(self._workspace, change, STILL_FOR)
            self._untouched[path] = digest(self._contents[path])
        lost = False
        if self._untouched[path] == change.after:
            self._untouched[path] = change.before  # Only tasuki has written since: nothing to look for.
        elif watched and change.before:  # A new file that is gone was deleted, not overwritten.
            lost = self._state_of(change) == "absent" and not self._is_explained(change)
        self._later.append(change)
        return lost

    def _is_explained(self, change: FileChange) -> bool:
        taking_back = (later for later in self._later if _takes_back(later, change))
        # An entry that we took out and put back may have been edited since.
        enough = ("applied", "unclear") if change.removes_entries else ("applied",)
        return any(self._state_of(later) in enough for later in taking_back) or self._was_seen(change)

    def _was_seen(self, change: FileChange) -> bool:
        """Whether the file has words that we wrote on top of `change`: then the writer's copy had it too."""
        version, keys = change.after, change.keys
        for later in reversed(self._later):
            if later.path == change.path:
                if later.before != version:
                    break
                adds_words = all(len(hunk.new) > len(hunk.old) for hunk in later.hunks)
                if adds_words and not keys & later.keys and self._state_of(later) == "applied":
                    return True
                version, keys = later.after, keys | later.keys
        return False

    def _state_of(self, change: FileChange) -> str:
        return change_state(self._workspace, change, self._contents[change.path])


def _takes_back(later: FileChange, change: FileChange) -> bool:
    """Whether a later change of tasuki's own explains why `change` is not to be seen."""

    def effect(hunk: Hunk) -> int:
        return 0 if hunk.owner is not None else 1 if hunk.new else -1

    effects = {(key, -effect(hunk)) for hunk in later.hunks for key in hunk.keys}
    return later.path == change.path and any(
        (key, effect(hunk)) in effects for hunk in change.hunks for key in hunk.keys
    )


def find_overwritten(workspace: Workspace, will_read: Callable[[Path], object] = id) -> list[Overwritten]:
    """Changes that are no longer in their files, oldest first: recent ones, and any noticed before."""
    journal = Journal(workspace)
    names = journal.names()
    since = clock.now() - _RECENT
    lookback = _Lookback(workspace, will_read)
    missing: dict[str, tuple[str, JournalRecord]] = {}
    noticed = _noticed(workspace) if names else {}
    for age, event in enumerate(events(journal)):
        name, stands = event.name, event.offers == "undo"
        is_owed = any(stamp[:8] <= name[:8] for stamp in noticed)
        if age >= _RECENT_RECORDS and not is_owed:
            break
        with suppress(Refusal):
            record = journal.read(name)
            if record.time < since and not is_owed:
                break
            stamp = f"{name} {record.time.timestamp()} {[change.after for change in record.changes]}"
            is_recent = age < _RECENT_RECORDS and record.time >= since
            watched = (is_recent or stamp in noticed) and stands and not journal.is_settled(name)
            watched = watched and not _is_left_to_the_list(workspace, record)
            if sum(lookback.is_lost(c, watched=watched) for c in record.changes):
                missing[stamp] = name, record
    by_git = (
        _taken_by_git(workspace, {stamp: record for stamp, (_, record) in missing.items()}) if names else ()
    )
    found = [
        Overwritten(name, record.summary, record.changes, stamp, record.time, record.written)
        for stamp, (name, record) in missing.items()
        if stamp not in by_git
    ]
    # If another tasuki wrote meanwhile, the files were judged by half of their history.
    if found and (journal.names() != names or journal.is_tracked()):
        return []
    if (stamps := {lost.stamp for lost in found}) != set(noticed):
        with suppress(Refusal), changing(workspace_state(workspace.root, _NOTICED)) as notes:
            kept = {stamp: notes.get(stamp, False) for stamp in stamps}
            notes.clear()
            notes.update(kept)
    return found[::-1]


def _is_left_to_the_list(workspace: Workspace, record: JournalRecord) -> bool:
    verb, paths = record.summary.verb, {change.path for change in record.changes}
    return verb is Verb.REVERT or (verb.value.effect == "creates" and paths <= set(workspace.live_files()))


def _taken_by_git(workspace: Workspace, missing: Mapping[str, JournalRecord]) -> set[str]:
    known = set(_noticed(workspace, _RESTORED))
    taken = known & set(missing)
    restored = set(taken)
    if unexplained := set(missing) - known:
        from tasuki.store.journal.git_moves import GitMoves

        moves = GitMoves(workspace)
        for stamp in unexplained:
            if moves.took_away(missing[stamp]):
                taken.add(stamp)
                if moves.left_no_log(missing[stamp]):
                    restored.add(stamp)
    if restored != known:
        write_if_possible(workspace_state(workspace.root, _RESTORED), dict.fromkeys(restored, True))
    return taken


def newly_overwritten(workspace: Workspace, will_read: Callable[[Path], object]) -> list[Overwritten]:
    """Those that no command has told of yet. The caller must, since they are not returned again."""
    found = find_overwritten(workspace, will_read)
    noticed = _noticed(workspace) if found else {}
    if news := [lost for lost in found if not noticed.get(lost.stamp)]:
        with suppress(Refusal), changing(workspace_state(workspace.root, _NOTICED)) as notes:
            notes.update({lost.stamp: True for lost in news})
    return news


def _noticed(workspace: Workspace, name: str = _NOTICED) -> Mapping[str, object]:
    return read_if_possible(workspace_state(workspace.root, name))


def plan_answer(workspace: Workspace, lost: Overwritten, *, reapply: bool) -> Plan:
    """Apply the change again, or accept that it is gone."""
    if not reapply:
        # The notice may be all that is left of a gate. Letting the change go is as good as undoing it.
        with suppress(Conflict):
            for change, base, _ in (
                remaining_steps(workspace, lost.changes) if current_actor().is_agent else ()
            ):
                guard_gates(workspace, change.inverse(), change.apply(base))
        return Plan(lost.summary, [])
    steps = remaining_steps(workspace, lost.changes)
    return checked(workspace, Plan(lost.summary, steps, lost.changes))


def reapply_or_dismiss(workspace: Workspace, lost: Overwritten, *, reapply: bool) -> Plan:
    """Either way the change is not mentioned again."""
    journal = Journal(workspace)
    plan = Plan(lost.summary, [])

    def plan_now(_: str) -> Plan:
        nonlocal plan
        if reapply and lost.stamp not in {still.stamp for still in find_overwritten(workspace)}:
            raise Refusal("store.nothing_overwritten")  # The desk's list may be from before a checkout.
        return (plan := plan_answer(workspace, lost, reapply=reapply))

    def close(_: str) -> None:
        # The new record takes the old one's place, so that one undo reverses the whole change.
        if plan.steps and lost.record in standing(journal):
            forget(journal, {lost.record})
        else:
            journal.settle(lost.record)

    return transact(journal, plan_now, "do", then=close)
