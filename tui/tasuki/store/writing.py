"""Writing a plan's files one after another, under the lock, so that the change is whole or undone."""

from contextlib import suppress
from pathlib import Path

from tasuki.base import clock
from tasuki.base.errors import Refusal, file_refusal
from tasuki.store import swap
from tasuki.store.hunks import Conflict, FileChange
from tasuki.store.journal import Journal, Kind, Record
from tasuki.store.plan import Plan, Step, rebased
from tasuki.store.steady import BUSY_AFTER


def write_plan(journal: Journal, plan: Plan, kind: Kind) -> Plan:
    """Returns the plan as it was really written."""
    missing = (folder for step in plan.steps if step.base is None for folder in step.change.path.parents)
    folders = sorted({folder for folder in missing if not folder.exists()}, reverse=True)
    changes = [step.change for step in plan.steps]
    record = Record(kind, clock.now().isoformat(), plan.summary, changes, folders)
    name = journal.begin(record)
    written: list[Step] = []
    try:
        for step in plan.steps:
            written.append(write_step(journal, step))  # noqa: PERF401 - the part written matters on failure
    except Refusal:
        # If this fails too the record stays pending, and the next command takes it from there.
        with suppress(Refusal):
            roll_back(journal, [step.change for step in written], folders)
            journal.discard(name)
        raise
    if written != plan.steps:
        journal.rewrite(name, record._replace(changes=[step.change for step in written]))
    journal.finish(name, kind)
    return plan._replace(steps=written)


def write_step(journal: Journal, step: Step) -> Step:
    change, workspace = step.change, journal.workspace
    written = step

    def revise(data: bytes) -> bytes:
        nonlocal written
        written = step if data == step.base else rebased(workspace, change, data)
        return written.change.apply(data) or b""

    try:
        if step.base is None:
            swap.create(journal, change.path, change.apply(None) or b"")
        elif change.after is None:
            swap.remove(journal, change.path, step.base)
        else:
            swap.replace(journal, change.path, step.base, revise)
    except FileNotFoundError:
        raise Conflict(workspace.name_of(change.path)) from None
    except OSError as error:
        raise file_refusal(workspace.name_of(change.path), error) from None
    return written


def write_change(journal: Journal, change: FileChange) -> Step:
    workspace = journal.workspace
    workspace.writable(change.path)
    return write_step(journal, rebased(workspace, change, workspace.read_bytes(change.path, BUSY_AFTER)))


def roll_back(journal: Journal, written: list[FileChange], folders: list[Path]) -> None:
    for change in reversed(written):
        write_change(journal, change.inverse())
    remove_empty(journal, folders)


def remove_empty(journal: Journal, folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError, Refusal):
            journal.workspace.writable(folder / "any.md")
            folder.rmdir()
