"""`tasuki reapply`."""

from functools import partial

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.outcome import carry_out, report
from tasuki.store.journal.overwritten import find_overwritten, plan_answer, reapply_or_dismiss
from tasuki.store.plan import Plan
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.own_additions import dismiss_addition, removed_additions
from tasuki.workflows.changes.revert import plan_revert


@click.command("reapply", help=t("cli.reapply"))
@click.option("--dismiss", is_flag=True, help=t("cli.dismiss"))
@file_option
@writer
def command(dismiss: bool, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files, announce=False)
    wording = MessageKey("did.skip" if dismiss else "did.redo")
    for addition in removed_additions(workspace, standing_changes(workspace)):
        if not dismiss:
            return carry_out(workspace, partial(plan_revert, change=addition.removal), **how)
        if not how["dry_run"]:
            dismiss_addition(workspace, addition)
        return report(workspace, Plan(addition.summary, []), wording, **how)
    for lost in find_overwritten(workspace):
        plan = (plan_answer if how["dry_run"] else reapply_or_dismiss)(workspace, lost, reapply=not dismiss)
        return report(workspace, plan, wording, **how)
    raise Refusal("store.nothing_overwritten")
