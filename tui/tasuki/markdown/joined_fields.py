"""Fields that a formatter has joined into one paragraph, and perhaps wrapped anew."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import STAMP
from tasuki.markdown.fields import BULLET, CASE_FIELDS, LABEL_ENDINGS, LABELS, MEMORY_FIELDS, Field, key_of

_ADDED_FIELDS = ("snooze", "done", "promoted", "deadline", "session")


def _wrappable(label: str) -> str:
    """A line may break at any space of an English label, and anywhere in a Japanese one."""
    if label.isascii():
        return r"(?<![A-Za-z])" + label.replace(" ", r"\s+")
    return r"\s*".join(label)


_SPELLINGS = [label for key in (*CASE_FIELDS, *MEMORY_FIELDS, *_ADDED_FIELDS) for label in LABELS[key]]
_LABEL = lazy(
    rf"(?<!「)(?P<bold>\*\*|__|)(?P<label>{'|'.join(map(_wrappable, _SPELLINGS))})"
    r"(?:\*\*|__|)[^\S\n]*[:：](?:(?P=bold)|)\s*",
    re.IGNORECASE,
)
_COLON = lazy("[:：]")
_WIDEST_LABEL = 120  # With the indents of the lines that it is wrapped over.
_PARAGRAPH_END = lazy(rf"\n[^\S\n]*(?:[\n\0]|{BULLET})")
_SEPARATOR = lazy(r"(?:\s[/|]|[／｜、,;\\]|<br ?/?>)$")
_STAMP = lazy(rf"{STAMP}(?:\n *\d\d?:\d\d|)(?:\s+(?:JST|UTC|[+-]\d\d:?\d\d)\b|)")


def split_joined(prose: str, lines: list[Field], end: int) -> list[Field]:
    """`lines` holds a block's top-level lines, with or without a label. Returns them cut at inner labels."""
    inner = _inner_labels(prose, lines, end)
    if not inner:
        return lines
    fields = sorted([*inner, *_uncut(prose, lines, inner)], key=lambda field: field.start)
    starts = {field.start for field in inner}
    ends = [
        following.start if following.start in starts else min(following.start, _line_end(lines, field))
        for field, following in pairwise([*fields, Field(None, "", end, end, end, end)])
    ]
    return [_ending_by(prose, field, limit) for field, limit in zip(fields, ends, strict=True)]


def _inner_labels(prose: str, lines: list[Field], end: int) -> list[Field]:
    """The labels within paragraphs that start a field. One that has a line of its own elsewhere is prose."""
    labels = [list(_labels(prose, *span)) for span in _paragraphs(prose, lines, end)]
    line_keys = {line.label_start: line.key for line in lines if line.key}
    own = {label.key for found in labels for label in found if label.label_start in line_keys}
    inner = []
    for found in labels:
        leading = [label for label in found if label.label_start in line_keys]
        others = [label for label in found if label.key not in own]
        inner += _fields_among(prose, leading, others)
    return inner


def _paragraphs(prose: str, lines: list[Field], end: int) -> Iterator[tuple[int, int]]:
    covered = 0
    for line in lines:
        if line.start >= covered:
            gap = _PARAGRAPH_END().search(prose, line.start, end)
            covered = gap.start() if gap else end
            yield line.start, covered


def _labels(prose: str, start: int, end: int) -> Iterator[Field]:
    counted, backticks = start, 0
    for match in _label_matches(prose, start, end):
        backticks += prose.count("`", counted, match.start())
        counted = match.start()
        if prose[match.start() - 1] == "`" and backticks % 2:
            continue  # Quoted as code.
        words = match["label"].split()
        label = (" " if match["label"].isascii() else "").join(words)
        yield Field(key_of(label), label, match.start(), match.start("label"), match.end(), match.end())


def _label_matches(prose: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The pattern is slow, so it is tried only before a colon that follows the end of some label."""
    for colon in _COLON().finditer(prose, start, end):
        first = max(start, colon.start() - _WIDEST_LABEL)
        start = colon.end()
        is_likely = prose[first : colon.start()].rstrip().rstrip("*_").lower().endswith(LABEL_ENDINGS)
        if is_likely and (label := _LABEL().search(prose, first, start)):
            whole = _LABEL().match(prose, label.start(), end)
            assert whole
            start = whole.end()
            yield whole


def _fields_among(prose: str, leading: list[Field], others: list[Field]) -> list[Field]:
    """Those of a paragraph's inner labels that are fields: prose may hold a word such as `status:` too."""
    keys = {label.key for label in (*leading, *others)}
    family = max(CASE_FIELDS, MEMORY_FIELDS, key=lambda family: len(keys.intersection(family)))
    others = [label for label in others if _can_be_field(prose, label, family)]
    last_update = [label for label in others if label.key == "updated"][-1:]
    first_uses = {label.key: label for label in reversed(others) if label.key != "updated"}
    # No gate is passed over, however often its label occurs.
    gates = [label for label in others if label.key == "gate"]
    chosen = list({*first_uses.values(), *last_update, *gates})
    core = {label.key for label in chosen if label.key in family}
    before = [label.key for label in leading if label.key in family]
    if not before:
        return chosen if len(core) > 2 else []
    return chosen if len(core) > 1 or any(_is_telling(label, before[0], family) for label in chosen) else []


def _can_be_field(prose: str, label: Field, family: tuple[str, ...]) -> bool:
    if label.key in _ADDED_FIELDS:
        return prose[label.start - 1].isspace()
    if label.key == "updated" and not prose[label.value_start : label.value_start + 1].isdigit():
        return label.key in family and label.label in LABELS["updated"][:2]
    return label.key in family or label.key == "gate"


def _is_telling(label: Field, first_key: str, family: tuple[str, ...]) -> bool:
    """Whether it is enough on its own: spelled as tasuki writes it, and in its usual place."""
    if label.key not in family:
        return label.key == "gate"
    usual = LABELS[label.key][: 4 if label.key == "next" else 2]
    return label.key == "gate" or (label.label in usual and family.index(label.key) > family.index(first_key))


def _uncut(prose: str, lines: list[Field], inner: list[Field]) -> Iterator[Field]:
    """The lines that still start something. Wrapping starts others in the middle of a label or a value."""
    for line in lines:
        in_label = any(label.start <= line.start < label.value_start for label in inner)
        holds_label = any(label.start < line.end and line.start <= label.value_start for label in inner)
        is_new_paragraph = bool(_PARAGRAPH_END().search(prose, max(0, line.start - 2), line.start + 3))
        if not in_label and (line.key or is_new_paragraph or not holds_label):
            yield line


def _line_end(lines: list[Field], field: Field) -> int:
    return lines[bisect_right(lines, field.value_start, key=lambda line: line.start) - 1].end


def _ending_by(prose: str, field: Field, limit: int) -> Field:
    start = min(field.value_start, limit)
    # A note that was joined on after the time must outlive the next stamp.
    if field.key == "updated" and (stamp := _STAMP().match(prose, start)):
        return field._replace(end=stamp.end())
    if limit == field.end:
        return field
    value = _SEPARATOR().sub("", prose[start:limit].rstrip()).rstrip()
    if not value:
        start = len(prose[field.start : start].rstrip()) + field.start
    return field._replace(value_start=start, end=start + len(value))
