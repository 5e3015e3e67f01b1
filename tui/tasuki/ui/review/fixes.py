"""The key behind each name in `ReviewRow.fixes`. The footer offers them in this order."""

from functools import partial
from typing import TYPE_CHECKING

from tasuki.base.errors import Refusal
from tasuki.concepts.proposals import plan_verdict
from tasuki.concepts.records import Concept
from tasuki.evidence.flags import closable_by
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate
from tasuki.markdown.status import OPEN
from tasuki.store.reading import read_files
from tasuki.store.transactions import NO_CHANGE
from tasuki.ui.changes.reverting import revert_change
from tasuki.ui.entries.compacting import ask_compact
from tasuki.ui.entries.editing import edit_entry
from tasuki.ui.entries.marking import finish_target, snooze_target
from tasuki.ui.entries.reasons import close_as_twin, close_target
from tasuki.ui.entries.rescuing import ask_rescue
from tasuki.ui.entries.retiring import retire_target
from tasuki.ui.evidence.screen import show_evidence
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action
from tasuki.ui.lazy import LazyPackage
from tasuki.ui.review.screen import ReviewScreen
from tasuki.ui.transcript.opening import open_origin
from tasuki.ui.transcript.sessions import enter_session
from tasuki.ui.writing.committing import apply
from tasuki.workflows.changes.log import Change
from tasuki.workflows.entries.compact import compactable
from tasuki.workflows.rescue import plan_rescue
from tasuki.workflows.review.rows import ReviewRow
from tasuki.workflows.wrapup.unfinished import known_session, wrap_up_launch

if TYPE_CHECKING:
    import tasuki.ui.cases.flows
    import tasuki.ui.cases.resume
    import tasuki.ui.entries.setting
    import tasuki.ui.promote.opening

    ui = tasuki.ui
else:
    ui = LazyPackage("tasuki.ui")


async def _edit(screen: ReviewScreen) -> None:
    row = screen.row()
    if row.entry:
        await edit_entry(screen, row.entry)
    elif row.path:
        await screen.tasuki.edit_file(row.path, row.line or 1)
    screen.after(row)(NO_CHANGE)


async def _compact(screen: ReviewScreen) -> None:
    row = screen.row()
    workspace = row.workspace

    def choose() -> list[Entry]:
        documents = read_files(workspace, workspace.live_files()).documents
        return compactable(workspace, documents)

    await ask_compact(screen, choose, screen.after(row), workspace)


async def _bring_back(screen: ReviewScreen) -> None:
    row = screen.row()
    assert isinstance(row.subject, Change)
    await revert_change(screen, row.subject, screen.after(row), row.workspace)


async def _rescue(screen: ReviewScreen) -> None:
    row = screen.row()
    await ask_rescue(screen, plan_rescue, screen.after(row), row.workspace)


async def _wrap_up(screen: ReviewScreen) -> None:
    row = screen.row()
    await enter_session(
        screen, known_session(row.name).caller, lambda: wrap_up_launch(row.workspace, row.name)
    )
    screen.files_changed()


async def _decide(screen: ReviewScreen, *, approve: bool) -> None:
    row = screen.row()
    assert isinstance(row.subject, Concept)
    planner = partial(plan_verdict, seen=row.subject, approve=approve)
    try:
        await apply(screen, planner, then=screen.after(row), workspace=row.workspace)
    except Refusal:
        screen.files_changed()
        raise


async def _open_proposer(screen: ReviewScreen) -> None:
    row = screen.row()
    assert row.path
    await open_origin(screen, row.workspace, row.path)


_FINISH: Action[ReviewScreen] = Action(ActionId.DONE, "d", finish_target)
_GATE: Action[ReviewScreen] = Action(ActionId.LEDGER_GATE, "g", lambda s: ui.cases.flows.gate(s))

FIXES: dict[str, Action[ReviewScreen]] = {
    "next": Action(ActionId.LEDGER_NEXT, "n", lambda s: ui.cases.flows.next_step(s)),
    "next_action": Action(ActionId.SET_NEXT, "n", lambda s: ui.entries.setting.set_next(s)),
    "gate": _GATE,
    "pass": _GATE,
    "reject": _GATE,
    "done": _FINISH,
    "finish": _FINISH,
    "twin": Action(ActionId.EVIDENCE_TWIN, "=", close_as_twin),
    "evidence": Action(ActionId.EVIDENCE_OPEN, "v", show_evidence),
    "close": Action(ActionId.DONE_WHY, "D", close_target),
    "retire": Action(ActionId.RETIRE, "x", retire_target),
    "snooze": Action(ActionId.SNOOZE, "z", snooze_target),
    "set": Action(ActionId.SET_LINE, "E", lambda s: ui.entries.setting.choose_line(s)),
    "restore": Action(ActionId.CHANGES_BRING_BACK, "r", _bring_back),
    "rescue": Action(ActionId.RESCUE, "r", _rescue),
    "compact": Action(ActionId.COMPACT, "c", _compact),
    "approve": Action(ActionId.CONCEPTS_APPROVE, "a", partial(_decide, approve=True)),
    "decline": Action(ActionId.CONCEPTS_REJECT, "r", partial(_decide, approve=False)),
    "proposer": Action(ActionId.LESSONS_SOURCE, "o", _open_proposer),
    "edit": Action(ActionId.EDIT, "e", _edit),
    "promote": Action(ActionId.PROMOTE, "p", lambda s: ui.promote.opening.promote_target(s)),
    "checklist": Action(ActionId.LEDGER_RESUME, "r", lambda s: ui.cases.resume.show_resume(s)),
    "wrapup": Action(ActionId.WRAPUP_RESUME, "r", _wrap_up),
}


def fixes_of(row: ReviewRow) -> set[Action[ReviewScreen]]:
    """Those that the row names, and those that any open entry has."""
    names, entry = {*row.fixes}, row.entry
    if entry and entry.status == OPEN:
        names |= {"edit", "set", "checklist"} if entry.is_case else {"edit", "set", "promote", "next_action"}
        if not (entry.is_case and at_gate(entry)):
            names |= {"close", "twin"} if closable_by(entry, row.evidence) else {"close"}
    if row.evidence and row.evidence.has_findings:
        names.add("evidence")
    return {FIXES[name] for name in names}
