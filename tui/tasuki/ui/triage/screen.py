"""Triage: one entry on the screen, and one key to decide it."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.filters import filter_name
from tasuki.desk_state.snapshot import read_snapshot
from tasuki.desk_state.stale_key_guard import StaleKeyGuard
from tasuki.evidence.flags import closable_by, with_evidence
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate
from tasuki.markdown.notes import can_retire, can_snooze
from tasuki.markdown.projects import title_without_project
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Plan
from tasuki.store.transactions import NO_CHANGE
from tasuki.ui.desk.screen import DeskScreen, desk_of
from tasuki.ui.drawing.charts import bar
from tasuki.ui.drawing.entries import entry_lines
from tasuki.ui.drawing.lines import StyledLine, padded, paragraphs, safe_line, spread
from tasuki.ui.drawing.prose import without_marks
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.input.actions import Action, always
from tasuki.ui.lazy import LazyPackage
from tasuki.ui.transcript.opening import open_source
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog, scrolling
from tasuki.ui.widgets.help import HELP_KEYS
from tasuki.ui.widgets.scroller import Pager
from tasuki.ui.writing.targets import EntryTarget
from tasuki.workflows.file_groups import lists_in_doubt
from tasuki.workflows.triage import Card, Triage, triage_queue

if TYPE_CHECKING:
    import tasuki.ui.cases.flows
    import tasuki.ui.cases.resume
    import tasuki.ui.entries.editing
    import tasuki.ui.entries.marking
    import tasuki.ui.entries.reasons
    import tasuki.ui.entries.retiring
    import tasuki.ui.entries.setting
    import tasuki.ui.evidence.screen
    import tasuki.ui.promote.opening
    import tasuki.ui.review.keys

    ui = tasuki.ui
else:
    ui = LazyPackage("tasuki.ui")


async def show_triage(desk: DeskScreen) -> None:
    app, only = desk.tasuki, desk.only
    await app.list_changes()  # An entry that has just arrived is new too.

    def gather() -> tuple[Triage, list[str]]:
        cards = triage_queue(app.workspaces, lambda entry: app.changes.mark_of(entry) == "new")
        cards = [card for card in cards if only.keeps(card.entry, card.badge)]
        files = [
            *(loaded for _, loaded in app.workspaces.live_files()),
            *app.workspaces.other_files().values(),
        ]
        unread = [problem for loaded in files for problem in loaded.unreadable]
        gaps = [t("triage.left_out", problem=p) for p in unread + app.workspaces.unavailable]
        if lists := lists_in_doubt([document for loaded in files for document in loaded.documents]):
            gaps.append(t("discovery.in_doubt", count=len(lists)))
        return Triage(cards), gaps

    triage, gaps = await asyncio.to_thread(gather)
    if triage.current:
        await app.open(TriageScreen(triage, filter_name(only)))
    empty = t("projects.nothing_to_triage", filter=filter_name(only)) if only.is_on else t("triage.empty")
    if said := gaps if triage.current else [empty, *gaps]:
        app.front.say("\n".join(said), "warning" if gaps else "success")


def _where(fits: Callable[[Entry], object]) -> Callable[["TriageScreen"], object]:
    return lambda screen: (
        (card := screen.triage.current) and not screen.triage.is_settled and fits(card.entry)
    )


def _is_over(screen: "TriageScreen") -> bool:
    return screen.triage.current is None


def _has_twin(screen: "TriageScreen") -> object:
    card = screen.triage.current
    return card and _can_close(screen) and closable_by(card.entry, card.evidence)


def _has_evidence(screen: "TriageScreen") -> object:
    card = screen.triage.current
    return card and card.evidence and card.evidence.has_findings


_on_open = _where(lambda entry: entry.status == OPEN)
_on_memory = _where(lambda entry: entry.status == OPEN and not entry.is_case)
_on_case = _where(lambda entry: entry.status == OPEN and entry.is_case)
_on_running_case = _where(lambda entry: entry.status == OPEN and entry.is_case and not at_gate(entry))
_can_close = _where(lambda entry: entry.status == OPEN and not (entry.is_case and at_gate(entry)))


def _card_lines(card: Card, width: int) -> Iterator[StyledLine]:
    flag_context = with_evidence(card.workspace.flag_context(), card.evidence)
    return entry_lines(card.entry, flag_context, width, evidence=card.evidence, says_all=True)


class TriageScreen(Dialog):
    def __init__(self, triage: Triage, narrowed_to: str = "") -> None:
        self.triage, self._narrowed_to = triage, narrowed_to
        self.pager = Pager()
        self._above = Canvas(self._progress)
        self._below = Canvas(self._margin)
        self._stale_keys = StaleKeyGuard()
        self._was_changed = False
        self._paged = -1
        actions: list[Action[TriageScreen]] = [
            Action(
                ActionId.MOVE_DEADLINE,
                "m",
                lambda s: ui.entries.marking.move_deadline(s),
                lambda s: s.deadline_offer,
            ),
            Action(ActionId.LEDGER_NEXT, "n", lambda s: ui.cases.flows.next_step(s), _on_running_case),
            Action(ActionId.DONE, "d", lambda s: ui.entries.marking.finish_target(s), _can_close),
            Action(ActionId.RETIRE, "x", lambda s: ui.entries.retiring.retire_target(s), _where(can_retire)),
            Action(ActionId.EVIDENCE_TWIN, "=", lambda s: ui.entries.reasons.close_as_twin(s), _has_twin),
            Action(
                ActionId.EVIDENCE_OPEN,
                "enter v",
                lambda s: ui.evidence.screen.show_evidence(s),
                _has_evidence,
            ),
            Action(
                ActionId.TRIAGE_WEEK, "z", lambda s: ui.entries.marking.snooze_a_week(s), _where(can_snooze)
            ),
            Action(ActionId.TRIAGE_SKIP, "s space right", TriageScreen.skip, lambda s: not _is_over(s)),
            Action(ActionId.DONE_WHY, "D", lambda s: ui.entries.reasons.close_target(s), _can_close),
            Action(ActionId.LEDGER_GATE, "g", lambda s: ui.cases.flows.gate(s), _on_case),
            Action(ActionId.PROMOTE, "p", lambda s: ui.promote.opening.promote_target(s), _on_memory),
            Action(ActionId.TRIAGE_BACK, "u left", TriageScreen.back, lambda s: s.triage.decisions),
            Action(ActionId.REVIEW_OPEN, "w", TriageScreen.review, _is_over),
            Action(ActionId.TRIAGE_LEAVE, "escape q", Dialog.close, always),
            Action(ActionId.SET_NEXT, "n", lambda s: ui.entries.setting.set_next(s), _on_memory),
            Action(ActionId.TRIAGE_DAY, "Z", lambda s: ui.entries.marking.snooze_target(s)),
            Action(ActionId.LEDGER_RESUME, "r", lambda s: ui.cases.resume.show_resume(s), _on_case),
            Action(ActionId.SET_LINE, "E", lambda s: ui.entries.setting.choose_line(s), _on_open),
            Action(ActionId.EDIT, "e", lambda s: ui.entries.editing.edit_target(s), _where(always)),
            Action(ActionId.VIEWER_OPEN, "o", TriageScreen.open_source, _where(always)),
            *scrolling(self.pager),
            *HELP_KEYS,
        ]
        super().__init__("", actions, full=True)

    def on_mount(self) -> None:
        self.run_worker(self._trace_others())

    async def _trace_others(self) -> None:
        """The desk traces only the workspace that it shows."""
        for workspace in {card.workspace for card in self.triage.cards} - {self.tasuki.workspace}:
            snapshot = await asyncio.to_thread(read_snapshot, workspace, archives=False)
            self.tasuki.sources_of(workspace).follow(snapshot)

    def body(self) -> ComposeResult:
        yield self._above
        yield self.pager
        yield self._below

    # Deciding

    def card(self) -> Card:
        if self.triage.current is None:
            raise Refusal("triage.at_end")
        return self.triage.current

    def target(self) -> EntryTarget:
        card = self.card()
        if self.triage.is_settled:
            raise Refusal("triage.settled")
        if self._stale_keys.consume():
            raise Refusal("entry.changed", title=card.entry.title)
        amended = partial(self._amend, self.triage.index)
        return EntryTarget(self, card.workspace, card.entry, self._move_on, card.evidence, amended)

    def _amend(self, index: int, plan: Plan) -> None:
        self.triage.amend(index, plan)
        self._stale_keys, self._was_changed = StaleKeyGuard(), False

    def skip(self) -> None:
        self._move_on(NO_CHANGE)

    def _move_on(self, plan: Plan) -> None:
        self.tasuki.changes.see(self.card().entry)
        self.triage.move_on(plan)
        self._stale_keys, self._was_changed = StaleKeyGuard(), False

    async def back(self) -> None:
        plan = await self.tasuki.write(self.triage.back)
        self._stale_keys, self._was_changed = StaleKeyGuard(), False
        if plan.steps:
            self.say(t("did.undo", what=plan.summary.describe()), "success")

    async def review(self) -> None:
        desk = desk_of(self)
        await self.close()
        await ui.review.keys.show_review(desk)

    async def open_source(self) -> None:
        await open_source(self, self.card().entry, self.card().workspace)

    def files_changed(self) -> None:
        before = self.triage.current
        self.triage.refresh()
        if before and before.entry.text.rstrip() != self.card().entry.text.rstrip():
            self._stale_keys.arm()
            self._was_changed = True
        self.repaint()

    # Drawing

    def repaint(self) -> None:
        triage, card, workspaces = self.triage, self.triage.current, self.tasuki.workspaces
        whose = f"  {workspaces.name(card.workspace)}" if card and len(workspaces.all) > 1 else ""
        whose = f"  {self._narrowed_to}{whose}" if self._narrowed_to else whose
        self.heading = t("triage.title", position=triage.position if card else t("triage.over")) + whose
        painter = partial(_card_lines, card) if card else self._tally
        self.pager.show(painter, keep_place=self._paged == triage.index)
        self._paged = triage.index
        self._above.fit_height(self.bar_width, 4)
        self._below.fit_height(self.bar_width, 2 if self.app.size.height >= 20 else 1)
        super().repaint()

    def _progress(self, width: int) -> Iterator[StyledLine]:
        triage, card = self.triage, self.triage.current
        if self.app.size.height >= 20:
            yield [(" ", ""), *bar(triage.index, len(triage.cards), width - 2, "accent")]
        if triage.is_settled or self._was_changed:
            yield from paragraphs(
                t("triage.settled" if triage.is_settled else "triage.changed"), width, "warning"
            )
        elif card and card.is_new:
            yield [(f" {t('badge.new')} ", "success bold"), (t("triage.new"), "muted")]

    def _margin(self, width: int) -> Iterator[StyledLine]:
        triage, labels = self.triage, (t("viewer.label"), t("triage.upcoming"))
        source_label, next_label = (f" {padded(label, max(map(cell_len, labels)))} " for label in labels)
        if card := triage.current:
            source = self.tasuki.sources_of(card.workspace).line(card.entry) or t("triage.source_unknown")
            yield spread([(source_label, "accent"), (safe_line(source), "muted")], [], width)
        for card in triage.cards[triage.index + 1 : triage.index + 2]:
            yield spread(
                [
                    (next_label, "accent"),
                    (safe_line(without_marks(title_without_project(card.entry))), "muted"),
                ],
                [],
                width,
            )

    def _tally(self, width: int) -> Iterator[StyledLine]:
        made = [(index, plan) for index, plan in self.triage.decisions if plan.steps]
        # One entry may have had several changes.
        decided, seen = len(dict(made)), len(dict(self.triage.decisions))
        yield from paragraphs(t("triage.at_end"), width, "success bold")
        yield from paragraphs(t("triage.tally", decided=decided, left=seen - decided), width)
        for _, plan in made:
            yield spread([(" ✓ ", "success"), (safe_line(plan.summary.describe()), "muted")], [], width - 1)
