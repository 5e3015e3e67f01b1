"""`tasuki promote`."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import file_option, id_argument, open_workspace, writer
from tasuki.cli.outcome import carry_out
from tasuki.cli.wiring import wiring_options
from tasuki.lessons.wires import Wiring
from tasuki.store.search import resolve
from tasuki.store.workspace import absolute
from tasuki.workflows.promote.destinations import SHAPES, Destination, destination_at
from tasuki.workflows.promote.plan import Promotion, plan_promote

_PLACES = "|".join([*SHAPES, "PATH.md"])


def _destination(_context: click.Context, _option: click.Parameter, to: str) -> Destination:
    for shape in SHAPES:
        if to == shape:
            return Destination(shape)
    if not to.lower().endswith(".md"):
        raise click.BadParameter(_PLACES)
    return destination_at(absolute(to))


@click.command("promote", help=t("cli.promote"))
@id_argument
@click.option("--to", "destination", metavar=_PLACES, required=True, callback=_destination, help=t("cli.to"))
@wiring_options
@click.option("--done/--keep-open", "close", default=None, help=t("cli.close"))
@file_option
@writer
def command(
    query: str,
    destination: Destination,
    trigger: str,
    wire: str | None,
    match: str | None,
    close: bool | None,
    files: tuple[str, ...],
    **how: bool,
) -> None:
    workspace = open_workspace(files)
    promotion = Promotion(
        resolve(workspace, query).ref, destination, Wiring(trigger, wire or "", match or ""), close=close
    )
    carry_out(workspace, lambda draft: plan_promote(draft, promotion), **how)
