"""`tasuki library`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.cli.output import say, say_json, tell
from tasuki.library.page import plan_table
from tasuki.library.survey import LibraryDocument, survey


@click.command("library", help=t("library.help"))
@click.option("--write", is_flag=True, help=t("library.help_write"))
@writer
def command(write: bool, **how: bool) -> None:
    workspace = open_workspace()
    library = survey(workspace)
    for document in library.documents:
        if document.problem:
            tell(document.problem)
    if write:
        carry_out(
            workspace, lambda draft: plan_table(draft, map(LibraryDocument.record, library.documents)), **how
        )
    elif how["as_json"]:
        say_json(library.record())
    else:
        say(library.headline)
        if library.documents:
            head = f"{'updated_at':16}  {'session':8}  referenced_by  read_again  path"
            say("\n".join([head, *map(_line, library.documents)]))


def _line(document: LibraryDocument) -> str:
    updated = f"{document.updated_at:%Y-%m-%d %H:%M}" if document.updated_at else "-"
    session = document.author.transcript.session_id[:8] if document.author else "-"
    read = "yes" if document.readers else "-"
    return f"{updated:16}  {session:8}  {len(document.linked_from):13}  {read:10}  {document.path}"
