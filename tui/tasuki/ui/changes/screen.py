"""The list of changes, with the diff of the one under the cursor."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.stale_key_guard import StaleKeyGuard
from tasuki.store.journal.overwritten import reapply_or_dismiss
from tasuki.ui.changes.reverting import revert
from tasuki.ui.desk.screen import DeskScreen, desk_of
from tasuki.ui.drawing.changes import change_badge, change_time, diff_lines
from tasuki.ui.drawing.lines import StyledLine, paragraphs, short_place, spread
from tasuki.ui.drawing.prose import without_marks
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.writing.committing import run_change
from tasuki.ui.writing.history import undo
from tasuki.workflows.changes.listing import ListedChange
from tasuki.workflows.changes.log import accept
from tasuki.workflows.changes.sessions import with_sessions


async def show_changes(desk: DeskScreen) -> None:
    await desk.tasuki.list_changes()
    if not desk.tasuki.changes.rows(desk.tasuki.workspace):
        raise Refusal("changes.none")
    await desk.tasuki.open(ChangesScreen())


class ChangesScreen(Browser[ListedChange]):
    def __init__(self) -> None:
        def on(fits: Callable[[ListedChange], object]) -> Callable[[object], object]:
            return lambda _: self.menu.current and fits(self.menu.current.value)

        def is_removal(row: ListedChange) -> bool:
            return row.change.kind == "removed" and not row.overwrote

        def is_edit(row: ListedChange) -> bool:
            return row.can_revert and not (row.overwrote or is_removal(row))

        actions: list[Action[ChangesScreen]] = [
            Action(ActionId.CHANGES_REVERT, "R r", ChangesScreen.take_back, on(is_edit)),
            Action(ActionId.CHANGES_BRING_BACK, "R r", ChangesScreen.take_back, on(is_removal)),
            Action(ActionId.REAPPLY, "R r", ChangesScreen.take_back, on(lambda row: row.overwrote)),
            Action(ActionId.DISMISS, "x", ChangesScreen.let_stand, on(lambda row: row.is_unanswered)),
            Action(ActionId.REVIEW_JUMP, "enter", ChangesScreen.jump, on(lambda row: not is_removal(row))),
            Action(ActionId.CHANGES_ALL_SEEN, "A", ChangesScreen.see_all, lambda screen: screen.unseen),
            Action(ActionId.UNDO, "u", lambda screen: undo(screen, screen.list_again)),
        ]
        super().__init__(t("changes.title"), actions)
        self.menu.when_empty = t("changes.none")
        self._stale_keys = StaleKeyGuard()
        self._shown: object = None

    @property
    def rows(self) -> list[ListedChange]:
        return self.tasuki.changes.rows(self.tasuki.workspace)

    @property
    def unseen(self) -> int:
        return sum(self.tasuki.changes.is_unseen(self.tasuki.workspace.root, row) for row in self.rows)

    def on_mount(self) -> None:
        self.run_worker(self._name_sessions())

    async def _name_sessions(self) -> None:
        app = self.tasuki
        trace = partial(map, app.sources.trace_now)
        with suppress(Refusal):
            await asyncio.to_thread(with_sessions, app.workspace, self.rows, trace)
        await app.list_changes()

    def repaint(self) -> None:
        """The app lists the changes behind every screen, so this one only has to keep up."""
        app, was = self.tasuki, self.menu.current
        if self._shown is not self.rows:
            self._shown = self.rows
            self.menu.show([self._choice(row) for row in self.rows])
            if was and self.menu.current and was.identity != self.menu.current.identity:
                self._stale_keys.arm()
        if current := self.menu.current:
            app.changes.see_rows(app.workspace.root, [current.value])
            self.menu.choices[self.menu.index] = self._choice(current.value)
        super().repaint()

    def _choice(self, row: ListedChange) -> Choice[ListedChange]:
        app, change = self.tasuki, row.change
        hint = "*" * app.changes.is_unseen(app.workspace.root, row) + change_time(row, app.snapshot.now)
        key = row.overwrote.stamp if row.overwrote else f"{change.number} {change.file} {change.id}"
        return Choice(row, without_marks(change.title), hint, change_badge(row), key)

    def summary(self, width: int) -> Iterator[StyledLine]:
        unseen, unanswered = self.unseen, sum(row.is_unanswered for row in self.rows)
        counts = [(f" {t('changes.unanswered', count=unanswered)} ", "danger bold")] if unanswered else []
        counts += [(f" {t('changes.unseen', count=unseen)}", "success")] if unseen else []
        yield spread(counts or [(f" {t('changes.all_seen')}", "muted")], [], width)

    def detail(self, value: ListedChange, width: int) -> Iterator[StyledLine]:
        change = value.change
        yield from paragraphs(change.title, width, "bold")
        if value.overwrote:
            yield from paragraphs(
                t("changes.overwrote", what=value.overwrote.summary.describe()), width, "danger"
            )
        facts = f"{change.when:%m-%d %H:%M}", change.author, short_place(change.file)
        yield from paragraphs("  ".join(filter(None, facts)), width, "muted")
        # In a long note, the edit would be out of sight.
        yield from diff_lines(
            value, width, only_changed=bool(change.before) and change.after.count("\n") > 12
        )

    def _chosen(self) -> ListedChange:
        if self._stale_keys.consume():
            raise Refusal("review.moved")
        return self.menu.chosen()

    async def list_again(self, _plan: object = None) -> None:
        await self.tasuki.list_changes()
        self.repaint()
        self._stale_keys = StaleKeyGuard()

    async def take_back(self) -> None:
        await revert(self, self._chosen(), self.list_again)

    async def let_stand(self) -> None:
        row, app = self._chosen(), self.tasuki
        if not row.is_unanswered:
            raise Refusal("changes.nothing_to_accept")
        app.refuse_single_click()
        await asyncio.to_thread(accept, app.workspace.root, [row.change])
        if row.overwrote:
            dismiss = partial(reapply_or_dismiss, app.workspace, row.overwrote, reapply=False)
            await run_change(self, dismiss, "did.skip", None, None)
        await self.list_again()

    def see_all(self) -> None:
        self.tasuki.changes.see_rows(self.tasuki.workspace.root, self.rows)
        self._shown = None

    async def jump(self) -> None:
        if not desk_of(self).reveal([self._chosen().change.id]):
            raise Refusal("changes.not_on_desk")
        await self.close()
