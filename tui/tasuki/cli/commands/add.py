"""`tasuki add`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.memory.add import NewEntry, plan_add


@click.command("add", help=t("cli.add"))
@click.argument("title")
@click.option("--kind", default="", help=t("cli.kind"))
@click.option("--background", default="", help=t("cli.background"))
@click.option("--next", "next_action", default="", help=t("cli.next"))
@click.option("--promote-to", default="", help=t("cli.promote_to"))
@file_option
@writer
def command(
    title: str,
    kind: str,
    background: str,
    next_action: str,
    promote_to: str,
    files: tuple[str, ...],
    **how: bool,
) -> None:
    new = NewEntry(title, kind, background, next_action, promote_to)
    carry_out(open_workspace(files), lambda draft: plan_add(draft, new), **how)
