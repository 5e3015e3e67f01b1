"""A file's headings as a tree."""

from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.headline import Headline
from tasuki.markdown.memo import Memo

_FOOTER_LINE = lazy(r"\s*|\[[^\]]+\]: .*|<!--.*-->\s*|[*_]*(?i:最終更新|last updated)[*_]*[:：].*")


def read_tree(page: Page, memo: Memo) -> Entry:
    """The root, which stands for the text above the first heading."""
    text, headings, read = page.text, page.outline.headings, memo.read
    ends = [
        *(heading[0] for heading in headings),
        _footer_start(text, headings[-1][1] if headings else len(text)),
    ]
    start = page.outline.body
    root = Entry(page, start, start, ends[0], 0, Headline("", "", page.path.stem, None, False, None, ()), {})
    stack = [root]
    for (start, body, level, line), end in zip(headings, ends[1:], strict=True):
        _, head, fields = read(line, start, body, end)
        node = Entry(page, start, body, end, level, head, fields)
        while stack[-1].level >= level:
            stack.pop().end = start
        parent = stack[-1]
        if isinstance(parent.children, list):
            parent.children.append(node)
        else:
            parent.children = [node]
        stack.append(node)
    for node in stack:
        node.end = ends[-1]
    return root


def title_of(root: Entry) -> Entry | None:
    tops = [node for node in root.children if node.level == 1]
    if len(tops) != 1:
        return None
    # A lone dated `#` heading is an entry, unless it leaves its fields to the front matter.
    is_entry = tops[0].head.leads and (tops[0].fields or not root.page.outline.body)
    return None if is_entry else tops[0]


def descendants(node: Entry) -> Iterator[Entry]:
    for child in node.children:
        yield child
        yield from descendants(child)


def _footer_start(text: str, after: int) -> int:
    """Link definitions, comments and an update line below the last rule are the file's, not an entry's."""
    rule = text.rfind("\n\n---\n", after)
    lines = text[rule + 6 :].split("\n") if rule >= 0 else []
    is_footer = any(lines) and all(_FOOTER_LINE().fullmatch(line) for line in lines)
    return rule + 2 if is_footer else len(text)
