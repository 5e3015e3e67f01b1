"""The everyday commands, where they have no option to parse. Importing click is a tenth of their time."""

from collections.abc import Sequence
from pathlib import Path

from tasuki.base.short_command import short_command
from tasuki.sessions.own_workspace import shell_project
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace


def run_plain(arguments: Sequence[str], config: UserConfig) -> int:
    """For `tasuki`, `tasuki list` and `tasuki done ID...`."""
    if not arguments:
        from tasuki.cli.opening_desk import open_desk

        return open_desk(Workspace(shell_project(Path.cwd(), config), config))
    from tasuki.cli.opening import tell_news, workspace_at

    with short_command():
        workspace = workspace_at(shell_project(Path.cwd(), config), config)
        tell_news(workspace, will_write=arguments[0] == "done")
        if arguments[0] == "list":
            from tasuki.cli.kept_rows import print_list

            return print_list(workspace)
        from tasuki.cli.marking_done import mark_done

        mark_done(workspace, arguments[1:])
        return 0
