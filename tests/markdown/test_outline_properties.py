"""markdown-it is the oracle for top-level `#` headings and fences."""

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tasuki.base.text import shared_ends
from tasuki.markdown.outline import rescan, scan

LINES = [
    "", "", "text", "本文", "# one",
    "## two", "### three ##", "  ## indented", "    ## code", "#tag", "####### seven",
    "##", "```", "```md", "````", "~~~", "~~~~ x",
    "  ```", "   ~~~", "    ```", "``` a`b", "- item", "- [ ] box",
    "1. first", "  more", "  - nested", "- ```", "***",
    "<!-- note -->", "<!--", "-->", "> quote", "> ## quoted",
    "\t## tab", "``", "| a | b |",
]  # fmt: skip
documents = st.lists(st.sampled_from(LINES), max_size=14).map(
    lambda lines: "\n".join(["start", *lines]) + "\n"
)


@settings(max_examples=1500)
@given(documents)
def test_headings_and_fences_agree_with_markdown_it(text):
    outline = scan(text)
    tokens = MarkdownIt().parse(text)
    lines = text.split("\n")
    # After a fence that never closes we read on, and markdown-it does not.
    limit = min((text.count("\n", 0, damage.start) for damage in outline.damage), default=len(lines))
    top = [
        (token, following)
        for token, following in zip(tokens, [*tokens[1:], None], strict=True)
        if not token.level
    ]

    ours = [(text.count("\n", 0, start), level, title) for start, _, level, title in outline.headings]
    theirs = [
        (t.map[0], len(t.markup), inline.content)
        for t, inline in top
        if t.type == "heading_open" and "#" in t.markup
    ]
    assert [heading for heading in ours if heading[0] < limit] == [
        heading for heading in theirs if heading[0] < limit
    ]

    hidden = {(text.count("\n", 0, start), text.count("\n", 0, end) + 1) for start, end in outline.hidden}
    for fence in (token for token, _ in top if token.type == "fence"):
        is_closed = fence.content.count("\n") == fence.map[1] - fence.map[0] - 2
        assert fence.map[0] > limit or (tuple(fence.map) in hidden if is_closed else fence.map[0] == limit)


BLOCKS = [
    "## a",
    "## b",
    "# c",
    "```\n## hidden\n```",
    "<!--\n## hidden\n-->",
    "- item\n  ## inside",
    "---\na: b",
]
blocks = st.sampled_from(BLOCKS) | st.sampled_from(BLOCKS[:5]) | st.sampled_from([*LINES, "---", "<<<<<<< x"])


@settings(max_examples=1500)
@given(
    st.lists(blocks, min_size=5, max_size=14),
    st.integers(0, 200),
    st.integers(0, 12),
    st.lists(blocks, max_size=3),
)
def test_scanning_only_what_changed_gives_what_scanning_all_does(lines, at, length, new):
    old = "\n".join(lines)
    at %= len(old) + 1
    text = old[:at] + "\n".join(new) + old[at + length :]
    start, tail = shared_ends(text, old)
    assert rescan(text, scan(old), start, len(text) - tail, len(text) - len(old)) == scan(text)
