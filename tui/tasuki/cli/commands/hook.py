"""`tasuki hook`, for the help. A client's call is dispatched before click is imported."""

import click

from tasuki.agents import hook
from tasuki.base.messages import t
from tasuki.clients import CLIENTS


@click.command("hook", help=t("hook.help"), context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar=f"[{'|'.join(CLIENTS)}]", nargs=-1)
def command(arguments: tuple[str, ...]) -> int:
    return hook.run(list(arguments))
