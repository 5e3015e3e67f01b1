"""Importing Textual without the parts that the desk never uses. Its import is half of the first paint."""

from importlib import import_module

from tasuki.base.patterns import saving_patterns
from tasuki.base.stand_ins import LateModule, standing_in

_PALETTE_NAMES = (
    "CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider",
)  # fmt: skip


def import_textual() -> None:
    # The desk opens no connection, and has its own palette. Textual's would bring in a dozen widgets.
    palette = LateModule("textual.command", **dict.fromkeys(_PALETTE_NAMES, object))
    with saving_patterns(), standing_in(palette, missing=("ssl",)):
        import_module("textual.app")
