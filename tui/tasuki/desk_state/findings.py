"""What needs attention and what is wrong. This takes a pass over every entry, so it follows the rows."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.outline import Problem
from tasuki.markdown.status import OPEN
from tasuki.store.watcher import signature
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.file_groups import weighty_flags

if TYPE_CHECKING:
    from tasuki.workflows.workspaces import Attention, Workspaces


ALERTING = {kind: kind.row.alert for kind in FlagKind if kind.row.alert}


class Alert(NamedTuple):
    flag: FlagKind
    file: str
    id: str


class Findings(NamedTuple):
    flags: Mapping[FlagKind, int] = {}
    problems: tuple[Problem, ...] = ()
    news: tuple[str, ...] = ()
    """What crash recovery did, kept until it is dismissed."""
    silent_jobs: tuple[str, ...] = ()
    elsewhere: tuple["Attention", ...] = ()
    alerts: Mapping[Alert, str] | None = None
    """With each entry's title. None until the snapshot has been examined."""


def examine(workspaces: "Workspaces", workspace: Workspace, snapshot: WorkspaceSnapshot) -> Findings:
    from tasuki.ledger.heartbeats import silent_jobs
    from tasuki.store.journal.recovery import recover_if_needed, split_problems
    from tasuki.workflows.check import secrets_on
    from tasuki.workflows.conflict_problems import copy_problems

    problems = (
        snapshot.live.problems
        + snapshot.archives.unreadable
        + secrets_on(snapshot.live)
        + workspaces.unavailable
    )
    problems += snapshot.others.unreadable + secrets_on(snapshot.others) + copy_problems(workspace)
    try:
        news = recover_if_needed(workspace)
        problems += split_problems(workspace)
    except Refusal as refusal:
        news = [str(refusal)]
    entries = (entry for entry in snapshot.live.entries if entry.status == OPEN)
    flagged = [(entry, flag.kind) for entry in entries for flag in flags_of(entry, snapshot.flag_context)]
    for entry in snapshot.others.entries:
        flags = weighty_flags(entry, snapshot.flag_context) if entry.status == OPEN else ()
        flagged += [(entry, flag.kind) for flag in flags]
    return Findings(
        Counter(flag for _, flag in flagged),
        tuple(problems),
        tuple(news),
        tuple(map(str, silent_jobs(workspace))),
        tuple(workspaces.attention(workspace)),
        {Alert(flag, entry.page.name, entry.id): entry.title for entry, flag in flagged if flag in ALERTING},
    )


def poll_state(workspace: Workspace, *, with_files: bool) -> object:
    """A value that changes when the findings may have, though no watched file did."""
    from tasuki.ledger.heartbeats import silent_jobs
    from tasuki.ledger.holders import holders
    from tasuki.workflows.changes.recording import poll_changes

    with suppress(Refusal):
        alive = {holder.case: holder.is_live for holder in holders(workspace).values()}
        return silent_jobs(workspace), alive, poll_changes(workspace), with_files and signature(workspace)
    return None
