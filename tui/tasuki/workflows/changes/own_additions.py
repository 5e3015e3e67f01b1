"""Entries that tasuki added and another writer removed, which a stale copy may have done unawares."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.store.journal.history import standing
from tasuki.store.journal.records import Journal
from tasuki.store.plan import Plan, Summary
from tasuki.store.transactions import transact
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.log import Change, forget


class RemovedAddition(NamedTuple):
    removal: Change
    record: str
    summary: Summary


def removed_additions(workspace: Workspace, changes: Iterable[Change]) -> list[RemovedAddition]:
    """Those that are not answered yet, in the order in which they were added."""
    journal, found = Journal(workspace), list[RemovedAddition]()
    losses = {change.id: change for change in changes if change.awaits_answer}
    for name in standing(journal) if losses else ():
        with suppress(Refusal):
            if (summary := journal.read(name).summary).verb.value.effect == "creates":
                found += [RemovedAddition(losses[id], name, summary) for id in summary.ids if id in losses]
    return found


def dismiss_addition(workspace: Workspace, addition: RemovedAddition) -> None:
    """Neither the log nor the journal keeps its words."""
    journal = Journal(workspace)
    forget(workspace.root, addition.removal)
    transact(
        journal, lambda _: Plan(addition.summary, []), "do", then=lambda _: journal.settle(addition.record)
    )
