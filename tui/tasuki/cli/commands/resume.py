"""`tasuki resume`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, id_argument, open_workspace, reader
from tasuki.cli.output import say, say_json
from tasuki.workflows.entries.cases import find_case
from tasuki.workflows.resume import resume


@click.command("resume", help=t("resume.help"))
@id_argument
@file_option
@reader
def command(query: str, files: tuple[str, ...], as_json: bool) -> None:
    workspace = open_workspace(files)
    result = resume(workspace, find_case(workspace, query))
    if as_json:
        say_json(result.record())
    else:
        say(result.prompt)
