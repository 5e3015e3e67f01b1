"""`tasuki mcp`."""

import gc
from pathlib import Path

import click

from tasuki.base.messages import t
from tasuki.cli.common import directory_option


@click.command("mcp", help=t("hook.help_mcp"))
@directory_option
@click.pass_context
def command(context: click.Context) -> None:
    from tasuki.agents.mcp.server import serve

    gc.enable()
    serve(Path.cwd(), pinned="tasuki.root" in context.meta)
