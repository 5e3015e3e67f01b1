"""`tasuki rescue`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.store.naming import EntryNames
from tasuki.store.plan import Draft, Summary
from tasuki.workflows.rescue import plan_rescue


@click.command("rescue", help=t("worktrees.help_rescue"))
@click.argument("queries", metavar="[ID]...", nargs=-1)
@writer
def command(queries: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace()

    def planner(draft: Draft) -> Summary:
        names = EntryNames(workspace)
        return plan_rescue(draft, [names.find(query).ref for query in queries])

    carry_out(workspace, planner, **how)
