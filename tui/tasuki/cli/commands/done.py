"""`tasuki done`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, ids_argument, open_workspace, writer
from tasuki.cli.marking_done import mark_done
from tasuki.markdown.done_notes import CLOSE_REASONS, CloseReason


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
    mark_done(open_workspace(files), queries, reason, by, note, **how)
