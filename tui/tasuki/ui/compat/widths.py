"""Terminals that draw ambiguous-width characters, such as → ① ※ ○, two cells wide."""

from functools import lru_cache
from unicodedata import east_asian_width

from rich import cells

PROBE = "\x1b7\x1b[2;1H○\x1b[6n\x1b[2;1H  \x1b8"
"""Draws one such character, asks where the cursor is, and wipes it. Column 2 means that they are wide."""


def count_ambiguous_as_wide() -> None:
    """Rich measures for Textual too and has no setting for this, so its measure is replaced."""
    narrow = cells.get_character_cell_size

    @lru_cache(maxsize=4096)
    def size(character: str, unicode_version: str = "auto") -> int:
        width = narrow(character, unicode_version)
        return 2 if width == 1 and east_asian_width(character) == "A" else width

    cells.get_character_cell_size = size
    cells._is_single_cell_widths = lambda text: text.isascii() and text.isprintable()
    cells.cached_cell_len.cache_clear()
