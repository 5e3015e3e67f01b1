"""The screen that `o` opens: finds the session, shows it at the turn, and leads back into it."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.desk_state.transcript_search import find_going_round
from tasuki.sessions.attribution.origins import Origin, TranscriptLocation
from tasuki.sessions.attribution.source_text import excerpt_text, location_label
from tasuki.sessions.transcripts.view import PAGE, TranscriptView
from tasuki.ui.drawing.lines import StyledLine, paragraphs, safe_line, spread
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.transcript.sessions import copy_resume, resume_session
from tasuki.ui.transcript.turn_list import TurnList
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog
from tasuki.ui.widgets.form import FormDialog, Question
from tasuki.ui.widgets.help import HELP_KEYS
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import TALL
from tasuki.ui.widgets.scroller import Pager


class TranscriptScreen(Dialog):
    def __init__(
        self, title: str, trace: Callable[[], Origin | None], later: TranscriptLocation | None = None
    ) -> None:
        """`trace` runs in a thread. It opens at the author's turn, or at the `later` one."""
        self._trace, self._later = trace, later
        self.origin: Origin | None = None
        self.location: TranscriptLocation | None = None
        self._view: TranscriptView | None = None
        self._search_number = 0
        self.turns, self.excerpt = TurnList(), Pager(self._excerpt_lines)
        self._about = Canvas(self._about_lines)

        def is_open(_: object) -> bool:
            return self._view is not None

        actions: list[Action[TranscriptScreen]] = [
            Action(
                ActionId.VIEWER_RESUME, "r", lambda _: resume_session(self, self._shown_location()), is_open
            ),
            Action(ActionId.VIEWER_NEXT_MATCH, "n", lambda _: self.search(), lambda _: self.turns.query_text),
            Action(
                ActionId.VIEWER_LATER,
                "l",
                TranscriptScreen.choose_session,
                lambda _: self.origin and self.origin.later,
            ),
            Action(ActionId.VIEWER_SEARCH, "/", TranscriptScreen.ask_search, is_open),
            Action(ActionId.VIEWER_COPY, "y", lambda _: copy_resume(self, self._shown_location()), is_open),
            Action(ActionId.VIEWER_UNFOLD, "enter", TranscriptScreen.unfold, is_open),
            Action(ActionId.VIEWER_PREVIOUS_MATCH, "N", lambda _: self.search(backward=True)),
            Action(ActionId.VIEWER_TO_SOURCE, "o", lambda _: self.open_location(self._shown_location())),
            Action(ActionId.DOWN, "j down", lambda _: self.move(TurnList.step, 1)),
            Action(ActionId.UP, "k up", lambda _: self.move(TurnList.step, -1)),
            Action(ActionId.PAGE_DOWN, "pagedown space ctrl+d", lambda _: self.move(TurnList.page, 1)),
            Action(ActionId.PAGE_UP, "pageup ctrl+u", lambda _: self.move(TurnList.page, -1)),
            Action(ActionId.FIRST, "home", lambda _: self.jump(to_end=False)),
            Action(ActionId.LAST, "end G", lambda _: self.jump(to_end=True)),
            Action(ActionId.BACK, "escape q", Dialog.close, always),
            *HELP_KEYS,
        ]
        super().__init__(
            t("findings.turn_title" if later else "viewer.title", title=title), actions, full=True
        )

    @property
    def footer_rows(self) -> int:
        return 2 if self.app.size.height >= TALL else 1

    def body(self) -> ComposeResult:
        yield self._about
        yield self.turns
        yield self.excerpt

    def on_mount(self) -> None:
        self.run_worker(self._find())

    def on_unmount(self) -> None:
        self._close_view()

    def _close_view(self) -> None:
        self._search_number += 1
        if self._view:
            self._view.close()

    async def _find(self) -> None:
        try:
            origin = await asyncio.to_thread(self._trace) or Origin()
            if location := self._later or origin.author:
                await self.open_location(location)
        except Refusal as refusal:
            origin = self.origin or Origin()
            self.say(str(refusal), "danger")
        self.origin = origin
        self.repaint()

    async def open_location(self, location: TranscriptLocation) -> None:
        view = await asyncio.to_thread(TranscriptView, location) if location.exists else None
        turns = await asyncio.to_thread(view.around) if view else []
        self._close_view()
        self.location, self._view, self.turns.query_text = location, view, ""
        self.turns.show(turns, location.spot)

    def _shown_location(self) -> TranscriptLocation:
        if self.location is None:
            raise Refusal("source.none")
        return self.location

    def _viewed(self) -> TranscriptView:
        if self._view is None:
            raise Refusal("source.gone" if self.location else "source.none")
        return self._view

    def repaint(self) -> None:
        self.turns.display, self.excerpt.display = self._view is not None, self._view is None
        self.excerpt.show(self._excerpt_lines, keep_place=True)
        self._about.fit_height(self.bar_width, 3)
        super().repaint()

    def _about_lines(self, width: int) -> Iterator[StyledLine]:
        origin, location = self.origin, self.location
        if origin and location:
            is_author = location == origin.author
            word = "" if self._later else t("viewer.is_later")
            if is_author and origin.confidence != "none":
                word = t(f"viewer.is_{origin.confidence}")
            roles = "success" if is_author and origin.confidence == "verified" else "warning"
            yield spread([(f" {safe_line(location_label(location))}", "")], [(f"{word} ", roles)], width)
            if is_author and (origin.confidence != "verified" or location.copied):
                yield from paragraphs(
                    t("source.copied" if location.copied else f"source.{origin.confidence}"), width, "muted"
                )

    def _excerpt_lines(self, width: int) -> Iterator[StyledLine]:
        if self.origin is None:
            percent = self.tasuki.sources.percent
            yield from paragraphs(
                t("source.indexing", percent=percent) if percent else t("viewer.looking"), width
            )
            return
        yield from paragraphs(t("source.gone" if self.location else "source.none"), width, "warning")
        if self.origin.excerpt and self.location == self.origin.author:
            yield from paragraphs(f"\n{excerpt_text(self.origin.excerpt)}", width)

    async def move(self, how: Callable[[TurnList, int], None], direction: int) -> None:
        turns, view = self.turns, self._view
        if view is None or not turns.turns:
            return self.excerpt.move(direction * 3)
        if direction < 0 and turns.index < PAGE:
            turns.extend(await asyncio.to_thread(view.earlier, turns.turns[0].spot), [])
        elif direction > 0 and turns.index >= len(turns.turns) - PAGE:
            turns.extend([], await asyncio.to_thread(view.later, turns.turns[-1].spot))
        how(turns, direction)

    async def jump(self, *, to_end: bool) -> None:
        if page := await asyncio.to_thread(self._viewed().last if to_end else self._viewed().first):
            self.turns.show(page, page[-1 if to_end else 0].spot)

    async def unfold(self) -> None:
        view, turn = self._viewed(), self.turns.current
        if turn and turn.is_cut and not self.turns.is_folded(turn):
            whole = await asyncio.to_thread(view.whole, turn)
            self.turns.turns[self.turns.index] = whole._replace(is_cut=False)
        else:
            self.turns.flip()

    async def ask_search(self) -> None:
        self._viewed()

        async def start(form: FormDialog, answers: list[str]) -> None:
            await form.finish()
            self.turns.query_text = answers[0]
            if answers[0]:
                self.search()

        question = Question(t("desk.search_hint"))
        draft = TextDraft(self.tasuki.workspace.root, "search", self._shown_location().transcript.session_id)
        await self.tasuki.open(FormDialog(t("viewer.search_title"), [question], start, draft, ActionId.FIND))

    def search(self, *, backward: bool = False) -> None:
        if not self.turns.query_text:
            raise Refusal("viewer.no_query")
        self._search_number += 1
        self.say(t("viewer.searching"))
        self.run_worker(self._search(self._viewed(), self._search_number, backward))

    async def _search(self, view: TranscriptView, number: int, backward: bool) -> None:
        def is_stale() -> bool:
            return number != self._search_number

        current = self.turns.current
        find = partial(find_going_round, view, self.turns.query_text)
        spot = await asyncio.to_thread(find, current.spot, backward, is_stale) if current else None
        turns = await asyncio.to_thread(view.around, spot) if spot and not is_stale() else []
        if not is_stale():
            self.say("" if spot else t("desk.no_match"), "warning")
            if spot:
                self.turns.show(turns, spot)
            self.repaint()

    async def choose_session(self) -> None:
        origin = self.origin or Origin()
        if not origin.later:
            raise Refusal("viewer.no_later")
        choices = [
            Choice(location, location_label(location), t("viewer.is_later")) for location in origin.later
        ]
        if origin.author:
            choices.append(Choice(origin.author, location_label(origin.author), t("viewer.is_author")))
        await self.tasuki.open(Picker(t("source.later"), choices, self.open_location))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.queue(lambda: self.move(TurnList.step, 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.queue(lambda: self.move(TurnList.step, -1))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.turns and not self.selections:
            index = self.turns.block_at(event.screen_y - self.turns.region.y)
            self.turns.index = self.turns.index if index is None else index
            self.queue(self.unfold)
