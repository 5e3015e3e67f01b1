"""`tasuki mcp`."""

from pathlib import Path

import click

from tasuki.base.messages import t
from tasuki.cli.common import directory_option, is_pinned
from tasuki.system.gc_tuning import collect_in_small_steps


@click.command("mcp", help=t("hook.help_mcp"))
@directory_option
def command() -> None:
    from tasuki.agents.mcp.server import serve

    collect_in_small_steps()
    serve(Path.cwd(), pinned=is_pinned())
