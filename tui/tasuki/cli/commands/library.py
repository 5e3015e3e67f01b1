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
    for book in library.books:
        if book.problem:
            tell(book.problem)
    if write:
        carry_out(
            workspace, lambda draft: plan_table(draft, map(LibraryDocument.record, library.books)), **how
        )
    elif how["as_json"]:
        say_json(library.record())
    else:
        say(library.headline)
        if library.books:
            head = f"{'updated_at':16}  {'session':8}  referenced_by  read_again  path"
            say("\n".join([head, *map(_line, library.books)]))


def _line(book: LibraryDocument) -> str:
    updated = f"{book.updated_at:%Y-%m-%d %H:%M}" if book.updated_at else "-"
    session = book.author.transcript.session_id[:8] if book.author else "-"
    read = "yes" if book.readers else "-"
    return f"{updated:16}  {session:8}  {len(book.linked_from):13}  {read:10}  {book.path}"
