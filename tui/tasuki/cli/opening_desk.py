"""Opening the desk, which needs a terminal."""

import sys

from tasuki.base.errors import Refusal
from tasuki.store.workspace import Workspace


def open_desk(workspace: Workspace) -> int:
    need_terminal()
    from tasuki.ui.launch import launch

    return launch(workspace)


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise Refusal("cli.no_terminal")
