"""`tasuki reapply`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import report
from tasuki.store.journal.overwritten import oldest_overwritten, plan_answer, reapply_or_dismiss


@click.command("reapply", help=t("cli.reapply"))
@click.option("--dismiss", is_flag=True, help=t("cli.dismiss"))
@file_option
@writer
def command(dismiss: bool, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files, announce=False)
    lost = oldest_overwritten(workspace)
    plan = (plan_answer if how["dry_run"] else reapply_or_dismiss)(workspace, lost, reapply=not dismiss)
    report(workspace, plan, "did.skip" if dismiss else "did.redo", **how)
