"""The app as its screens see it: keys, dialogs, looks and the terminal around it."""

import asyncio
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import SuspendNotSupported
from textual.screen import Screen

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state import alerts, theme_files
from tasuki.desk_state.findings import Findings
from tasuki.desk_state.running import RunningSessions
from tasuki.desk_state.theme_files import COLOURLESS, DEFAULT_THEME, Palette, first_palette
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_of
from tasuki.system.gc_tuning import collect_fully
from tasuki.ui.compat import widths
from tasuki.ui.drawing.lines import fitting, safe_line
from tasuki.ui.drawing.styles import textual_theme
from tasuki.ui.live_app import LiveApp

if TYPE_CHECKING:
    from rich.console import RenderableType

    from tasuki.system.launcher import Launch

_AWAY_SECONDS = 20
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class BaseApp(LiveApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._unwritten: list[str] = []
        self.theme_name = workspace.config.theme or DEFAULT_THEME
        self.theme_faults: list[str] = []
        self.key_faults: list[str] = []
        self.running = RunningSessions()
        self._theme_versions: object = None
        self.use_palette(first_palette(self.theme_name))

    def on_mount(self) -> None:
        self.write_to_terminal(_SAVE_TITLE + widths.PROBE)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self.shut_down)

    def shut_down(self) -> None:
        """Exit, once a write that has begun is finished."""

        async def leave() -> None:
            self.exit()

        self.keys.close(leave)

    def exit(
        self, result: None = None, return_code: int = 0, message: "RenderableType | None" = None
    ) -> None:
        self.keys.close()  # What is typed from here on is meant for the shell.
        self.write_to_terminal(_RESTORE_TITLE)
        super().exit(result, return_code, message)

    # Looks

    def use_palette(self, palette: Palette) -> None:
        self.palette = COLOURLESS if os.environ.get("NO_COLOR") else palette
        theme = textual_theme(self.palette)
        self.register_theme(theme)
        self.theme = theme.name

    def every_few_seconds(self) -> None:
        if time.monotonic() > self.keys.last_pressed + _AWAY_SECONDS:
            collect_fully()
        versions = [(path, version_of(path)) for path in theme_files.own_themes()]
        if versions != self._theme_versions:
            self._theme_versions = versions
            self.from_thread(partial(self._themes_changed, *theme_files.usable_themes()))
        if self.running.refresh(self.workspace):
            self.from_thread(self.desk.repaint)

    def _themes_changed(self, palettes: dict[str, Palette], faults: list[str]) -> None:
        unknown = (
            [] if self.theme_name in theme_files.theme_files() else [t("desk.no_theme", name=self.theme_name)]
        )
        self.theme_faults = faults + unknown
        if palettes.get(self.theme_name, self.palette) != self.palette:
            self.use_palette(palettes[self.theme_name])
        self._repaint_all()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        if event.x == 2:
            widths.count_ambiguous_as_wide()
            fitting.cache_clear()
            for widget in self.screen.query("*"):
                widget.refresh()
            self._repaint_all()

    def _repaint_all(self) -> None:
        for screen in self.screens:
            screen.repaint()

    def findings_changed(self, before: Findings) -> None:
        title = safe_line(alerts.window_title(self.workspace.project.name, self.findings.badges))
        if title != self.title:
            self.title = title
            self.write_to_terminal(f"\x1b]2;{title}\x07")
        if news := alerts.news(before.alerts, self.findings.alerts or {}, self.last_changed):
            self.front.say(safe_line(news), "warning bold", lasting=True)
            self.bell()

    def note_unwritten(self, message: str) -> None:
        """A write was refused while later keys waited, which will wipe the status line. It stays a notice."""
        self._unwritten.append(message)
        self.findings = self.findings._replace(news=(*self.findings.news, message))

    @property
    def exit_messages(self) -> list[str]:
        """What went wrong and would vanish with the screen."""
        unread = [message for message in self._unwritten if message in self.findings.news]
        return [self.crash] if self.crash else [*dict.fromkeys(unread)]

    # Screens

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keys.add(lambda: self.front.handle_input(event))
        else:
            await super().on_event(event)

    async def open(self, screen: Screen[None]) -> None:
        await self.push_screen(screen)

    async def close(self, screen: Screen[None]) -> None:
        """Close a dialog and all that it opened."""
        while screen in self.screen_stack:
            await self.pop_screen()

    async def edit_file(self, path: Path, line: int) -> None:
        from tasuki.system.editor import editor_command

        await self.hand_over(editor_command(path, line))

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
