"""`tasuki reapply`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import report
from tasuki.store.overwritten import answer, oldest_overwritten, plan_reapply
from tasuki.store.plan import Plan


@click.command("reapply", help=t("cli.reapply"))
@click.option("--dismiss", is_flag=True, help=t("cli.dismiss"))
@file_option
@writer
def command(dismiss: bool, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files, announce=False)
    lost = oldest_overwritten(workspace)
    if how["dry_run"]:
        plan = Plan(lost.summary, []) if dismiss else plan_reapply(workspace, lost)
    else:
        plan = answer(workspace, lost, reapply=not dismiss)
    report(workspace, plan, "did.skip" if dismiss else "did.redo", **how)
