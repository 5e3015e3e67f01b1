"""What was read from each block of text, so that a file's next version reads only what changed."""

from tasuki.markdown.entry import Page
from tasuki.markdown.fields import read_values
from tasuki.markdown.headline import Headline, read_headline

Reading = tuple[Headline, dict[str, str]]


class Memo:
    def __init__(self, page: Page, previous: dict[int, Reading]) -> None:
        self._page = page
        self._previous = previous
        self.readings: dict[int, Reading] = {}

    def read(self, line: str, start: int, body: int, end: int) -> Reading:
        """The block from `start` to `end`, whose first line says `line` and ends at `body`."""
        page = self._page
        block = hash(page.text[start:end])  # The text itself would double the memory that a file takes.
        known = self._previous.get(block) or (
            read_headline(line),
            read_values(page.text, page.prose, body, end),
        )
        self.readings[block] = known
        return known
