"""Committing a plan, and undoing and redoing what was committed."""

from collections.abc import Callable
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.base.verbs import Verb
from tasuki.clients.actor import current_actor
from tasuki.store.atomic.stable_read import Busy
from tasuki.store.changes.hunks import Conflict, inverses
from tasuki.store.journal.history import Direction, prune, reversible
from tasuki.store.journal.record_format import JournalRecord, RecordKind
from tasuki.store.journal.records import Journal
from tasuki.store.journal.recovery import recover
from tasuki.store.journal.redaction import forget_redacted
from tasuki.store.journal.removed_words import forget_removed_words
from tasuki.store.journal.replay import change_state, current_bytes
from tasuki.store.journal.upgrade import needs_upgrade, upgrade
from tasuki.store.plan import Plan, Planner, Summary, checked, make_plan, rebased
from tasuki.store.run_logs import mask_logs
from tasuki.store.workspace import Workspace
from tasuki.store.writing import remove_empty, write_plan
from tasuki.system.file_table import forget_changed_files
from tasuki.system.worktrees import top_of

NO_CHANGE = Plan(Summary(Verb.NOTHING), [])

_ATTEMPTS = 3


class CannotReverse(Refusal):
    """This change cannot be reversed now, though the ones before it may."""


def commit(workspace: Workspace, planner: Planner) -> Plan:
    return transact(Journal(workspace), lambda _: make_plan(workspace, planner), "do")


def transact(
    journal: Journal,
    plan_for: Callable[[str], Plan],
    kind: RecordKind,
    *,
    choose: Callable[[], str] = str,
    then: Callable[[str], None] | None = None,
) -> Plan:
    """Lock, finish any interrupted change, plan on the files as they are, write.

    `choose` names the record to reverse, if there is one. `plan_for` and `then` are given that name.
    """
    if not journal.state.exists() and not (plan := plan_for(choose())).steps:
        return plan  # A refusal or an empty plan leaves no trace in a workspace.
    with journal.locked():
        news = tuple(recover(journal))
        target = choose()
        _tidy(journal, target if kind == "undo" else None)
        for attempt in range(1, _ATTEMPTS + 1):
            plan = plan_for(target)
            try:
                if plan.steps or kind != "do":
                    plan = write_plan(journal, plan, kind, target)
                break
            except Conflict:
                # Planning again either works, or says exactly what has changed.
                if attempt == _ATTEMPTS:
                    raise
        if then:
            then(target)
        with suppress(OSError, Busy):  # The change is made, whatever becomes of old records.
            prune(journal)
            forget_removed_words(journal)
        forget_changed_files(journal.workspace.root, journal.workspace.project)
    return plan._replace(summary=plan.summary._replace(notes=news + plan.summary.notes))


def _tidy(journal: Journal, undoing: str | None) -> None:
    if is_old := needs_upgrade(journal):
        upgrade(journal)
    forget_redacted(journal, undoing)
    mask_logs(journal.workspace.root, 0 if is_old else journal.last_written())


def plan_reversal(workspace: Workspace, direction: Direction, *, anyone: bool = False) -> Plan:
    journal = Journal(workspace)
    return _reversal_of(journal, _latest(journal, direction, anyone), direction)


def reverse(workspace: Workspace, direction: Direction, *, anyone: bool = False) -> Plan:
    """Undo the actor's latest change, or redo their latest undo, keeping what others wrote since."""
    journal = Journal(workspace)
    return _reverse(journal, direction, lambda: _latest(journal, direction, anyone))


def take_back(workspace: Workspace, plan: Plan) -> Plan:
    """Undo this very plan, whatever else the actor has done since."""
    journal = Journal(workspace)

    def choose() -> str:
        results = [step.change.after for step in plan.steps]
        for name in reversible(journal, "undo", current_actor()):
            with suppress(Refusal):
                if [change.after for change in journal.read(name).changes] == results:
                    return name
        raise CannotReverse("store.not_in_history", what=plan.summary.describe())

    return _reverse(journal, "undo", choose) if plan.steps else plan


def _reverse(journal: Journal, direction: Direction, choose: Callable[[], str]) -> Plan:
    return transact(
        journal,
        lambda name: _reversal_of(journal, name, direction),
        direction,
        choose=choose,
        then=lambda name: remove_empty(journal, journal.read(name).folders),
    )


def _reversal_of(journal: Journal, name: str, direction: Direction) -> Plan:
    workspace = journal.workspace
    if journal.is_tracked():
        raise Refusal("store.tracked")
    record = journal.read(name)
    what = record.summary.describe()
    if record.is_redacted:
        raise CannotReverse("store.redacted", what=what)
    _refuse_if_git_moved(workspace, record)
    changes = inverses(record.changes)
    steps = []
    for change in changes:
        try:
            data = current_bytes(workspace, change)
            steps.append(rebased(workspace, change, data, undoing=direction == "undo"))
        except Conflict:
            file = workspace.name_of(change.path)
            raise CannotReverse(f"store.cannot_{direction}", what=what, file=file) from None
    # Someone may have put a part back already. Reversing this in turn must cover that part too.
    is_partial = any(len(step.change.hunks) < len(c.hunks) for step, c in zip(steps, changes, strict=True))
    steps = [step for step in steps if step.change.hunks]
    summary = record.summary if steps else record.summary._replace(notes=(t("store.already_so"),))
    return checked(workspace, Plan(summary, steps, changes if is_partial else ()))


def _refuse_if_git_moved(workspace: Workspace, record: JournalRecord) -> None:
    """The change is on another branch or in a stash: reversing it here would bring its entries over."""
    from tasuki.store.journal.git_moves import GitMoves

    moves, what = GitMoves(workspace), record.summary.describe()
    for path in record.checkouts:
        if not (path.exists() or path.is_relative_to(workspace.root) or top_of(path)):
            raise CannotReverse("worktrees.gone", what=what, file=path)
    if branch := moves.other_branch(record):
        key = MessageKey("store.other_branch" if moves.still_exists(record) else "store.branch_gone")
        raise CannotReverse(key, what=what, branch=branch)
    states = (change_state(workspace, change, current_bytes(workspace, change)) for change in record.changes)
    if any(state != "applied" for state in states) and moves.took_away(record):
        raise CannotReverse("store.git_took", what=what)


def plan_skip(workspace: Workspace, *, anyone: bool = False) -> Plan:
    journal = Journal(workspace)
    return _skipping(journal, _latest(journal, "undo", anyone))


def skip(workspace: Workspace, *, anyone: bool = False) -> Plan:
    """Leave the actor's latest change as it is, so that undo reaches the one before."""
    journal = Journal(workspace)
    return transact(
        journal,
        lambda name: _skipping(journal, name),
        "skip",
        choose=lambda: _latest(journal, "undo", anyone),
    )


def _skipping(journal: Journal, name: str) -> Plan:
    if journal.is_tracked():
        raise Refusal("store.tracked")
    try:
        return Plan(journal.read(name).summary, [])
    except Refusal as refusal:  # A damaged record must not bar the way to the ones before it.
        return Plan(Summary(Verb.NOTHING, notes=(str(refusal),)), [])


def _latest(journal: Journal, direction: Direction, anyone: bool) -> str:
    actor = current_actor()
    if anyone and actor.is_agent:
        raise Refusal("store.any_by_agent")
    for name in reversible(journal, direction, None if anyone else actor):
        return name
    if not actor.is_agent and any(reversible(journal, direction, None)):
        raise Refusal(f"store.only_agents_to_{direction}")
    raise Refusal(f"store.nothing_to_{direction}")
