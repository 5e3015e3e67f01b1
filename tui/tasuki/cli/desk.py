"""`tasuki [FILE...]`."""

import click

from tasuki.cli.common import files_argument


@click.command()
@files_argument
def command(files: tuple[str, ...]) -> None:
    raise click.UsageError("Missing command.")
