"""`tasuki mcp`."""

import gc
from pathlib import Path

import click

from tasuki.base.messages import t
from tasuki.cli.common import directory_option, is_pinned


@click.command("mcp", help=t("hook.help_mcp"))
@directory_option
def command() -> None:
    from tasuki.agents.mcp.server import serve

    gc.enable()
    serve(Path.cwd(), pinned=is_pinned())
