"""What was read from each block of text, so that a file's next version reads only what changed."""

from functools import cached_property

from tasuki.markdown.entry import Page
from tasuki.markdown.fields import read_values
from tasuki.markdown.headline import Headline, read_headline, read_item_line

ReadBlock = tuple[int, Headline, dict[str, str]]
"""Its length, its first line and its fields."""


class Memo:
    def __init__(self, page: Page, previous: "Memo | None" = None) -> None:
        self._page = page
        self._previous = previous
        self._blocks: dict[int, ReadBlock] = {}
        """By where each starts."""

    def read(self, line: str, start: int, body: int, end: int, *, is_item: bool = False) -> ReadBlock:
        """The block from `start` to `end`, whose first line says `line` and ends at `body`."""
        page, previous = self._page, self._previous
        if previous is None:
            block = None
        elif end <= page.changed_from:
            block = previous._blocks.get(start)
        elif start >= page.changed_until:
            block = previous._blocks.get(start - page.growth)
        else:
            block = self._displaced.get(page.text[start:end])
        if block is None or block[0] != end - start:
            head = read_item_line(line) if is_item else read_headline(line)
            block = end - start, head, read_values(page.text, page.prose, body, end)
        self._blocks[start] = block
        return block

    @cached_property
    def _displaced(self) -> dict[str, ReadBlock]:
        """By their text, the previous version's blocks between the first change and the last."""
        assert self._previous
        page, text = self._page, self._previous._page.text
        first, last = page.changed_from, page.changed_until - page.growth
        blocks = self._previous._blocks.items()
        return {
            text[at : at + block[0]]: block for at, block in blocks if first <= at + block[0] and at <= last
        }

    def finish(self) -> None:
        """Let the previous version go."""
        self._previous = None
        vars(self).pop("_displaced", None)
