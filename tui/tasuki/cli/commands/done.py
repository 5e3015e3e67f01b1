"""`tasuki done`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, open_workspace, writer
from tasuki.cli.naming import ids_argument, refs_of
from tasuki.cli.outcome import carry_out
from tasuki.markdown.done_notes import CLOSE_REASONS, CloseReason
from tasuki.markdown.status import OPEN
from tasuki.store.plan import Draft, Summary
from tasuki.workflows.entries.endings import Ending, survivor_named
from tasuki.workflows.entries.marking import plan_done


@click.command("done", help=t("cli.done"))
@ids_argument
@click.option("--as", "reason", type=click.Choice(CLOSE_REASONS), help=t("closing.help_as"))
@click.option("--by", metavar="ID", help=t("closing.help_by"))
@click.option("--note", default="", help=t("cli.note"))
@file_option
@writer
def command(
    queries: tuple[str, ...],
    reason: CloseReason | None,
    by: str | None,
    note: str,
    files: tuple[str, ...],
    **how: bool,
) -> None:
    workspace = open_workspace(files)

    def plan(draft: Draft) -> Summary:
        ending = Ending(note, reason, survivor_named(workspace, by))
        return plan_done(draft, refs_of(workspace, queries, OPEN), ending)

    carry_out(workspace, plan, **how)
