"""Every key of the desk. The footer offers them in this order."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tasuki.base.messages import Wording
from tasuki.flags.kinds import FlagKind
from tasuki.ledger.cases import state_of
from tasuki.markdown.notes import can_retire, can_snooze, is_index_line
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.ui.desk import moving
from tasuki.ui.desk.change_strip import change_to_revert
from tasuki.ui.desk.header import notices
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action, OwnActionId, always
from tasuki.ui.lazy import LazyPackage
from tasuki.workflows.entries.flags import flags_of

if TYPE_CHECKING:
    import tasuki.ui.cases.flows
    import tasuki.ui.cases.resume
    import tasuki.ui.changes.reverting
    import tasuki.ui.changes.screen
    import tasuki.ui.concepts.screen
    import tasuki.ui.desk.filtering
    import tasuki.ui.desk.help
    import tasuki.ui.desk.linking
    import tasuki.ui.desk.notices
    import tasuki.ui.desk.theme_picker
    import tasuki.ui.entries.adding
    import tasuki.ui.entries.classifying
    import tasuki.ui.entries.compacting
    import tasuki.ui.entries.editing
    import tasuki.ui.entries.marking
    import tasuki.ui.entries.reasons
    import tasuki.ui.entries.rescuing
    import tasuki.ui.entries.retiring
    import tasuki.ui.entries.setting
    import tasuki.ui.evidence.screen
    import tasuki.ui.handoff.brief
    import tasuki.ui.handoff.screen
    import tasuki.ui.lessons.screen
    import tasuki.ui.library.screen
    import tasuki.ui.promote.opening
    import tasuki.ui.review.keys
    import tasuki.ui.running.handing
    import tasuki.ui.running.screen
    import tasuki.ui.transcript.opening
    import tasuki.ui.triage.screen
    import tasuki.ui.writing.history

    ui = tasuki.ui
else:
    ui = LazyPackage("tasuki.ui")

DeskAction = Action[DeskScreen]


def _is_archived(desk: DeskScreen) -> bool:
    return desk.entry is not None and desk.tasuki.workspace.layout.is_archive(desk.entry.page.path)


def _is_stray(desk: DeskScreen) -> bool:
    if desk.group:
        return desk.group.origin is FileOrigin.STRAY_COPY
    return bool(desk.entry and desk.entry.page.worktree and desk.entry.page.worktree.is_stray)


def _status_is(*statuses: str) -> Callable[[DeskScreen], bool]:
    return lambda desk: desk.entry is not None and desk.entry.status in statuses and not _is_archived(desk)


def _on_case(desk: DeskScreen) -> bool:
    return desk.entry is not None and desk.entry.is_case and _status_is(OPEN)(desk)


def _waits(desk: DeskScreen) -> bool:
    return desk.entry is not None and state_of(desk.entry) == "waiting"


def _can_finish(desk: DeskScreen) -> bool:
    if desk.picked():
        return any(entry.status == OPEN or entry.is_plain_item for entry in desk.picked())
    return _status_is(OPEN)(desk) or (
        desk.entry is not None and desk.entry.is_plain_item and not is_index_line(desk.entry)
    )


def _is_unclassified(desk: DeskScreen) -> bool:
    return desk.group.is_unclassified if desk.group else _status_is(NONE)(desk) and not _can_retire(desk)


def _may_be_no_work(desk: DeskScreen) -> bool:
    if group := desk.group:
        return group.origin is FileOrigin.DISCOVERED and not group.note_count
    return _is_unclassified(desk)


def _can_reopen(desk: DeskScreen) -> bool:
    return not _can_finish(desk) and (
        any(entry.status == DONE for entry in desk.picked()) if desk.picked() else _status_is(DONE)(desk)
    )


def _can_snooze(desk: DeskScreen) -> bool:
    return desk.entry is not None and can_snooze(desk.entry) and not _is_archived(desk)


def _can_retire(desk: DeskScreen) -> bool:
    entries = desk.picked() or filter(None, [desk.entry])
    return any(can_retire(one) or is_index_line(one) for one in entries) and not _is_archived(desk)


def _has_evidence(desk: DeskScreen) -> bool:
    evidence = desk.tasuki.snapshot.evidence_of(desk.entry) if desk.entry else None
    return evidence is not None and evidence.has_findings


def _has_twin(desk: DeskScreen) -> bool:
    flags = flags_of(desk.entry, desk.tasuki.snapshot.flag_context) if desk.entry else []
    return _status_is(OPEN)(desk) and any(flag.kind is FlagKind.DUPLICATE for flag in flags)


def _can_revert(desk: DeskScreen) -> bool:
    return change_to_revert(desk.tasuki, desk.entry, is_gone=desk.pane.cursor.is_gone) is not None


def _has_done(desk: DeskScreen) -> bool:
    return any(document.has_done for document in desk.tasuki.snapshot.live.documents)


def _is_empty(desk: DeskScreen) -> bool:
    snapshot = desk.tasuki.snapshot
    return not (snapshot.live.documents or snapshot.others.documents or desk.tasuki.workspace.named)


def _is_lone_vault(desk: DeskScreen) -> bool:
    workspace = desk.tasuki.workspace
    return not workspace.config.vaults and workspace.layout.is_vault


def _can_go_back(desk: DeskScreen) -> bool:
    return desk.is_reading or desk.is_searching or desk.only.is_on or bool(desk.pane.cursor.picked)


DESK_ACTIONS: tuple[DeskAction, ...] = (
    Action(ActionId.INIT, "i", lambda d: ui.entries.adding.init(d), _is_empty),
    Action(
        ActionId.MOVE_DEADLINE, "m", lambda d: ui.entries.marking.move_deadline(d), lambda d: d.deadline_offer
    ),
    Action(ActionId.NOTICES, "!", lambda d: ui.desk.notices.show_notices(d), lambda d: notices(d.tasuki)),
    Action(
        ActionId.LEDGER_NEXT,
        "n",
        lambda d: ui.cases.flows.next_step(d),
        lambda d: _on_case(d) and not _waits(d),
    ),
    Action(
        ActionId.DONE, "d", lambda d: ui.entries.marking.done(d), lambda d: _can_finish(d) and not _waits(d)
    ),
    Action(ActionId.UNFOLD, "right l", moving.unfold, lambda d: (row := d.group) and not row.is_unfolded),
    Action(ActionId.FOLD, "left", moving.fold, lambda d: (row := d.group) and row.is_unfolded),
    Action(
        ActionId.IS_WORK, "+", lambda d: ui.entries.classifying.classify(d, is_work=True), _is_unclassified
    ),
    Action(
        ActionId.IS_NO_WORK,
        "-",
        lambda d: ui.entries.classifying.classify(d, is_work=False),
        _may_be_no_work,
    ),
    Action(ActionId.REOPEN, "d", lambda d: ui.entries.marking.reopen(d), _can_reopen),
    Action(ActionId.EVIDENCE_OPEN, "v", lambda d: ui.evidence.screen.show_evidence(d), _has_evidence),
    Action(ActionId.EVIDENCE_TWIN, "=", lambda d: ui.entries.reasons.close_as_twin(d), _has_twin),
    Action(ActionId.RESCUE, "R", lambda d: ui.entries.rescuing.rescue(d), _is_stray),
    Action(ActionId.RESTORE, "R", lambda d: ui.entries.compacting.restore(d), _is_archived),
    Action(ActionId.CHANGES_REVERT, "R", lambda d: ui.changes.reverting.revert_current(d), _can_revert),
    Action(ActionId.RETIRE, "x", lambda d: ui.entries.retiring.retire(d), _can_retire),
    Action(ActionId.BACK, "escape", moving.back, _can_go_back),
    Action(ActionId.LEDGER_GATE, "g", lambda d: ui.cases.flows.gate(d), _on_case),
    Action(ActionId.LEDGER_RESUME, "r", lambda d: ui.cases.resume.show_resume(d), _on_case),
    Action(ActionId.LEDGER_START, "A", lambda d: ui.cases.flows.start(d), lambda d: d.pane is d.ledger),
    Action(
        OwnActionId(
            "link",
            Wording(
                "link: Link a repository that keeps its memory here",
                "つなぐ: このメモリを使うリポジトリをつなぐ",
            ),
        ),
        "L",
        lambda d: ui.desk.linking.choose_repository(d),
        _is_lone_vault,
    ),
    Action(ActionId.PROMOTE, "p", lambda d: ui.promote.opening.promote(d), _status_is(OPEN, DONE, NONE)),
    Action(ActionId.COMPACT, "c", lambda d: ui.entries.compacting.compact(d), _has_done),
    Action(
        ActionId.VIEWER_OPEN,
        "o",
        lambda d: ui.transcript.opening.open_source(d, d.current()),
        _status_is(OPEN, DONE, NONE),
    ),
    Action(ActionId.TRIAGE_OPEN, "t", lambda d: ui.triage.screen.show_triage(d), always),
    Action(ActionId.CHANGES_OPEN, "C", lambda d: ui.changes.screen.show_changes(d)),
    Action(ActionId.REVIEW_OPEN, "w", lambda d: ui.review.keys.show_review(d), always),
    Action(ActionId.HANDOFF_VIEW, "3", lambda d: ui.handoff.screen.show_handoffs(d)),
    Action(ActionId.BRIEF_VIEW, "b", lambda d: ui.handoff.brief.show_brief(d)),
    Action(ActionId.ADD, "a", lambda d: ui.entries.adding.add(d), always),
    Action(ActionId.SNOOZE, "z", lambda d: ui.entries.marking.snooze(d), _can_snooze),
    Action(
        ActionId.SET_NEXT,
        "n",
        lambda d: ui.entries.setting.set_next(d),
        lambda d: _status_is(OPEN)(d) and not _on_case(d),
    ),
    Action(ActionId.SET_LINE, "E", lambda d: ui.entries.setting.choose_line(d), _status_is(OPEN)),
    Action(ActionId.FILTER, "f", lambda d: ui.desk.filtering.choose_filter(d), lambda d: not _is_empty(d)),
    Action(ActionId.EDIT, "e", lambda d: ui.entries.editing.edit_target(d), _status_is(OPEN, DONE, NONE)),
    Action(ActionId.COPY, "y", lambda d: ui.entries.editing.copy(d), _status_is(OPEN, DONE, NONE)),
    Action(ActionId.UNDO, "u", lambda d: ui.writing.history.undo(d, d.reveal_change), always),
    Action(ActionId.REDO, "ctrl+r", lambda d: ui.writing.history.redo(d, d.reveal_change)),
    Action(ActionId.DONE_WHY, "D", lambda d: ui.entries.reasons.close_picked(d), _can_finish),
    Action(
        ActionId.SESSIONS_HAND, ">", lambda d: ui.running.handing.hand_to_agent(d), _status_is(OPEN, NONE)
    ),
    Action(ActionId.SESSIONS_OPEN, "S", lambda d: ui.running.screen.show_running(d)),
    Action(ActionId.SEARCH, "/", moving.start_search, always),
    Action(ActionId.EVERYTHING, "h", moving.toggle_everything),
    Action(ActionId.ORDER, "s", lambda d: ui.desk.filtering.toggle_order(d)),
    Action(ActionId.WORKSPACE, "W", moving.next_workspace),
    Action(ActionId.PICK, "space", moving.pick),
    Action(ActionId.DOWN, "j down", lambda d: moving.step(d, 1)),
    Action(ActionId.UP, "k up", lambda d: moving.step(d, -1)),
    Action(ActionId.PAGE_DOWN, "pagedown ctrl+d", lambda d: moving.page(d, 1)),
    Action(ActionId.PAGE_UP, "pageup ctrl+u", lambda d: moving.page(d, -1)),
    Action(ActionId.FIRST, "home", lambda d: moving.step(d, -moving.FAR)),
    Action(ActionId.LAST, "end G", lambda d: moving.step(d, moving.FAR)),
    Action(ActionId.NEXT_PANE, "tab", lambda d: moving.next_pane(d, 1)),
    Action(ActionId.PREVIOUS_PANE, "shift+tab", lambda d: moving.next_pane(d, -1)),
    Action(ActionId.OPEN, "enter", moving.open_entry),
    Action(ActionId.DESK, "1", moving.to_desk),
    Action(ActionId.LESSONS_OPEN, "2", lambda d: ui.lessons.screen.show_lessons(d)),
    Action(ActionId.LIBRARY_OPEN, "4", lambda d: ui.library.screen.show_library(d)),
    Action(ActionId.CONCEPTS_OPEN, "", lambda d: ui.concepts.screen.show_concepts(d)),
    Action(ActionId.THEME, "", lambda d: ui.desk.theme_picker.choose_theme(d)),
    Action(ActionId.QUIT, "q", lambda d: d.app.exit()),
    Action(ActionId.PALETTE, "ctrl+p", lambda d: ui.desk.help.show_desk_palette(d)),
    Action(ActionId.HELP, "?", lambda d: ui.desk.help.show_desk_help(d), always),
)

SEARCH_ACTIONS: tuple[DeskAction, ...] = (
    Action(ActionId.KEEP_SEARCH, "enter tab", lambda d: d.set_focus(None), always),
    Action(ActionId.DOWN, "down", lambda d: moving.step(d, 1)),
    Action(ActionId.UP, "up", lambda d: moving.step(d, -1)),
    Action(ActionId.CANCEL, "escape", moving.end_search, always),
)
