"""Starting the app."""

import os
import sys
from contextlib import suppress

from tasuki.base.secrets import safe
from tasuki.store.workspace import Workspace
from tasuki.system.gc_tuning import collect_in_small_steps
from tasuki.ui.compat.imports import importing_textual


def launch(workspace: Workspace) -> int:
    if os.name == "posix":
        # Textual reads these once, at import. With the kitty keyboard protocol, IME input is garbled or lost.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
        os.environ.setdefault("ESCDELAY", "25")
    with importing_textual():
        from tasuki.ui.app import TasukiApp

        if os.name == "posix":
            from tasuki.ui.compat.terminal import FastEscapeDriver
    app = TasukiApp(workspace)
    if os.name == "posix":
        app.driver_class = FastEscapeDriver
    collect_in_small_steps()
    sys.setswitchinterval(0.0005)  # A key should not wait for a worker thread's turn to end.
    app.run()
    for message in app.exit_messages:
        with suppress(OSError):  # The terminal may have closed.
            print(f"tasuki: {safe(message)}", file=sys.stderr)
    return 1 if app.exit_messages else 0
