"""Every use of the private parts of Textual's `App`."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context

from textual.app import App

from tasuki.base.errors import crash_report


class PatchedApp(App[None], inherit_bindings=False):
    def __init__(self, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._disable_tooltips = self._disable_notifications = True  # Two idle widgets on every screen.
        self.crash = ""

    def on_mount(self) -> None:
        self._thread_context = copy_context()

    def shut_down(self) -> None:
        """The terminal has closed, or a signal has come."""
        self.exit()

    def from_thread(self, call: Callable[[], object]) -> None:
        def if_running() -> None:
            if self.is_running and self.screen_stack and not self._exit:
                call()

        with suppress(RuntimeError):  # The loop has closed.
            assert self._loop
            self._loop.call_soon_threadsafe(if_running, context=self._thread_context)

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(sequence)

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # The first theme. Parsing now would only be done again for the first screen.
            self.stylesheet.set_variables(self.get_css_variables())

    async def edit_with_key(self, key: str) -> None:
        """Give a key, such as backspace, to the focused text box's own bindings."""
        await self._check_bindings(key)

    def fail(self, error: Exception) -> None:
        try:
            raise error  # Textual reads the exception that is being handled, and a thread's is not.
        except Exception:
            self._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own report prints local variables, which here are the user's notes.
        self.crash = crash_report(getattr(error, "error", error))
        super()._handle_exception(error)
        self._exit_renderables.clear()
