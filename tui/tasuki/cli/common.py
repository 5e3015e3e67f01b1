"""What commands share: their options, the workspace, and the way a plan is carried out."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from tasuki.base.errors import file_refusal
from tasuki.base.messages import t
from tasuki.base.short_command import short_command
from tasuki.cli.opening import tell_news, workspace_at
from tasuki.sessions.own_workspace import shell_project
from tasuki.store.project_root import find_root
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import existing_spelling

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = "tasuki.root"


def _enter(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        try:
            os.chdir(folder if folder.isascii() else existing_spelling(Path(folder)))
        except OSError as error:
            raise file_refusal(folder, error) from None
        context.meta[_ROOT] = Path.cwd()


directory_option = click.option(
    "-C",
    "folder",
    metavar="DIR",
    callback=_enter,
    expose_value=False,
    is_eager=True,
    help=t("cli.dir"),
    shell_complete=click.Path(file_okay=False).shell_complete,
)
_complete_file = click.Path().shell_complete
file_option = click.option(
    "--file", "files", metavar="FILE", multiple=True, help=t("cli.file"), shell_complete=_complete_file
)
id_argument = click.argument("query", metavar="ID")
ids_argument = click.argument("queries", metavar="ID...", nargs=-1, required=True)
files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, shell_complete=_complete_file)
all_option = partial(click.option, "--all", "everything", is_flag=True)


def reader(function: Function) -> Function:
    return directory_option(click.option("--json", "as_json", is_flag=True, help=t("cli.json"))(function))


def writer(function: Function) -> Function:
    """The command takes `**how`, and hands it to `carry_out`."""
    return reader(click.option("--dry-run", is_flag=True, help=t("cli.dry_run"))(function))


def open_workspace(
    files: Iterable[str] = (),
    *,
    announce: bool = True,
    tell_lost: bool = True,
    here: bool = False,
    runs_long: bool = False,
) -> Workspace:
    """An agent's command works on its session's workspace, unless it sets one up `here`."""
    context = click.get_current_context()
    if not runs_long:
        context.with_resource(short_command())
    root = context.meta.get(_ROOT) or (
        find_root(Path.cwd()) if here else shell_project(Path.cwd(), context.obj)
    )
    workspace = workspace_at(root, context.obj, files)
    if announce:
        tell_news(workspace, with_lost=tell_lost, will_write=context.params.get("dry_run") is False)
    return workspace


def is_pinned() -> bool:
    """Whether `-C` has named the root."""
    return _ROOT in click.get_current_context().meta
