"""Lines such as `Follow-ups:` that head a list without being headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.markdown.fields import BULLET, TYPED_NUMBER
from tasuki.markdown.groups import GUIDE, LOG, REFERENCE, WORK, Group, group_of, is_name_of_list
from tasuki.markdown.status import DONE, OPEN
from tasuki.markdown.vocabulary import EMPTY_BOXES, TASK_LINE_LABELS

TASK_LINE = rf"(?:[✅☑] ?|\[[xX]\] |)(?:\*\*|)(?:{TASK_LINE_LABELS})(?:\*\*|)[:：][* \u3000]*+[^\s(（]"
ITEM_START = rf"(?:{BULLET}|(?=[{EMPTY_BOXES}✅☑].*\w|\[[ xX]\] |{TASK_LINE}))"
"""A bullet or, where a box or `TODO:` stands in for it, nothing."""
_LINE = lazy(
    rf"^(?:(?P<list>(?:>[ >]*+)?(?:{ITEM_START}|\|))|(?![\s\0]|[-=*_]{{3}}|>[ >]*+$)).*", re.MULTILINE
)
_CAPTION = lazy(r"[^\w`(（「]|.*[:：]\s*$")
_CALLOUT = lazy(r"\[!(\w+)\][-+]?\s*(.*)")
_HAS_VALUE = lazy(r"[^(（]*?(?:[:：][*_\s]*[^*_\s(（]|。)")
_TYPED_NUMBER = lazy(TYPED_NUMBER)
_DETAILS_TAG = lazy(r"</?(?:details(?: open)?|summary|b|strong)>")
_LONGEST_LABEL = 80


class Passage(NamedTuple):
    """A stretch of a section, and what its heading or label says about it."""

    start: int
    end: int
    group: Group | None


def within(outer: Group | None, named: Group | None, *, is_dated: bool) -> Group | None:
    """What holds under a heading or label that names one group and stands in another."""
    if named == WORK:
        return OPEN if outer in (None, REFERENCE) and not is_dated else outer
    if named == REFERENCE:
        return REFERENCE if outer in (None, OPEN) else outer
    return named or outer


def passages_of(prose: str, section: Passage, *, is_dated: bool) -> Iterator[Passage]:
    """A label holds for the lists below it, until the next label or paragraph."""
    start, group, has_list = section.start, section.group, False
    for line in _LINE().finditer(prose, section.start, section.end):
        if line["list"] and not heads_list(line[0]):
            has_list = True
            continue
        follows_gap = prose.endswith("\n\n", 0, line.start()) or not has_list
        if not (follows_gap or _CAPTION().match(line[0])):
            continue  # It goes on from the item above.
        named = label_group(line[0])
        if named in (None, WORK) and group == OPEN and (named or not has_list):
            continue
        new = within(section.group, named, is_dated=is_dated)
        if new != group:
            yield Passage(start, line.start(), group)
            start, group = line.start(), new
        has_list = False
    yield Passage(start, section.end, group)


def has_labelled_work(prose: str, start: int, end: int) -> bool:
    """Whether a label such as `Next steps:` stands over a list in a section's text."""
    passages = passages_of(prose, Passage(start, end, None), is_dated=True)
    lines = (line for one in passages if one.group == OPEN for line in _LINE().finditer(prose, *one[:2]))
    return any(line["list"] for line in lines)


def heads_list(line: str) -> bool:
    """Whether a line such as `⬜ 未着手`, `✅ Done:` or `① 残タスク` is a label and no item."""
    if len(line) >= 30:
        return False
    if line.startswith((*EMPTY_BOXES, "✅", "☑")):
        is_label = line.rstrip("* ").endswith((":", "：")) or group_of(line) in (OPEN, DONE)
    elif number := _TYPED_NUMBER().match(line):
        name = line[number.end() :]
        is_label = group_of(name) == DONE or is_name_of_list(name)
    else:
        return False
    return is_label and not _HAS_VALUE().match(line)


def label_group(line: str) -> Group | None:
    """What a line that is only a label says. Unlike a heading, it never hides a box or finishes an item."""
    line = (_DETAILS_TAG().sub("", line) if line.startswith("<") else line).lstrip("> ")
    if callout := _CALLOUT().match(line):
        line = "todo" if callout[1].lower() == "todo" else callout[2]
    if len(line) > _LONGEST_LABEL or _HAS_VALUE().match(line):
        return None
    named = group_of(line)
    return REFERENCE if named in (DONE, LOG, GUIDE) else named
