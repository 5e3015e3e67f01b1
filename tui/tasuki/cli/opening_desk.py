"""`tasuki` on its own. With no argument to read, the first paint need not wait for click."""

import sys
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.sessions.own_workspace import shell_project
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace


def open_desk_here(config: UserConfig) -> int:
    return open_desk(Workspace(shell_project(Path.cwd(), config), config))


def open_desk(workspace: Workspace) -> int:
    need_terminal()
    from tasuki.ui.launch import launch

    return launch(workspace)


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise Refusal("cli.no_terminal")
