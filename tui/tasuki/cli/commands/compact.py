"""`tasuki compact`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import files_argument, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.ledger.heartbeats import beat
from tasuki.workflows.entries.compact import plan_compact_all


@click.command("compact", help=t("cli.compact"))
@click.option("--auto", is_flag=True, help=t("cli.auto"))
@files_argument
@writer
def command(auto: bool, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    above = workspace.settings.compact_above if auto else None
    carry_out(workspace, lambda draft: plan_compact_all(draft, above=above), **how)
    if auto and not how["dry_run"]:
        beat(workspace, "compact")
