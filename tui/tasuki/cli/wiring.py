"""The options that say when a lesson comes up, which `lessons` and `promote` share."""

import click

from tasuki.base.messages import t
from tasuki.cli.common import Function
from tasuki.lessons.wires import WIRES


def _joined(_context: click.Context, _option: click.Parameter, patterns: tuple[str, ...]) -> str | None:
    return ", ".join(patterns) if patterns else None


def wiring_options(function: Function) -> Function:
    """The command takes `trigger`, `wire` and `match`."""
    trigger = click.option("--trigger", default="", help=t("cli.trigger"))
    wire = click.option("--wire", type=click.Choice(WIRES), help=t("cli.wire"))
    match = click.option("--match", multiple=True, callback=_joined, help=t("lessons.help_match"))
    return trigger(wire(match(function)))
