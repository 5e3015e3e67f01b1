"""Whether a heading is one task, or stands over several."""

import re
from collections import Counter
from functools import cached_property

from tasuki.base.patterns import lazy
from tasuki.markdown import records
from tasuki.markdown.entry import Entry
from tasuki.markdown.file_group import has_open_section, is_brief, is_numbered, name_and_title
from tasuki.markdown.groups import GUIDE, LOG, WORK, Group, group_of, says_not_started
from tasuki.markdown.items import BOX, ITEM, read_items
from tasuki.markdown.outline import HIDDEN
from tasuki.markdown.records import has_boxes, has_list, has_task_id, stated_status
from tasuki.markdown.status import DONE, OPEN
from tasuki.markdown.tree import descendants
from tasuki.markdown.vocabulary import PLAN_NAMES

_CALLED_A_TASK = lazy(r"\W{0,4}(?:task|タスク) ?\d", re.IGNORECASE)
_STAGE = lazy(r"\W{0,4}(?i:phase|milestone|sprint|stage|フェ[ーイ]ズ|マイルストーン|M) ?\d")
_PARTLY_DONE = lazy(r"[(（\[]\d\d?[%％]|🔄\W*$")
_NUMBERED_WORK = lazy(r"\W{0,4}(?:[A-Za-z]+|タスク|フェーズ)[ -]?\d")


class TaskHeadings:
    """For the undated headings of one file."""

    def __init__(self, root: Entry, title: Entry | None) -> None:
        self._root, self._title = root, title

    def is_task(self, node: Entry, context: Group | None) -> bool:
        if context == GUIDE or _holds_open_section(node):
            return False
        stated, below = stated_status(node), records.stated_below(node)
        if stated:
            return not below or (OPEN not in below and (stated == OPEN or _is_finished_whole(node)))
        if below:
            return False
        if "status" in node.fields and node.page.role == "ledger":
            return True
        if context == DONE:
            return has_task_id(node) or records.starts_with_prose(node)
        if context == OPEN and not has_boxes(node):
            return _describes_one_task(node)
        return node.level in self._task_levels and has_task_id(node) and not _has_open_list_below(node)

    def is_planned_stage(self, node: Entry) -> bool:
        """Such as "Phase 2: Sails": work by its file or its progress, unless it has tasks below."""
        if node.page.role != "other":
            return False
        if _STAGE().match(node.head.key):
            if not (self._is_plan_without_boxes or _PARTLY_DONE().search(node.head.key)):
                return False
        elif not (is_numbered(node) and self._is_brief_of_steps and group_of(node.head.key) is None):
            return False
        page, span = node.page, (node.body, node.end)
        has_marks = any(read_items(page, *span, None)) or records.stated_below(node)
        has_groups = any(group_of(child.head.key) in (OPEN, WORK, DONE) for child in descendants(node))
        has_lists = any(map(records.lists_work_of_its_own, (node, *descendants(node))))
        return not (has_marks or has_groups or has_lists)

    @cached_property
    def _is_plan_without_boxes(self) -> bool:
        names = name_and_title(self._root, self._title)
        return any(name in names for name in PLAN_NAMES) and self._is_live_without_boxes

    @cached_property
    def _is_brief_of_steps(self) -> bool:
        """With no "Next steps" to say what is left, its numbered headings do."""
        root = self._root
        return is_brief(root, self._title) and not has_open_section(root) and self._is_live_without_boxes

    @cached_property
    def _is_live_without_boxes(self) -> bool:
        return not (self._title and records.is_over(self._title)) and not BOX().search(self._root.page.prose)

    @cached_property
    def _task_levels(self) -> set[int]:
        """Levels at which this file keeps a heading per task."""
        counts = Counter(
            node.level
            for node in descendants(self._root)
            if node.level > 2 and (stated_status(node) or _CALLED_A_TASK().match(node.head.key))
        )
        return {level for level, count in counts.items() if count > 1}


def is_dated_task(node: Entry, context: Group | None) -> bool:
    """A date makes a task in a memory file or a ledger. Elsewhere it takes a status or a next action."""
    role = node.page.role
    if role == "ledger" or context in (OPEN, DONE) or (role == "memory" and context not in (LOG, GUIDE)):
        return True
    if node.head.is_case_id:
        return True
    records.drop_listed_next(node)
    return bool(stated_status(node)) and not _holds_open_section(node)


def gathers_tasks(day: Entry) -> bool:
    """A bare date gathers the day's tasks; with a title it is one entry."""
    if day.fields or day.head.is_case_id or stated_status(day):
        return False
    if day.head.title == day.head.key and (day.children or has_boxes(day)):
        return True
    return any(child.fields.get("status") for child in day.children)


def has_task_fields(node: Entry) -> bool:
    """These make a heading one task, even if its words could name a list."""
    has_status = "status" in node.fields and not node.children and stated_status(node) is not None
    return has_status or "kind" in node.fields


def lists_unstarted_work(node: Entry) -> bool:
    """A heading that says "not started" in round brackets, straight over several things."""
    if not (any(marker.form == "aside" for marker in node.head.markers) and says_not_started(node.head.key)):
        return False
    if node.page.role == "ledger" or node.fields or _NUMBERED_WORK().match(node.head.key) or has_boxes(node):
        return False
    items = ITEM().findall(node.page.prose, node.body, node.own_end)
    return len(items) > 1 and not (records.starts_with_prose(node) or records.starts_with_attribute(node))


def _describes_one_task(node: Entry) -> bool:
    """For a heading among open work."""
    if records.ends_in_nothing(node) and not has_task_id(node):
        return False
    if has_task_id(node) or records.starts_with_attribute(node):
        return True
    if any(map(has_task_id, node.children)) or records.introduces_list(node):
        return False
    is_only_code = records.first_line(node).startswith(HIDDEN) and not has_list(node)
    return is_only_code or records.starts_with_prose(node)


def _holds_open_section(node: Entry) -> bool:
    """A chapter such as a session's report, whose "Next steps" outlive whatever it says of itself."""
    if _is_only_ticked(node) and records.lists_work_of_its_own(node):
        return True
    if node.level > 2 or node.page.role == "ledger" or "kind" in node.fields or "gate" in node.fields:
        return False
    return _has_open_list_below(node)


def _is_only_ticked(node: Entry) -> bool:
    """By `✅` or 「（完了）」, as a report is. A box or a `[done]` tag closes all that is under it."""
    forms = {marker.form for marker in node.head.markers if marker.status == DONE}
    return bool(forms) and forms <= {"check", "aside", "bold"}


def _is_finished_whole(node: Entry) -> bool:
    """By the dated tag that `done` gives a parent. Under any other mark, the sub-headings are the tasks."""
    is_tagged = not _is_only_ticked(node) and node.head.done_stamp is not None
    return is_tagged and not any(group_of(one.head.key) in (OPEN, WORK) for one in descendants(node))


def _has_open_list_below(node: Entry) -> bool:
    return any(group_of(child.head.key) == OPEN and has_list(child) for child in node.children)
