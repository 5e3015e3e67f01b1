"""The half of the app that keeps the board equal to the files, and runs transactions."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from functools import cached_property
from itertools import count
from threading import Event, Thread
from typing import TYPE_CHECKING

from textual.app import App

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.store.reading import read_files
from tasuki.store.watcher import changes
from tasuki.store.workspace import Workspace
from tasuki.ui.board import Board, read_board
from tasuki.ui.collector import sweep
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.desk.table import DESK_ACTIONS, SEARCH_ACTIONS
from tasuki.ui.findings import Findings, examine, pulse
from tasuki.ui.key_queue import KeyQueue
from tasuki.ui.screen import ActionScreen
from tasuki.ui.sources import SourceTracker
from tasuki.ui.unseen import Unseen

if TYPE_CHECKING:
    from tasuki.store.plan import Plan
    from tasuki.workflows.workspaces import Workspaces

_AWAY_AFTER = 20
_OTHERS_EVERY = 2  # Seconds between looks at the jobs, and at the workspaces that are not on screen.


class LiveApp(App[None], inherit_bindings=False):
    def __init__(self, workspace: Workspace, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.workspace = workspace
        self.board: Board = read_board(workspace, archives=False)
        self.findings = Findings()
        self.unseen = Unseen()
        self.unseen.compare(workspace, self.board.live.documents)
        self.last_changed: Collection[str] = ()
        """The ids of the person's own latest change."""
        self.keys = KeyQueue(self._show_progress, self._handle_exception)
        self.last_clicked: object = None
        self.is_single_click = False
        """Whether the action that is running came from one click."""
        self.desk = DeskScreen(DESK_ACTIONS, SEARCH_ACTIONS)
        self._reading = asyncio.Lock()
        self._calm = Event()
        self._calm.set()
        self._first_workspace = workspace
        self._stop = Event()
        self._watcher: Thread | None = None
        self._trackers: dict[Workspace, SourceTracker] = {}
        self._stale = asyncio.Event()
        self._unexamined = asyncio.Event()

    def get_default_screen(self) -> DeskScreen:
        return self.desk

    @property
    def front(self) -> ActionScreen:
        return self.screen if self.screen_stack and isinstance(self.screen, ActionScreen) else self.desk

    @cached_property
    def workspaces(self) -> "Workspaces":
        from tasuki.workflows.workspaces import Workspaces

        return Workspaces(self._first_workspace)

    @property
    def sources(self) -> SourceTracker:
        return self.sources_of(self.workspace)

    def sources_of(self, workspace: Workspace) -> SourceTracker:
        if workspace not in self._trackers:
            self._trackers[workspace] = SourceTracker(
                workspace,
                self._calm,
                lambda: self.from_thread(lambda: self.front.repaint()),
                lambda error: self.from_thread(lambda: self._handle_exception(error)),
            )
        return self._trackers[workspace]

    def _show_progress(self) -> None:
        if self.is_running and self.screen_stack:
            self.front.repaint()

    def findings_changed(self, before: Findings) -> None:
        raise NotImplementedError

    def every_few_seconds(self) -> None:
        """Called from the watcher's thread."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self._thread_context = copy_context()
        self.call_after_refresh(self._go_live)

    def _go_live(self) -> None:
        self._start_watching()
        self.run_worker(self._follow_files())
        self.run_worker(self._examine_files())

    def on_unmount(self) -> None:
        self.keys.stop()
        self._stop_watching()
        for tracker in self._trackers.values():
            tracker.stop()
        self.unseen.remember()

    async def switch_to(self, workspace: Workspace) -> None:
        if workspace is self.workspace:
            return
        async with self._at_the_files():
            await asyncio.to_thread(self._stop_watching)
            board = await self._board_of(workspace, self.last_changed)
            self.workspace, self.board, self.findings = workspace, board, Findings(news=self.findings.news)
            self.desk.start_over()
            self._start_watching()

    def _start_watching(self) -> None:
        self._stop = Event()
        self._watcher = Thread(target=self._watch, args=(self.workspace, self._stop), daemon=True)
        self._watcher.start()

    def _stop_watching(self) -> None:
        self._stop.set()
        if self._watcher:
            self._watcher.join(1)

    def from_thread(self, call: Callable[[], object]) -> None:
        def if_running() -> None:
            if self.is_running and self.screen_stack and not self._exit:
                call()

        with suppress(RuntimeError):  # The loop has closed.
            assert self._loop
            self._loop.call_soon_threadsafe(if_running, context=self._thread_context)

    def _watch(self, workspace: Workspace, stop: Event) -> None:
        last: object = None
        others: object = None
        for tick, changed in zip(count(), changes(workspace, stop)):
            if tick % _OTHERS_EVERY == 0:
                others = [pulse(other, with_files=other is not workspace) for other in self.workspaces.all]
                self.every_few_seconds()
                if time.monotonic() > self.keys.last_pressed + _AWAY_AFTER:
                    sweep()
            now = clock.now()
            if changed or last != (now.date(), others):  # Flags change with the day alone.
                last = now.date(), others
                self.from_thread(self._stale.set)
            elif now.minute != self.board.now.minute:
                self.from_thread(self._advance_ages)

    def _advance_ages(self) -> None:
        self.board = self.board._replace(now=clock.now())
        self.desk.repaint()

    async def _follow_files(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            await self.reload()

    async def _examine_files(self) -> None:
        while await self._unexamined.wait():
            await asyncio.sleep(0.03)
            self._unexamined.clear()
            workspace, board = self.workspace, self.board
            findings = await asyncio.to_thread(self._examine, workspace, board)
            if workspace is self.workspace:
                news = dict.fromkeys(self.findings.news + findings.news)
                before, self.findings = self.findings, findings._replace(news=tuple(news))
                self.findings_changed(before)
                self.sources.follow(board)
                self.desk.repaint()

    def _examine(self, workspace: Workspace, board: Board) -> Findings:
        for other in self.workspaces.all:
            if other is not workspace:
                self.unseen.compare(other, read_files(other, other.live_files()).documents, self.last_changed)
            self.unseen.recall(other)
        return examine(self.workspaces, workspace, board)

    @asynccontextmanager
    async def _at_the_files(self) -> AsyncIterator[None]:
        """One read or write at a time, and with the interpreter to itself as far as may be."""
        async with self._reading:
            self._calm.clear()
            try:
                yield
            finally:
                self._calm.set()

    async def reload(self) -> None:
        async with self._at_the_files():
            await self._read()

    async def _board_of(self, workspace: Workspace, ours: Collection[str]) -> Board:
        """Read, and made ready to list, away from the screen's thread."""

        def read() -> Board:
            board = read_board(workspace, archives=self.desk.is_searching)
            self.unseen.compare(workspace, board.live.documents, ours)
            for document in board.live.documents + board.archives.documents:
                document.work_ahead()
            return board

        board = await asyncio.to_thread(read)
        await self.desk.list_ahead(board)
        return board

    async def _read(self, ours: Collection[str] | None = None) -> None:
        self.board = await self._board_of(self.workspace, ours or ())
        self.desk.show_board(ours)
        for screen in self.screen_stack[1:]:
            if isinstance(screen, ActionScreen):
                screen.files_changed()
        self._unexamined.set()

    def refuse_single_click(self) -> None:
        """One click never writes: it may only have been meant to focus the terminal."""
        if self.is_single_click:
            raise Refusal("desk.double_click")

    async def write(self, change: Callable[[], "Plan"]) -> "Plan":
        """Run a transaction, then show the files as they are, whether or not it was refused."""
        self.refuse_single_click()
        async with self._at_the_files():
            try:
                plan = await asyncio.to_thread(change)
            except Refusal:
                await self._read()
                raise
            self.last_changed = set(plan.summary.ids)
            await self._read(self.last_changed)
        return plan
