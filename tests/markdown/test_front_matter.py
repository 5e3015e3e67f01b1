from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasuki.markdown.document import Document
from tasuki.markdown.front_matter import read_front_matter
from tasuki.markdown.source import Source


def values_of(inner):
    text = f"---\n{inner}\n---\n\nbody\n"
    return read_front_matter(Document(Path("a.md"), Source.decode("a.md", text.encode())).page)


@pytest.mark.parametrize(
    ("inner", "value"),
    [
        ("a: *.sql", "*.sql"),
        ("a: see: the PR #44", "see: the PR #44"),
        ("a: yes # a comment", "yes"),
        ("A： 全角", "全角"),
        ('a: "tab\\there"', "tab\there"),
        ('a: "C:\\Users"', "C:\\Users"),
        ("a: 'it''s'", "it's"),
        ("a: |\n  one: 1\n  two", "one: 1\ntwo"),
        ("a: >-\n  one\n  two", "one two"),
        ("a:\n  - *.py\n  - 'x y'", ["*.py", "x y"]),
        ("metadata:\n  a: nested", "nested"),
        ("a: top\nmetadata:\n  a: nested", "top"),
        ("b: 1\na stray line\na: kept", "kept"),
        ("a: ~", ""),
    ],
)
def test_a_value_is_read_as_it_was_meant(inner, value):
    assert values_of(inner)["a"] == value


PIECES = [
    "a", "b:", ": ", " ", "  ", "\t", "\n", "- ", "|", ">", '"', "'", "\\", "\\ud800", "\\U", "#", "[", "{",
    "*", "&", "!", "%", "\x1b", "\x85", "\u2028", "\ufeff", "\uffff", "...", "題",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_value_spoils_the_keys_around_it(value):
    assert values_of(f"first: 1\nvalue: {value}")["first"] == "1"
