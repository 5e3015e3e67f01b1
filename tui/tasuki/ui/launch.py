"""Starting the app."""

import gc
import os
import sys

from tasuki.store.workspace import Workspace


def launch(workspace: Workspace) -> int:
    if os.name == "posix":
        # Textual reads this once, at import. With the kitty keyboard protocol, IME input is garbled or lost.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from tasuki.ui.app import TasukiApp

    app = TasukiApp(workspace)
    # What is loaded by now stays for good, so the collector need never look at it.
    gc.freeze()
    gc.set_threshold(100_000)  # Reading a large file makes that many objects, and no cycles.
    gc.enable()
    sys.setswitchinterval(0.0005)  # A key should not wait for a worker thread's turn to end.
    app.run()
    if app.crash:
        print(f"tasuki: {app.crash}", file=sys.stderr)
    return 1 if app.crash else 0
