"""`tasuki snooze`."""

import click

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.cli.common import file_option, ids_argument, open_workspace, writer
from tasuki.cli.naming import refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary
from tasuki.workflows.entries.marking import plan_snooze, snooze_day


@click.command("snooze", help=t("cli.snooze"))
@ids_argument
@click.option("--until", metavar="DATE", required=True, help=t("cli.until"))
@file_option
@writer
def command(queries: tuple[str, ...], until: str, files: tuple[str, ...], **how: bool) -> None:
    try:
        day = snooze_day(until)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    workspace = open_workspace(files)

    def plan(draft: Draft) -> Summary:
        summary = plan_snooze(draft, refs_of(workspace, queries, OPEN), day)
        hint = t("setting.move_hint", id=summary.ids[0] if len(summary.ids) == 1 else "ID", day=day)
        return summary._replace(notes=(*summary.notes, hint)) if summary.notes else summary

    carry_out(workspace, plan, **how)
