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
from tasuki.cli.output import tell
from tasuki.sessions.own_workspace import shell_project
from tasuki.store.journal.news import journal_news
from tasuki.store.project_root import find_root
from tasuki.store.workspace import Workspace, absolute
from tasuki.workflows.changes.baseline import catch_up

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = "tasuki.root"
_opened: list[Workspace] = []  # Held until the process ends, since freeing its entries takes time.


def _enter(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        try:
            os.chdir(folder)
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
    workspace = Workspace(root, context.obj, map(absolute, files))
    _opened[:] = [workspace]
    for path in workspace.named:
        try:
            path.stat()
        except OSError as error:
            raise file_refusal(workspace.name_of(path), error) from None
    will_write = context.params.get("dry_run") is False
    for told in journal_news(workspace, with_lost=tell_lost, keep=not will_write) if announce else ():
        tell(told)
    if announce and (news := catch_up(workspace)) and tell_lost:
        from tasuki.workflows.changes.own_additions import removed_additions

        for removal, *_ in removed_additions(workspace, news):
            tell(t("changes.told", title=removal.title, id=removal.id))
    return workspace


def is_pinned() -> bool:
    """Whether `-C` has named the root."""
    return _ROOT in click.get_current_context().meta
