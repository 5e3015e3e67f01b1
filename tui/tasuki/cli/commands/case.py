"""`tasuki case`."""

from collections.abc import Callable
from typing import Literal

import click

from tasuki.base.messages import t
from tasuki.cli.common import (
    all_option,
    file_option,
    files_argument,
    id_argument,
    open_workspace,
    reader,
    writer,
)
from tasuki.cli.listing import print_entries
from tasuki.cli.outcome import carry_out
from tasuki.ledger import plans
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.plan import Summary
from tasuki.store.reading import read_ledgers
from tasuki.workflows.entries.cases import find_case, plan_finish
from tasuki.workflows.entries.json_rows import case_record

next_option = click.option("--next", "next_step", metavar="TEXT", required=True, help=t("ledger.help_step"))


@click.group("case", help=t("cli.case"))
def command() -> None:
    pass


@command.command("list", help=t("cli.case_list"))
@all_option(help=t("cli.case_list_all"))
@files_argument
@reader
def list_cases(everything: bool, files: tuple[str, ...], as_json: bool) -> int:
    workspace = open_workspace(files)
    paths = workspace.named or workspace.ledger_files()
    if everything and not files:
        archives = workspace.layout.archives_of(paths, cases=True)
        paths += [path for path in archives if workspace.role_of(path) != "memory"]
    loaded = read_ledgers(workspace, paths)
    cases = [
        entry for entry in loaded.entries if entry.status == OPEN or (everything and entry.status == DONE)
    ]
    return print_entries(workspace, loaded, cases, case_record, as_json)


@command.command("start", help=t("ledger.help_start"))
@click.argument("name")
@next_option
@file_option
@writer
def start(name: str, next_step: str, files: tuple[str, ...], **how: bool) -> None:
    workspace = open_workspace(files)
    carry_out(workspace, lambda draft: plans.plan_start(draft, name, next_step, *workspace.named[:1]), **how)


@command.command("next", help=t("ledger.help_next"))
@id_argument
@click.argument("text")
@file_option
@writer
def set_next(query: str, text: str, files: tuple[str, ...], **how: bool) -> None:
    _change(files, query, how, plans.plan_next, text)


@command.command("gate", help=t("ledger.help_gate"))
@id_argument
@click.argument("gate", type=click.Choice(plans.GATES))
@click.argument("text")
@file_option
@writer
def wait(query: str, gate: str, text: str, files: tuple[str, ...], **how: bool) -> None:
    _change(files, query, how, plans.plan_gate, gate, text)


def _gate_command(name: Literal["pass", "reject"], planner: Callable[..., Summary]) -> None:
    @command.command(name, help=t(f"ledger.help_{name}"))
    @id_argument
    @next_option
    @file_option
    @writer
    def leave_gate(query: str, next_step: str, files: tuple[str, ...], **how: bool) -> None:
        _change(files, query, how, planner, next_step)


_gate_command("pass", plans.plan_pass)
_gate_command("reject", plans.plan_reject)


@command.command("done", help=t("ledger.help_done"))
@id_argument
@file_option
@writer
def finish(query: str, files: tuple[str, ...], **how: bool) -> None:
    _change(files, query, how, plan_finish)


def _change(
    files: tuple[str, ...], query: str, how: dict[str, bool], planner: Callable[..., Summary], *texts: str
) -> None:
    workspace = open_workspace(files)
    carry_out(workspace, lambda draft: planner(draft, find_case(workspace, query).ref, *texts), **how)
