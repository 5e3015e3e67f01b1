"""Writing a plan's files one after another, under the lock, so that the change is whole or undone."""

from contextlib import suppress
from pathlib import Path

from tasuki.base import clock
from tasuki.base.errors import Refusal, file_refusal
from tasuki.clients.actor import current_actor
from tasuki.store.atomic import swap
from tasuki.store.changes.hunks import Conflict, inverses
from tasuki.store.journal.record_format import JournalRecord, RecordKind
from tasuki.store.journal.records import Journal, number_of
from tasuki.store.journal.replay import remaining_steps
from tasuki.store.plan import Plan, PlanStep, rebased
from tasuki.store.write_guard import writable
from tasuki.system.checkouts import checkout_of


def write_plan(journal: Journal, plan: Plan, kind: RecordKind, reverses: str) -> Plan:
    """Returns the plan as it was really written. `reverses` is a record's name, or empty."""
    missing = (folder for step in plan.steps if step.base is None for folder in step.change.path.parents)
    folders = sorted({folder for folder in missing if not folder.exists()}, reverse=True)
    changes = list(plan.whole) or [step.change for step in plan.steps]
    checkouts = {change.path: checkout for change in changes if (checkout := checkout_of(change.path))}
    target = number_of(reverses) if reverses else None
    record = JournalRecord(
        kind, clock.now(), plan.summary, changes, folders, current_actor(), target, checkouts
    )
    name = journal.begin(record)
    written: list[PlanStep] = []
    try:
        for step in plan.steps:
            written.append(write_step(journal, step))  # noqa: PERF401 - the part written matters on failure
    except Refusal as refusal:
        try:
            for step in remaining_steps(journal.workspace, inverses([step.change for step in written])):
                write_step(journal, step)
        except Refusal:
            # The record stays pending, and no new plan may be made before it is recovered.
            raise Refusal("store.unfinished", cause=refusal) from None
        remove_empty(journal, folders)
        journal.discard(name)
        raise
    # The change is made. If the journal cannot say so now, the next command finds that out.
    with suppress(OSError):
        if written != plan.steps and not plan.whole:
            journal.rewrite(name, record._replace(changes=[step.change for step in written]))
        journal.finish(name, kind)
    return plan._replace(steps=written)


def write_step(journal: Journal, step: PlanStep) -> PlanStep:
    change, workspace = step.change, journal.workspace
    name = workspace.name_of(change.path)
    written = step

    def revise(data: bytes) -> bytes:
        nonlocal written
        written = step
        if data != step.base:
            for ref in step.seen:
                workspace.parse(change.path, data).find(ref)
            written = rebased(workspace, change, data)
        return written.change.apply(data)

    try:
        if step.base is None:
            swap.create(journal, change.path, change.apply(None), change.mode)
        elif change.after is None:
            swap.remove(journal, change.path, step.base)
        else:
            swap.replace(journal, change.path, step.base, revise)
    except FileNotFoundError:
        raise Conflict(name) from None
    except OSError as error:
        raise file_refusal(name, error) from None
    return written


def remove_empty(journal: Journal, folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError, Refusal):
            writable(journal.workspace, folder / "any.md")
            folder.rmdir()
