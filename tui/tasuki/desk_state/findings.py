"""What needs attention and what is wrong. This takes a pass over every entry, so it follows the rows."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.problems import Problem
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.flags.badges import Badge
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import OPEN
from tasuki.store.watcher import signature
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.flags import badge_counts, badge_of, flags_of
from tasuki.workflows.file_groups import weighty_flags

if TYPE_CHECKING:
    from tasuki.workflows.workspaces import Attention, Workspaces


ALERTING = {kind: kind.row.alert for kind in FlagKind if kind.row.alert}


class Alert(NamedTuple):
    flag: FlagKind
    file: str
    id: str


class Findings(NamedTuple):
    badges: Mapping[Badge, int] = {}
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
    badges = []
    alerts: dict[Alert, str] = {}
    for loaded, flags_in in ((snapshot.live, flags_of), (snapshot.others, weighty_flags)):
        for entry in loaded.entries:
            if (entry.status == OPEN or is_note(entry)) and (flags := flags_in(entry, snapshot.flag_context)):
                badges.append(badge_of(entry, snapshot.flag_context, flags))
                kinds = (flag.kind for flag in flags if flag.kind in ALERTING)
                alerts |= {Alert(kind, entry.page.name, entry.id): entry.title for kind in kinds}
    return Findings(
        badge_counts(badges),
        tuple(problems),
        tuple(news),
        tuple(map(str, silent_jobs(workspace))),
        tuple(workspaces.attention(workspace)),
        alerts,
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
