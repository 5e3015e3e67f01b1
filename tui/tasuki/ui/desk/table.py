"""Every key of the desk. The footer offers them in this order."""

from collections.abc import Callable

from tasuki.ledger.cases import state_of
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.ui.actions import GUIDANCE, Action, always, flow
from tasuki.ui.desk import moving
from tasuki.ui.desk.header import notices
from tasuki.ui.desk.screen import DeskScreen

DeskAction = Action[DeskScreen]


def _is_archived(desk: DeskScreen) -> bool:
    return desk.entry is not None and desk.tasuki.workspace.layout.is_archive(desk.entry.page.path)


def _status_is(*statuses: str) -> Callable[[DeskScreen], bool]:
    return lambda desk: desk.entry is not None and desk.entry.status in statuses and not _is_archived(desk)


def _on_case(desk: DeskScreen) -> bool:
    return desk.entry is not None and desk.entry.is_case and _status_is(OPEN)(desk)


def _waits(desk: DeskScreen) -> bool:
    return desk.entry is not None and state_of(desk.entry) == "waiting"


def _can_finish(desk: DeskScreen) -> bool:
    return any(entry.status == OPEN for entry in desk.picked()) if desk.picked() else _status_is(OPEN)(desk)


def _can_reopen(desk: DeskScreen) -> bool:
    return not _can_finish(desk) and (bool(desk.picked()) or _status_is(DONE)(desk))


def _has_done(desk: DeskScreen) -> bool:
    return any(document.has_done for document in desk.tasuki.board.live.documents)


def _is_empty(desk: DeskScreen) -> bool:
    return not (desk.tasuki.board.live.documents or desk.tasuki.workspace.named)


def _can_go_back(desk: DeskScreen) -> bool:
    return desk.is_reading or desk.is_searching or bool(desk.pane.cursor.picked)


DESK_ACTIONS: tuple[DeskAction, ...] = (
    Action("keys.init", "i", flow("adding.init"), _is_empty),
    Action("keys.notices", "!", flow("notices.show"), lambda desk: notices(desk.tasuki)),
    Action("keys.done", "d", flow("marking.done"), lambda desk: _can_finish(desk) and not _waits(desk)),
    Action("keys.reopen", "d", flow("marking.reopen"), _can_reopen),
    Action("keys.restore", "R", flow("compacting.restore"), _is_archived),
    Action("keys.back", "escape", moving.back, _can_go_back),
    Action("ledger.key_next", "n", flow("cases.next_step"), lambda desk: _on_case(desk) and not _waits(desk)),
    Action("ledger.key_gate", "g", flow("cases.gate"), _on_case),
    Action("ledger.key_resume", "r", flow("resuming.show"), _on_case),
    Action("ledger.key_start", "A", flow("cases.start"), lambda desk: desk.pane is desk.ledger),
    Action("keys.promote", "p", flow("promoting.promote"), _status_is(OPEN, DONE, NONE)),
    Action("keys.compact", "c", flow("compacting.compact"), _has_done),
    Action("viewer.open", "o", flow("source.open_current"), _status_is(OPEN, DONE, NONE)),
    Action("triage.key_open", "t", flow("triage.show"), always),
    Action("review.key_open", "w", flow("review.show"), always),
    Action("handoff.key_view", "3", flow("handoff.show")),
    Action("brief.key_view", "b", flow("briefing.show")),
    Action("keys.add", "a", flow("adding.add"), always),
    Action("keys.snooze", "z", flow("marking.snooze"), lambda d: _status_is(OPEN)(d) and not _on_case(d)),
    Action("keys.edit", "e", flow("handing_over.edit_target"), _status_is(OPEN, DONE, NONE)),
    Action("keys.copy", "y", flow("handing_over.copy"), _status_is(OPEN, DONE, NONE)),
    Action("keys.undo", "u", flow("history.undo"), always),
    Action("keys.redo", "ctrl+r", flow("history.redo")),
    Action("keys.search", "/", moving.start_search, always),
    Action("keys.everything", "h", moving.toggle_everything),
    Action("keys.workspace", "W", moving.next_workspace),
    Action("keys.pick", "space", moving.pick),
    Action("keys.down", "j down", lambda desk: moving.step(desk, 1)),
    Action("keys.up", "k up", lambda desk: moving.step(desk, -1)),
    Action("keys.page_down", "pagedown ctrl+d", lambda desk: moving.page(desk, 1)),
    Action("keys.page_up", "pageup ctrl+u", lambda desk: moving.page(desk, -1)),
    Action("keys.first", "home", lambda desk: moving.step(desk, -moving.FAR)),
    Action("keys.last", "end G", lambda desk: moving.step(desk, moving.FAR)),
    Action("keys.next_pane", "tab", lambda desk: moving.next_pane(desk, 1)),
    Action("keys.previous_pane", "shift+tab", lambda desk: moving.next_pane(desk, -1)),
    Action("keys.open", "enter", moving.open_entry),
    Action("keys.desk", "1", moving.to_desk),
    Action("lessons.key_open", "2", flow("shelves.lessons")),
    Action("library.key_open", "4", flow("shelves.library")),
    Action("concepts.key_open", "", flow("shelves.concepts")),
    Action("keys.theme", "", flow("guidance.choose_theme")),
    Action("keys.quit", "q", lambda desk: desk.app.exit()),
    *GUIDANCE,
)

SEARCH_ACTIONS: tuple[DeskAction, ...] = (
    Action("keys.keep_search", "enter tab", lambda desk: desk.set_focus(None), always),
    Action("keys.down", "down", lambda desk: moving.step(desk, 1)),
    Action("keys.up", "up", lambda desk: moving.step(desk, -1)),
    Action("keys.cancel", "escape", moving.end_search, always),
)
