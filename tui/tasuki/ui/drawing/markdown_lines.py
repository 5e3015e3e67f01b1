"""Markdown's blocks as wrapped lines: headings, lists, quotes, code and tables."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile, zip_longest

from markdown_it.token import Token

from tasuki.base.patterns import lazy
from tasuki.ui.drawing.lines import Span, StyledLine, width_of, wrap
from tasuki.ui.drawing.markdown_inline import NotesMarkdown

_LINES_AT_ONCE = 80
_QUOTE: StyledLine = [("> ", "muted")]
_BETWEEN_CELLS = lazy(r"(?<!\\)\|")


class MarkdownRenderer:
    def __init__(self) -> None:
        markdown = NotesMarkdown()
        # The detail is drawn again at every key.
        self._parse = lru_cache(maxsize=16)(markdown.parse)
        self._spans = lru_cache(maxsize=256)(markdown.spans)

    def lines(self, source: list[str], width: int, lead: StyledLine) -> Iterator[StyledLine]:
        """Parses a stretch at a time, so that a long text costs only what is read of it."""
        margins, size = [lead], _LINES_AT_ONCE
        while source:
            tokens, used = self._parse("\n".join(source[:size]) + "\n"), len(source)
            if size < len(source):  # The last block may go on beyond the stretch.
                used, last = max(_block_starts(tokens), default=(0, 0))
                tokens = tokens[:last]
            if used:
                yield from self._blocks(tokens, source[:used], width, margins)
                del margins[1:]
            source, size = source[used:], _LINES_AT_ONCE if used else size * 4

    def _blocks(
        self, tokens: list[Token], source: list[str], width: int, margins: list[StyledLine]
    ) -> Iterator[StyledLine]:
        """`margins` are what the enclosing lists and quotes put before the next line."""

        def wrapped(line: StyledLine, hang: int = 0) -> Iterator[StyledLine]:
            lead = [span for margin in margins for span in margin]
            margins[:] = [one if one == _QUOTE else [(" " * width_of(one), "")] for one in margins]
            return wrap(line, width, lead, width_of(lead) + hang)

        drawn = 0
        for at, token in enumerate(tokens):
            if token.map and token.map[0] > drawn and not source[token.map[0] - 1].strip(" >"):
                drawn = token.map[0]
                yield []
            if token.type == "list_item_open":
                margins.append([(f"{token.info}{token.markup} ", "")])
                if tokens[at + 1].type == "list_item_close":
                    yield from wrapped([])
            elif token.type == "blockquote_open":
                margins.append(_QUOTE)
            elif token.type in ("list_item_close", "blockquote_close"):
                margins.pop()
            elif token.type in ("paragraph_open", "heading_open"):
                roles = "accent bold" if token.type == "heading_open" else ""
                for line in self._spans(tokens[at + 1].content, roles):
                    yield from wrapped(line)
            elif token.type in ("fence", "code_block"):
                for code in token.content.removesuffix("\n").split("\n"):
                    yield from wrapped([("  " + code, "accent")], 2)
            elif token.type == "hr":
                yield from wrapped([("-" * 12, "muted")])
            elif token.type == "table_open":
                rows = self._rows(tokens[at:], source)
                for line in _table_lines(rows, width - sum(map(width_of, margins))):
                    yield from wrapped(line, 2)
        if not source[-1].strip():
            yield []

    def _rows(self, tokens: list[Token], source: list[str]) -> list[list[StyledLine]]:
        """From the source, since the parser drops the cells of a row that has too many."""
        rows: list[list[StyledLine]] = []
        for token in takewhile(lambda token: token.type != "table_close", tokens):
            if token.type == "tr_open" and token.map:
                text = source[token.map[0]].lstrip(" >").rstrip().removeprefix("|").removesuffix("|")
                cells = (cell.strip().replace("\\|", "|") for cell in _BETWEEN_CELLS().split(text))
                rows.append([self._spans(cell, "" if rows else "bold")[0] for cell in cells])
        return rows


def _block_starts(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """The line and the token at which each outermost block or list item starts."""
    for at, token in enumerate(tokens):
        if token.map and token.level <= (token.type == "list_item_open"):
            yield token.map[0], at


def _table_lines(rows: list[list[StyledLine]], room: int) -> Iterator[StyledLine]:
    """In columns if they fit. Otherwise each row is a list of its cells, under their headings."""
    widths = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue=[])]
    if sum(widths) + 2 * (len(widths) - 1) <= room or len(rows) == 1:
        for row in rows:
            padding = (" " * (widths[at] - width_of(cell) + 2) for at, cell in enumerate(row))
            yield [span for cell, gap in zip(row, padding, strict=True) for span in (*cell, (gap, ""))]
        return
    for row in rows[1:]:
        if row is not rows[1]:
            yield []
        for heading, cell in zip_longest(rows[0], row, fillvalue=list[Span]()):
            yield [*((text, "muted") for text, _ in heading), (": " if heading else "", "muted"), *cell]
