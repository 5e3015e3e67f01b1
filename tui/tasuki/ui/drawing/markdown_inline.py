"""Emphasis, code and links as styled spans. Nothing is followed or run, and no target is hidden."""

import re
from collections.abc import Callable
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, escape, strikethrough

from tasuki.ui.drawing.lines import StyledLine, safe_text

InlineRule = Callable[[StateInline, bool], bool]

_ROLES = {"strong": "bold", "em": "italic", "s": "strike muted", "link": "underline"}
# As in `src/*.py`, `feedback_*`, `2*3` and `__init__`.
_NOT_EMPHASIS = re.compile(r"(?<=[\w/.])\*|\*+[./]|__\w+__", re.ASCII)


class NotesMarkdown(MarkdownIt):
    """CommonMark with tables and strike-through, bent to how notes on code are written in Japanese."""

    def __init__(self) -> None:
        super().__init__("js-default")
        self.disable(["reference", "inline", "text_join"])  # Spans are parsed only when they come into view.
        self.inline.ruler.at("emphasis", _with_our_flanking(emphasis.tokenize))
        self.inline.ruler.at("strikethrough", _with_our_flanking(strikethrough.tokenize))
        self.inline.ruler.at("escape", _escape_outside_paths)

    def normalizeLink(self, url: str) -> str:
        return url

    def spans(self, text: str, roles: str = "") -> list[StyledLine]:
        """A line of spans for each line of a paragraph."""
        lines: list[StyledLine] = [[]]
        active, target = [roles], ""
        for token in self.inline.parse(text, self, {}, []):
            if token.type in ("softbreak", "hardbreak"):
                lines.append([])
            elif token.nesting > 0:
                active.append(_ROLES[token.type.removesuffix("_open")])
                if token.type == "link_open":
                    target = "" if token.markup == "autolink" else str(token.attrs["href"])
            elif token.nesting < 0:
                active.pop()
                if token.type == "link_close" and target:
                    lines[-1].append((f" ({target})", "muted"))
            elif token.type == "image":
                lines[-1] += [(token.content, "underline"), (f" ({token.attrs['src']})", "muted")]
            else:
                own = ["accent"] if token.type == "code_inline" else []
                lines[-1].append((token.content, " ".join(active + own)))
        return [_masked_again(line) for line in lines]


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
            if _NOT_EMPHASIS.match(state.src, start) and not (is_japanese and state.pos - start > 1):
                delimiter.open = False
        return True

    return tokenize


def _escape_outside_paths(state: StateInline, silent: bool) -> bool:
    """`C:\\Users\\me\\.claude` and `\\\\server` keep their backslashes."""
    return not state.src.startswith(("\\.", "\\\\", "\\\n"), state.pos) and escape(state, silent)


def _masked_again(line: StyledLine) -> StyledLine:
    """Without its marks and entities, a text may spell a secret or a control character that it did not."""
    text = "".join(piece for piece, _ in line)
    return line if safe_text(text) == text else [(safe_text(text), "")]
