"""A file's text as lines. The Markdown parser is imported only for a text that has marks."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent
from typing import TYPE_CHECKING

from tasuki.base.patterns import lazy
from tasuki.ui.drawing.lines import StyledLine, safe_text, width_of, wrap

if TYPE_CHECKING:
    from tasuki.ui.drawing.markdown_lines import MarkdownRenderer

_MARK = lazy(r"[*`|]|~~|\]\(|<http|\\[_\[]|&#?\w+;|(?<![a-z\d])_|^ *(?:[#>]|---)", re.MULTILINE)
# Backlog.md's. Any other comment is shown, since an agent reads it.
_SECTION_MARK = lazy(r"\n<!-- (?:AC|DOD|COMMENTS?|SECTION:[A-Z_]{1,24}):(?:BEGIN|END) -->(?=\n|\Z)")
_CODE_OR_LINK = lazy(
    r"(?<!`)`(?P<code>[^`\n]++)`(?!`)"
    # `rows[0](x)` is no link, and neither is 「[要確認](田中)」.
    r"|(?<![A-Za-z\d_\]\\!])\[(?P<label>[^\[\]\n]++)\]\((?=[^()\n]*?[./#])(?P<target><[^<>\n]++>|[^()\s]++)\)"
)
_LIST_LEAD = lazy(r" *(?:[-*+>]|\d+[.)])? *")
_LONGEST_LINE = 4000
"""A longer one is not prose, and is shown as it was typed."""


@cache
def parser() -> "MarkdownRenderer":
    from tasuki.ui.drawing.markdown_lines import MarkdownRenderer

    return MarkdownRenderer()


def has_parser() -> bool:
    return parser.cache_info().currsize > 0


def needs_parser(text: str) -> bool:
    return len(text) > _LONGEST_LINE or _MARK().search(text) is not None


def without_marks(text: str, *, with_targets: bool = False) -> str:
    """A title without its backticks, and with each link as its words. Mask the result, not `text`."""

    def words(found: re.Match[str]) -> str:
        if found["code"]:
            return found["code"]
        label = without_marks(found["label"])
        return f"{label} ({found['target']})" if with_targets else label

    return _CODE_OR_LINK().sub(words, text)


def prose_lines(
    text: str, width: int, lead: StyledLine | None = None, *, plain: bool = False
) -> Iterator[StyledLine]:
    """`lead` goes before the first line, and the others are indented as far."""
    lead = lead or [(" ", "")]
    text = dedent(safe_text(_SECTION_MARK().sub("", text))).strip("\n")
    lines = text.split("\n") if text.strip() else []
    if not plain and needs_parser(text) and max(map(len, lines), default=0) <= _LONGEST_LINE:
        yield from parser().lines(lines, width, lead)
        return
    indent = width_of(lead)
    for line in lines:
        bullet = _LIST_LEAD().match(line)
        yield from wrap([(line, "")], width, lead, indent + (bullet.end() if bullet else 0))
        lead = [(" " * indent, "")]
