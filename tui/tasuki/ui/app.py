"""The app: routes keys to the front screen, keeps the board live, and commits plans."""

import asyncio
import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING
from unicodedata import normalize

from textual import events
from textual.app import App

from tasuki.base import clock
from tasuki.base.errors import Refusal, crash_report
from tasuki.base.messages import t
from tasuki.store.watcher import changes
from tasuki.store.workspace import Workspace
from tasuki.ui.board import Board, Findings, Unseen, examine, read_board
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.desk.table import DESK_ACTIONS, SEARCH_ACTIONS
from tasuki.ui.screen import ActionScreen
from tasuki.ui.text_boxes import TextBox
from tasuki.ui.themes import DEFAULT_THEME, load_palette, textual_theme, theme_names

if TYPE_CHECKING:
    from tasuki.store.plan import Plan


class TasukiApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.board: Board = read_board(workspace, archives=False)
        self.findings = Findings()
        self.unseen = Unseen(self.board)
        self.desk = DeskScreen(DESK_ACTIONS, SEARCH_ACTIONS)
        self.crash = ""
        self._reading = asyncio.Lock()
        self._stop = Event()
        self._watcher = Thread(target=self._watch, daemon=True)
        self._stale = asyncio.Event()
        self._unexamined = asyncio.Event()
        self.use_theme(workspace.config.theme if workspace.config.theme in theme_names() else None)

    def get_default_screen(self) -> DeskScreen:
        return self.desk

    @property
    def front(self) -> ActionScreen:
        return self.screen if self.screen_stack and isinstance(self.screen, ActionScreen) else self.desk

    def use_theme(self, name: str | None) -> None:
        self.palette = load_palette(name or DEFAULT_THEME)
        theme = textual_theme(name or DEFAULT_THEME, self.palette)
        self.register_theme(theme)
        self.theme = theme.name

    # Keys

    async def on_event(self, event: events.Event) -> None:
        """Keys are handled here, one after another, so that typing ahead of a dialog lands in the dialog."""
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self._on_input(event)
        else:
            await super().on_event(event)

    async def _on_input(self, event: events.Key | events.Paste) -> None:
        screen = self.front
        box = screen.focused if isinstance(screen.focused, TextBox) else None
        text = event.text if isinstance(event, events.Paste) else _typed(event)
        if box and text:
            box.type_text(text)
        elif isinstance(event, events.Paste):
            return None
        elif action := screen.action_for(normalize("NFKC", text).strip() or ("space" if text else event.key)):
            return await screen.perform(action)
        elif event.key in ("ctrl+c", "ctrl+q"):
            return self.exit()
        elif not box:
            return None if text.isascii() else screen.say(t("desk.ime_is_on"), "warning")
        elif event.key == "enter":
            box.type_text("\n")
        else:
            await self._check_bindings(event.key)
        screen.typed()

    async def open(self, screen: ActionScreen) -> None:
        await self.push_screen(screen)

    async def close(self, screen: ActionScreen) -> None:
        """Close a dialog and all that it opened."""
        while screen in self.screen_stack:
            await self.pop_screen()

    # Files

    def on_mount(self) -> None:
        self.call_after_refresh(self._go_live)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)

    def _go_live(self) -> None:
        self._watcher.start()
        self.run_worker(self._follow_files())
        self.run_worker(self._examine_files())

    def on_unmount(self) -> None:
        self._stop.set()
        if self._watcher.is_alive():
            self._watcher.join(1)

    def _watch(self) -> None:
        assert self._loop
        minute = None
        for changed in changes(self.workspace, self._stop):
            # Ages and flags change with the clock alone.
            if changed or minute != clock.now().minute:
                minute = clock.now().minute
                with suppress(RuntimeError):  # The loop has closed.
                    self._loop.call_soon_threadsafe(self._stale.set)

    async def _follow_files(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            await self.reload()

    async def _examine_files(self) -> None:
        """Counts and problems take a pass over every entry, so they follow the rows."""
        while await self._unexamined.wait():
            await asyncio.sleep(0.03)
            self._unexamined.clear()
            self.findings = await asyncio.to_thread(examine, self.workspace, self.board, self.findings)
            self.desk.repaint()

    async def reload(self) -> None:
        async with self._reading:
            await self._read()

    async def _read(self, ours: Collection[str] | None = None) -> None:
        def read() -> Board:
            board = read_board(self.workspace, archives=self.desk.is_searching)
            self.unseen.compare(board, ours or ())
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
            await self._read(plan.summary.ids)
        return plan

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own report prints local variables, which here are the user's notes.
        self.crash = crash_report(getattr(error, "error", error))
        super()._handle_exception(error)
        self._exit_renderables.clear()


def _typed(event: events.Key) -> str:
    """The character that a key types. Unlike `is_printable`, this knows the full-width space."""
    character = event.character or ""
    is_chord = event.key.startswith(("alt+", "ctrl+"))
    return "" if is_chord or character < " " or "\x7f" <= character <= "\x9f" else character
