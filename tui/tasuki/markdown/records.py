"""What a heading's own words and fields say about it, whatever stands around it."""

import re
from collections.abc import Sequence

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import STAMP
from tasuki.markdown.entry import Entry, Shape
from tasuki.markdown.fields import BULLET, CASE_FIELDS, MEMORY_FIELDS, clean_value, find_fields, key_of
from tasuki.markdown.groups import REFERENCE, group_of, reports_state
from tasuki.markdown.headline import read_headline
from tasuki.markdown.items import ANY_ITEM, BOX, ITEM, is_attribute
from tasuki.markdown.labels import has_labelled_work
from tasuki.markdown.rows import read_rows
from tasuki.markdown.status import (
    DONE,
    OPEN,
    Status,
    is_placeholder,
    says_closed,
    says_nothing,
    status_of_value,
)
from tasuki.markdown.tables import tables_in
from tasuki.markdown.tree import descendants
from tasuki.markdown.vocabulary import CLOSED_STATES

DONE_KINDS = ("完了記録", "Completion record", "completion record")
SHARED_FIELDS = (*MEMORY_FIELDS, "gate", "updated", "snooze", "deadline")
"""These are an entry's even below one of its sub-headings. A status there is the sub-heading's own."""
CONTENT = lazy(r"^(?![-*_ \t\xa0]*$).", re.MULTILINE)
_TASK_ID = lazy(
    r"\W*(?:[A-Z]++-(?=[A-Z]))?(?:[A-Za-z]+[ -]?)?\d+(?:[.-]\w+)*[.:：)）]|[①-⑳]"
    r"|.*(?:`\[[^`]+\]`|`\w+:[^`]+`)$"
)
_SINGLE_STEP = lazy(
    r"\W*(?:next (?:step|action)\b|次の一手|次の?アクション|(?:todo|planned|wip) ?[:：] ?\w)", re.IGNORECASE
)
_NAMED_STEP = lazy(
    r"\W*(?:next(?: up| step| task)?|todo|次回?|次の[^:：]{1,6}) ?[:：] ?(\w.*)", re.IGNORECASE
)
_COMMANDS = lazy(r"\s*```")
_CLOSED_TITLE = lazy(
    rf"^\W*(?:deprecated|obsolete|archived)\b|[(（\[【](?:{'|'.join(CLOSED_STATES)})[)）\]】]"
)
_POINTER = lazy(r"\W*(?:see|refer to)\b|.*参照[。.]?$", re.IGNORECASE)
_DATE_FIELD = lazy(
    rf"\n(?:{BULLET})?(?:\*\*)?(?i:date|created|added|logged|日付|日時|作成日|記録日|追加日|起票日)"
    rf"(?:\*\*)? ?[:：](?:\*\*)?[^\S\n]*+({STAMP})(?![^\S\n]*(?:まで|迄|以降|から))"
)
_COMMENT = lazy(r"\n[ \t]*+<!--(?s:.){0,2000}?-->")
_RULE = lazy(r"\n\n-{3,}\n")
_LIST_BELOW = lazy(rf"\n\s*{BULLET}")


def stated_status(entry: Entry) -> Status | None:
    fields = entry.fields
    if entry.head.status == DONE or entry.kind in DONE_KINDS:
        return DONE
    if "status" in fields and (status := entry.head.status or status_of_value(fields["status"])):
        return status
    return entry.head.status or (OPEN if has_work(entry) else None)


def is_over(title: Entry) -> bool:
    """Whether a plan says at its top that it is finished or dropped."""
    is_closed = says_closed(title.fields.get("status", "")) or _CLOSED_TITLE().search(title.head.key.lower())
    return bool(is_closed) or stated_status(title) == DONE


def has_work(entry: Entry) -> bool:
    fields = entry.fields
    return bool(fields.get("kind") or fields.get("gate")) or not says_nothing(fields.get("next", ""))


def stated_below(node: Entry) -> set[Status]:
    stated = (stated_status(child) for child in descendants(node) if not names_a_group(child))
    return {status for status in stated if status}


def names_a_group(node: Entry) -> bool:
    return group_of(node.head.key) not in (None, REFERENCE)


def has_task_id(node: Entry) -> bool:
    return bool(_TASK_ID().match(node.head.text[:300]))


def has_boxes(node: Entry) -> bool:
    return bool(BOX().search(node.page.prose, node.body, node.end))


def has_list(node: Entry) -> bool:
    """Fields, such as those that snooze and done write, make no list."""
    page, span = node.page, (node.body, node.end)
    has_items = any(not _is_field(item[2]) for item in ANY_ITEM().finditer(page.prose, *span))
    return has_items or any(tables_in(page.text, page.prose, *span))


def lists_work_of_its_own(node: Entry) -> bool:
    """Under `Next steps:` or in a table of statuses. A mere tick on the heading never stands for these."""
    page, span = node.page, (node.body, node.own_end)
    if page.role not in ("other", "note") or "kind" in node.fields or "gate" in node.fields:
        return False
    rows = (row for table in tables_in(page.text, page.prose, *span) for row in read_rows(page, table, None))
    return any(rows) or has_labelled_work(page.prose, *span)


