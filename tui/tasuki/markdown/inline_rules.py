"""Rules for markdown-it that suit notes on code, and Japanese. Slow to import."""

import re
from collections.abc import Callable
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, escape, strikethrough

from tasuki.base.patterns import lazy

InlineRule = Callable[[StateInline, bool], bool]

# As in `src/*.py`, `feedback_*`, `2*3` and `__init__`.
_NOT_EMPHASIS = lazy(r"(?<=[\w/.])\*|\*+[./]|__\w+__", re.ASCII)


def use_inline_rules(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", _with_our_flanking(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _with_our_flanking(strikethrough.tokenize))
    parser.inline.ruler.at("escape", _escape_outside_paths)


def _with_our_flanking(rule: InlineRule) -> InlineRule:
    def tokenize(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
        # CommonMark wants a space beside `**注意：**本文`, and Japanese has none.
        is_japanese = state.src[start] != "_" and {"W", "F"} & set(map(east_asian_width, before + after))
        for delimiter in state.delimiters[known:]:
            if is_japanese:
                delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
            if _NOT_EMPHASIS().match(state.src, start) and not (is_japanese and state.pos - start > 1):
                delimiter.open = False
        return True

    return tokenize


def _escape_outside_paths(state: StateInline, silent: bool) -> bool:
    """`C:\\Users\\me\\.claude` and `\\\\server` keep their backslashes."""
    return not state.src.startswith(("\\.", "\\\\", "\\\n"), state.pos) and escape(state, silent)
