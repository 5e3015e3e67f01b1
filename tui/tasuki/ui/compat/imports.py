"""Importing Textual without the parts that the desk never uses. Its import is half of the first paint."""

import os
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from tasuki.base.generated_code import reuse_dataclass_code
from tasuki.base.patterns import saving_patterns
from tasuki.base.stand_ins import OF_OTHER_SYSTEMS, LateModule, standing_in

_PALETTE_NAMES = (
    "CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider",
)  # fmt: skip
_IN_TYPING = (
    "Final", "Literal", "ParamSpec", "Protocol", "Self", "TypeAlias", "TypeGuard", "TypedDict",
    "get_args", "runtime_checkable",
)  # fmt: skip


class _NeverMade:
    pass


@contextmanager
def importing_textual() -> Iterator[None]:
    reuse_dataclass_code()
    unused = (
        # The desk has its own palette and status line. Textual's would bring in a dozen widgets.
        LateModule("textual.command", **dict.fromkeys(_PALETTE_NAMES, object)),
        LateModule("textual.widgets._toast", ToastRack=_NeverMade),
        LateModule("textual.canvas", "Canvas", "Rectangle"),  # Lines between widgets.
        LateModule("typing_extensions", **{name: getattr(typing, name) for name in _IN_TYPING}),
        # Reports of faults in a style sheet, and tables of colours.
        LateModule("difflib", "get_close_matches"),
        LateModule("rich.panel", "Panel"),
        LateModule("rich.table", "Table"),
        LateModule("rich.tree", "Tree"),
        # Downloads and notifications.
        LateModule("mimetypes"),
        LateModule("uuid", "uuid4"),
        LateModule("decimal", Decimal=_NeverMade),  # For fractions.
        LateModule("locale"),  # For subprocess.
        LateModule("random", getrandbits=lambda bits: int.from_bytes(os.urandom(bits // 8))),  # Ids of links.
    )
    # The desk opens no connection, and has shutil measure the terminal but pack no archive.
    with saving_patterns(), standing_in(*unused, missing=("ssl", "bz2", "lzma", *OF_OTHER_SYSTEMS)):
        import_module("shutil")
        yield
