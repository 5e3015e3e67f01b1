"""Emphasis, code and links as styled spans. Nothing is followed or run, and no target is hidden."""

from markdown_it import MarkdownIt

from tasuki.markdown.inline_rules import use_inline_rules
from tasuki.ui.drawing.lines import StyledLine, safe_text

_ROLES = {"strong": "bold", "em": "italic", "s": "strike muted", "link": "underline"}


class NotesMarkdown(MarkdownIt):
    """CommonMark with tables and strike-through, bent to how notes on code are written in Japanese."""

    def __init__(self) -> None:
        super().__init__("js-default")
        # The first two would hide link definitions and make headings of front matter. Spans are parsed late.
        self.disable(["reference", "lheading", "inline", "text_join"])
        use_inline_rules(self)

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


def _masked_again(line: StyledLine) -> StyledLine:
    """Without its marks and entities, a text may spell a secret or a control character that it did not."""
    text = "".join(piece for piece, _ in line)
    return line if safe_text(text) == text else [(safe_text(text), "")]
