"""Importing Textual without the parts that the desk never uses. Its import is half of the first paint."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

from tasuki.base.patterns import saving_patterns

_PALETTE_NAMES = (
    "CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider",
)  # fmt: skip


def import_textual() -> None:
    # The desk opens no connection, and has its own palette. Textual's would bring in a dozen widgets.
    palette = SimpleNamespace(**dict.fromkeys(_PALETTE_NAMES, object))
    with saving_patterns(), _standing_in("ssl", None), _standing_in("textual.command", palette):
        import_module("textual.app")


@contextmanager
def _standing_in(name: str, stand_in: object) -> Iterator[None]:
    """With None, the module seems not to be installed. Whoever imports it later gets the real one."""
    sys.modules.setdefault(name, stand_in)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[name] is stand_in:
            del sys.modules[name]
