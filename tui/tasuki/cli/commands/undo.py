"""`tasuki undo`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import report
from tasuki.cli.output import tell
from tasuki.cli.reversal import any_option, run_reversal
from tasuki.store.transactions import CannotReverse, plan_skip, skip


@click.command("undo", help=t("cli.undo"))
@any_option
@click.option("--skip", "skipping", is_flag=True, help=t("cli.skip"))
@file_option
@writer
def command(anyone: bool, skipping: bool, files: tuple[str, ...], **how: bool) -> int:
    if skipping:
        workspace = open_workspace(files)
        plan = (plan_skip if how["dry_run"] else skip)(workspace, anyone=anyone)
        report(workspace, plan, "did.skip", **how)
        return 0
    try:
        run_reversal("undo", files, how, anyone=anyone)
    except CannotReverse as refusal:
        tell(f"{refusal} {t('cli.skip_hint', options=' --any' if anyone else '')}")
        return 1
    return 0