def first_line(node: Entry) -> str:
    """The first line of a heading's own text, if that is no comment."""
    prose = node.page.prose
    first = CONTENT().search(prose, node.body, node.own_end)
    return prose[first.start() : first.start() + 300].partition("\n")[0].strip() if first else ""


def starts_with_prose(node: Entry) -> bool:
    line = first_line(node)
    return not (line.startswith(("|", "\0")) or ANY_ITEM().match(line) or is_placeholder(line))


def introduces_list(node: Entry) -> bool:
    """Its text is a line that ends in a colon, or a bold label, and then the list."""
    line = first_line(node)
    after = node.page.prose.find(line, node.body) + len(line)
    is_label = line.rstrip("*").endswith((":", "：")) or (line.startswith("**") and line.endswith("**"))
    return is_label and bool(_LIST_BELOW().match(node.page.prose, after, node.own_end))


def starts_with_attribute(node: Entry) -> bool:
    item = ANY_ITEM().match(first_line(node))
    return bool(item and is_attribute(item[2]))


def is_one_step(node: Entry) -> bool:
    """A "Next step" section that describes one thing in prose instead of listing several."""
    if node.children or has_boxes(node) or ends_in_nothing(node):
        return False
    if has_list(node):
        return starts_with_prose(node) and bool(_SINGLE_STEP().match(node.head.key))
    if starts_with_prose(node):
        return not _POINTER().match(first_line(node))
    if not first_line(node):
        named = _NAMED_STEP().match(node.head.key)
        return bool(named and not is_placeholder(named[1]))
    return bool(_COMMANDS().match(node.page.text, node.body, node.own_end))


def ends_in_nothing(node: Entry) -> bool:
    """Its text says what belongs there, and then "(none)"."""
    last = node.page.prose[node.body : node.own_end].rstrip("\n-* \0").rpartition("\n")[2]
    return last.startswith(("(", "（")) and says_nothing(last)


def drop_listed_next(node: Entry) -> None:
    """Where the one sign of work is `Next steps:` over a list, the items are the tasks, not the heading.

    So is an item `Next: …` in a list that otherwise reports on a session.
    """
    if [key for key in node.fields if key in MEMORY_FIELDS or key in CASE_FIELDS] != ["next"]:
        return
    prose = node.page.prose
    fields = [field for field in find_fields(prose, node.body, node.own_end) if field.key == "next"]
    is_listed = any(_LIST_BELOW().match(prose, field.value_start, field.end) for field in fields)
    if is_listed or (_is_report(node) and any(ITEM().match(prose, field.start) for field in fields)):
        node.fields = {key: value for key, value in node.fields.items() if key != "next"}


def drop_fields_of_file(node: Entry) -> None:
    """A status or next action under "Summary", or signed below a closing rule, makes no task."""
    said = {"status", "next"}.intersection(node.fields)
    if not said or node.page.role != "other" or node.head.status or {"kind", "gate"} & node.fields.keys():
        return
    prose = node.page.prose
    rule = _RULE().search(prose, node.body, node.own_end)
    is_signed = (
        rule
        and CONTENT().search(prose, node.body, rule.start())
        and not any(field.key in said for field in find_fields(prose, node.body, rule.start()))
    )
    if is_signed or reports_state(node.head.key):
        node.fields = {key: value for key, value in node.fields.items() if key not in said}


def _is_report(node: Entry) -> bool:
    if node.page.role not in ("other", "note") or node.head.status:
        return False
    items = ITEM().finditer(node.page.prose, node.body, node.own_end)
    return sum(not item[1] and not _is_field(item[2]) for item in items) > 1


def _is_field(item: str) -> bool:
    return key_of(item.replace("：", ":").partition(":")[0][:30]) is not None


def split_off_strays(node: Entry) -> Sequence[Entry]:
    """A whole dated entry written one level too deep must not be closed or archived with this one."""
    children = node.children
    for index, child in enumerate(children):
        if child.head.leads and ("kind" in child.fields or "gate" in child.fields):
            node.children, node.end = children[:index], child.start
            return children[index:]
    return ()


def add_heading_fields(node: Entry) -> None:
    """Take in the fields that are written as sub-headings, such as `## Status`."""
    named = {key: child for child in reversed(node.children) if (key := key_of(child.head.key[:30]))}
    texts = {key: node.page.text[child.body : child.own_end] for key, child in named.items()}
    values = {key: clean_value(_COMMENT().sub("", text)) for key, text in texts.items()}
    node.fields = values | node.fields


def stamp_in_fields(node: Entry) -> str | None:
    """The day of writing, where a line such as `- Date: 2026-05-16` gives it."""
    found = _DATE_FIELD().search(node.page.prose, node.body, node.own_end)
    return found[1] if found else None


def add_fields_from_below(node: Entry) -> None:
    """Take in the fields that a sub-heading has cut off from the first ones."""
    for child in descendants(node):
        node.fields = {
            key: value for key, value in child.fields.items() if key in SHARED_FIELDS
        } | node.fields


def reshape(entry: Entry, shape: Shape, title: str) -> None:
    entry.shape = shape
    entry.head = read_headline(title)._replace(text="", status=None, markers=())
    entry.stamp = entry.head.stamp
