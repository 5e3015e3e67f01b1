"""The app: routes keys to the front screen, keeps the board live, and commits plans."""

import asyncio
import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property
from itertools import count
from threading import Event, Thread
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, SuspendNotSupported

from tasuki.base import clock
from tasuki.base.errors import Refusal, crash_report
from tasuki.store.watcher import changes, signature
from tasuki.store.workspace import Workspace
from tasuki.ui.board import Board, read_board
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.desk.table import DESK_ACTIONS, SEARCH_ACTIONS
from tasuki.ui.findings import Findings, examine
from tasuki.ui.keyboard import route
from tasuki.ui.screen import ActionScreen
from tasuki.ui.sources import SourceTracker
from tasuki.ui.themes import DEFAULT_THEME, load_palette, textual_theme, theme_names
from tasuki.ui.unseen import Unseen
from tasuki.workflows.desk import read_files
from tasuki.workflows.search import search

if TYPE_CHECKING:
    from tasuki.store.plan import Plan
    from tasuki.system.launcher import Launch
    from tasuki.workflows.workspaces import Workspaces

_OTHERS_EVERY = 3  # Seconds between looks at the jobs, and at the workspaces that are not on screen.


class TasukiApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.board: Board = read_board(workspace, archives=False)
        self.findings = Findings()
        self.unseen = Unseen()
        self.unseen.compare(workspace, self.board.live.documents)
        self._last_changed: Collection[str] = ()
        self.desk = DeskScreen(DESK_ACTIONS, SEARCH_ACTIONS)
        self.crash = ""
        self._reading = asyncio.Lock()
        self._first_workspace = workspace
        self._stop = Event()
        self._watcher: Thread | None = None
        self._trackers: dict[Workspace, SourceTracker] = {}
        self._stale = asyncio.Event()
        self._unexamined = asyncio.Event()
        self.use_theme(workspace.config.theme if workspace.config.theme in theme_names() else None)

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
                lambda: self._from_thread(lambda: self.front.repaint()),
                lambda error: self._from_thread(lambda: self._handle_exception(error)),
            )
        return self._trackers[workspace]

    def use_theme(self, name: str | None) -> None:
        self.palette = load_palette(name or DEFAULT_THEME)
        theme = textual_theme(name or DEFAULT_THEME, self.palette)
        self.register_theme(theme)
        self.theme = theme.name

    # Screens

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await route(self.front, event, self._check_bindings)
        else:
            await super().on_event(event)

    async def open(self, screen: ActionScreen) -> None:
        await self.push_screen(screen)

    async def close(self, screen: ActionScreen) -> None:
        """Close a dialog and all that it opened."""
        while screen in self.screen_stack:
            await self.pop_screen()

    async def hand_over(self, command: "list[str] | Launch") -> None:
        """Give the terminal to another program until it ends."""
        from tasuki.system.launcher import run_in_terminal

        try:
            with self.suspend():
                failure = run_in_terminal(command)
        except SuspendNotSupported:
            raise Refusal("desk.cannot_suspend") from None
        await self.reload()
        if failure:
            raise failure

    # Files

    def on_mount(self) -> None:
        self._thread_context = copy_context()
        self.call_after_refresh(self._go_live)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)

    def _go_live(self) -> None:
        self._start_watching()
        self.run_worker(self._follow_files())
        self.run_worker(self._examine_files())

    def on_unmount(self) -> None:
        self._stop_watching()
        for tracker in self._trackers.values():
            tracker.stop()
        self.unseen.remember()

    async def switch_to(self, workspace: Workspace) -> None:
        if workspace is self.workspace:
            return
        async with self._reading:
            await asyncio.to_thread(self._stop_watching)
            self.workspace, self.findings = workspace, Findings()
            self.board = await asyncio.to_thread(read_board, workspace, archives=False)
            self.unseen.compare(workspace, self.board.live.documents, self._last_changed)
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

    def _from_thread(self, call: Callable[[], object]) -> None:
        def if_running() -> None:
            if self.is_running and self.screen_stack and not self._exit:
                call()

        with suppress(RuntimeError):  # The loop has closed.
            assert self._loop
            self._loop.call_soon_threadsafe(if_running, context=self._thread_context)

    def _watch(self, workspace: Workspace, stop: Event) -> None:
        from tasuki.ledger.heartbeats import silent_jobs

        last: object = None
        others: object = None
        for tick, changed in zip(count(), changes(workspace, stop)):
            if tick % _OTHERS_EVERY == 1:
                others = [
                    (other is workspace or signature(other), silent_jobs(other))
                    for other in self.workspaces.all
                ]
            # Ages and flags change with the clock alone.
            if changed or last != (clock.now().minute, others):
                last = clock.now().minute, others
                self._from_thread(self._stale.set)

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
                self.findings = findings._replace(news=tuple(news))
                self.sources.follow(board)
                self.desk.repaint()

    def _examine(self, workspace: Workspace, board: Board) -> Findings:
        for other in self.workspaces.all:
            if other is not workspace:
                self.unseen.compare(
                    other, read_files(other, other.live_files()).documents, self._last_changed
                )
            self.unseen.recall(other)
        return examine(self.workspaces, workspace, board)

    async def reload(self) -> None:
        async with self._reading:
            await self._read()

    async def _read(self, ours: Collection[str] | None = None) -> None:
        def read() -> Board:
            board = read_board(self.workspace, archives=self.desk.is_searching)
            self.unseen.compare(self.workspace, board.live.documents, ours or ())
            if self.desk.is_searching:
                search(
                    board.live.documents + board.archives.documents, ""
                )  # Folds the text here, not on a key.
            return board

        self.board = await asyncio.to_thread(read)
        self.desk.show_board(ours)
        for screen in self.screen_stack[1:]:
            if isinstance(screen, ActionScreen):
                screen.files_changed()
        self._unexamined.set()

    async def write(self, change: Callable[[], "Plan"]) -> "Plan":
        """Run a transaction, then show the files as they are, whether or not it was refused."""
        async with self._reading:
            try:
                plan = await asyncio.to_thread(change)
            except Refusal:
                await self._read()
                raise
            self._last_changed = plan.summary.ids
            await self._read(plan.summary.ids)
        return plan

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own report prints local variables, which here are the user's notes.
        self.crash = crash_report(getattr(error, "error", error))
        super()._handle_exception(error)
        self._exit_renderables.clear()
