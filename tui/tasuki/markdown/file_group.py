"""What a file's title or name says about the lists in it."""

import re

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry
from tasuki.markdown.groups import LOG, REFERENCE, WORK, Group, group_of, is_only_a_group
from tasuki.markdown.items import BOX, ITEM
from tasuki.markdown.overrides import override_of
from tasuki.markdown.records import is_over
from tasuki.markdown.status import OPEN
from tasuki.markdown.tree import descendants
from tasuki.markdown.vocabulary import BRIEF_NAMES

_NUMBERED = lazy(r"\W{0,4}(?:(?i:task|step|priority|タスク|ステップ) ?\d|\d\d?[.)] )")
_MOST_PLAIN_SECTIONS = 3
_LONGEST_NAME = 80
_SENTENCE_END = lazy(r"。|[a-z]{2}\.\s|\w \w+ \w+ \w+ \w+:\n")


def group_of_file(root: Entry, title: Entry | None) -> Group | None:
    """A file that is called TODO holds open work, unless it is closed or has boxes to say what is open."""
    page = root.page
    if (override := override_of(root)) is not None:
        return OPEN if override else REFERENCE
    named = group_of(title.head.key) if title and not title.head.leads else None
    if title and len(title.head.key) > _LONGEST_NAME:
        named = None
    if page.role != "memory":
        if not page.outline.body and _is_named_for_work(page.path.stem):
            named = OPEN
        elif named == LOG:
            return None  # Files called "Notes" or "Work log" hold anything.
    if named in (None, REFERENCE) or BOX().search(page.prose):
        return None
    if title and is_over(title):
        return None
    if is_brief(root, title) and _has_background(root):
        return None
    return OPEN if named == WORK else named


def name_and_title(root: Entry, title: Entry | None) -> str:
    return re.sub("[-_]", " ", f"{root.page.path.stem} {title.head.key if title else ''}".lower())


def is_brief(root: Entry, title: Entry | None) -> bool:
    return any(name in name_and_title(root, title) for name in BRIEF_NAMES)


def has_open_section(root: Entry) -> bool:
    return any(node.level > 1 and group_of(node.head.key) in (OPEN, WORK) for node in descendants(root))


def _has_background(root: Entry) -> bool:
    """Whether a handoff is more than one list of what to do."""
    sections = [node for node in descendants(root) if node.level > 1]
    is_varied = len(sections) > _MOST_PLAIN_SECTIONS or any(group_of(node.head.key) for node in sections)
    return is_varied or any(map(is_numbered, descendants(root)))


def is_numbered(node: Entry) -> bool:
    return bool(_NUMBERED().match(node.head.key))


def _is_named_for_work(stem: str) -> bool:
    """`TODO-mobile` is, and `TODO_APP_DESIGN` and `TODO-archive` are not."""
    subject = re.fullmatch(
        r"TODOS?[-_. ]+(?!(?i:app|list|archive|done|complete|old|アプリ|リスト|完了))(.+)", stem
    )
    return group_of(stem) == OPEN or bool(subject and group_of(subject[1]) in (None, WORK))


def group_of_opening(top: Entry, group: Group | None) -> Group | None:
    """A list that follows sentences, above the sections of work, says how the file is kept."""
    if group != OPEN or top.page.role != "other" or top.page.overrides:
        return group
    has_sections = any(group_of(node.head.key) in (None, OPEN, WORK) for node in top.children)
    is_short = (top.own_end - top.body) * 2 < top.end - top.own_end
    item = ITEM().search(top.page.prose, top.body, top.own_end) if has_sections and is_short else None
    return None if item and _SENTENCE_END().search(top.page.prose, top.body, item.start()) else group


def sections_beside_steps(top: Entry, group: Group | None) -> list[Entry]:
    """In a file of numbered steps, the sections without a number explain them."""
    if group != OPEN or top.page.role != "other" or top.page.overrides:
        return []
    others = [node for node in top.children if not any(map(str.isdigit, node.head.key))]
    steps = sum(map(is_numbered, top.children))
    return others if steps > max(2, len(others)) else []


def group_of_sections(root: Entry, top: Entry, group: Group | None) -> Group | None:
    """A title that only mentions open work leaves it to the sections, if any of them names some."""
    name = top.head.key or top.head.title
    if group != OPEN or override_of(root) or (is_only_a_group(name) and not re.search(r"[:：]\s*\S", name)):
        return group
    return None if any(group_of(node.head.key) in (OPEN, WORK) for node in top.children) else OPEN
