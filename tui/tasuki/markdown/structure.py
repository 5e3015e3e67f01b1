"""Which headings, items and rows of a file are its entries, and what status each has."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from tasuki.base.patterns import lazy
from tasuki.markdown import records
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.groups import (
    GUIDE,
    LOG,
    REFERENCE,
    WORK,
    Group,
    group_of,
    is_only_a_group,
    reports_state,
    says_not_started,
)
from tasuki.markdown.items import BOX, ITEM, has_open_box, read_items, status_of_boxes, steps_of
from tasuki.markdown.labels import Passage, passages_of, within
from tasuki.markdown.memo import Memo
from tasuki.markdown.overrides import close_overridden, override_of
from tasuki.markdown.records import CONTENT, has_boxes, has_list, has_task_id, has_work, stated_status
from tasuki.markdown.rows import read_rows
from tasuki.markdown.status import DONE, NONE, OPEN, Status, says_closed
from tasuki.markdown.tables import tables_in
from tasuki.markdown.titles import with_summary
from tasuki.markdown.tree import descendants, read_tree, title_of
from tasuki.markdown.whole_file import whole_file

_CALLED_A_TASK = lazy(r"\W{0,4}(?:task|タスク) ?\d", re.IGNORECASE)
_NUMBERED_WORK = lazy(r"\W{0,4}(?:[A-Za-z]+|タスク|フェーズ)[ -]?\d")
_LINK_ITEM = lazy(r"^[-*] \[[^\]\n]+\]\([^)\n]+\.md\)", re.MULTILINE)


class Structure:
    def __init__(self, page: Page, memo: Memo) -> None:
        self.page = page
        self.memo = memo
        self.entries: list[Entry] = []
        self.passages: list[tuple[Entry, Passage]] = []
        """The text of each section that is no task, in the order of the file."""
        self.root = root = read_tree(page, memo)
        self.title = title_of(root)
        self._section(root, self._group_of_file(), "")
        if not any(page.overrides.values()) and (whole := whole_file(root, self.title, self.entries)):
            self.entries = [whole]
            self.passages = [(node, passage._replace(group=REFERENCE)) for node, passage in self.passages]
        if page.overrides:
            close_overridden(page, self.entries)

    def _group_of_file(self) -> Group | None:
        """A file that is called TODO, by its title or its name, holds open work unless boxes say what is."""
        page, title = self.page, self.title
        if (override := override_of(self.root)) is not None:
            return OPEN if override else REFERENCE
        named = group_of(title.head.key) if title and not title.head.leads else None
        if named not in (OPEN, WORK) and not page.outline.body and page.role != "memory":
            named = OPEN if group_of(page.path.stem) == OPEN else named
        if named in (None, REFERENCE) or self._has_boxes:
            return None
        if title and (says_closed(title.fields.get("status", "")) or stated_status(title) == DONE):
            return None
        return OPEN if named == WORK else named

    def _group_below_title(self, top: Entry, context: Group | None) -> Group | None:
        """A title that only mentions open work leaves it to the sections, if any of them names some."""
        if context != OPEN or override_of(self.root):
            return context
        name = top.head.key or top.head.title
        if is_only_a_group(name) and not re.search(r"[:：]\s*\S", name):
            return OPEN
        return None if any(group_of(node.head.key) in (OPEN, WORK) for node in top.children) else OPEN

    def _visit(self, node: Entry, context: Group | None, group: str, stamp: str | None) -> None:
        node.group = group
        node.stamp = node.stamp or stamp
        head = node.head
        if head.leads and context is None and node.fields.get("kind") and not node.children:
            node.shape, node.implied = "record", OPEN  # The usual entry, spared the questions below.
            node.status = stated_status(node) or OPEN
            self._add_record(node)
        elif self.page.overrides and (override := override_of(node)) is not None:
            self._overridden(node, group, override)
        elif node is self.title and "gate" not in node.fields:
            self._section(node, context, group)
        elif head.leads:
            self._dated(node, context, group)
        elif head.key.startswith("YYYY"):
            self._section(node, GUIDE, group)
        elif "gate" in node.fields and context != GUIDE:
            self._record(node, context)
        else:
            self._undated(node, context, group)

    def _overridden(self, node: Entry, group: str, is_open: bool) -> None:
        if is_open and not (has_list(node) or node.children):
            self._record(node, OPEN)
        else:
            self._section(node, OPEN if is_open else REFERENCE, group)

    def _dated(self, node: Entry, context: Group | None, group: str) -> None:
        if node.head.is_case_id or self._is_dated_task(node, context):
            if node.fields or node.head.is_case_id or not _gathers_tasks(node):
                self._record(node, context)
            else:
                self._section(node, context, group)
            return
        # A day in a log is one note, unless it holds tasks.
        first, end = len(self.entries), node.end
        is_titled = node.head.title != node.head.key
        self._section(node, LOG if is_titled and context is None else context, group)
        if all(entry.status == NONE for entry in self.entries[first:]) and not _gathers_tasks(node):
            node.shape, node.end = "record", end
            self.entries[first:] = [node]

    def _is_dated_task(self, node: Entry, context: Group | None) -> bool:
        if self.page.role == "ledger" or context in (OPEN, DONE):
            return True
        if self.page.role == "memory" and context not in (LOG, GUIDE):
            return True
        self._drop_listed_next(node)
        return bool(stated_status(node)) and not self._holds_open_section(node)

    def _undated(self, node: Entry, context: Group | None, group: str) -> None:
        head = node.head
        named = group_of(head.key or head.text)
        self._drop_listed_next(node)
        is_dated = node.stamp is not None
        if named in (OPEN, WORK) and ("kind" in node.fields or self._is_task_by_status(node)):
            named = None
        if named == OPEN and records.is_one_step(node):
            self._record(node, OPEN)
        elif named == OPEN or (named is None and self._is_several_tasks(node)):
            self._section(node, DONE if _is_marked_done(node) else OPEN, group)
        elif named in (DONE, LOG, GUIDE):
            self._section(node, named, group)
        elif self._is_record(node, None if named and context == OPEN else context):
            self._record(node, context)
        else:
            self._section(
                node,
                within(None if context == REFERENCE and named else context, named, is_dated=is_dated),
                group,
            )

    @staticmethod
    def _drop_listed_next(node: Entry) -> None:
        if "next" in node.fields and records.lists_next_steps(node):
            node.fields = {key: value for key, value in node.fields.items() if key != "next"}

    @staticmethod
    def _is_task_by_status(node: Entry) -> bool:
        return "status" in node.fields and not node.children and stated_status(node) is not None

    def _is_several_tasks(self, node: Entry) -> bool:
        """A heading that says "not started" in brackets, over a list of things."""
        if (
            self.page.role == "ledger"
            or node.fields
            or _NUMBERED_WORK().match(node.head.key)
            or has_boxes(node)
        ):
            return False
        is_aside = any(marker.form == "aside" for marker in node.head.markers)
        if not (is_aside and says_not_started(node.head.key)) or records.starts_with_attribute(node):
            return False
        return len(
            ITEM.findall(self.page.prose, node.body, node.own_end)
        ) > 1 and not records.starts_with_prose(node)

    def _holds_open_section(self, node: Entry) -> bool:
        """A chapter such as a session's report, whose "Next steps" outlive whatever it says of itself."""
        if node.level > 2 or self.page.role == "ledger" or "kind" in node.fields or "gate" in node.fields:
            return False
        return any(group_of(child.head.key) == OPEN and has_list(child) for child in node.children)

    def _is_record(self, node: Entry, context: Group | None) -> bool:
        if context == GUIDE or self._holds_open_section(node) or _only_reports_state(node):
            return False
        stated, below = stated_status(node), records.stated_below(node)
        if stated:
            return OPEN not in below if stated == OPEN else not below
        if below:
            return False
        if "status" in node.fields and self.page.role == "ledger":
            return True
        if context == OPEN:
            return self._is_one_task(node)
        if context == DONE:
            return has_task_id(node) or records.starts_with_prose(node)
        return node.level in self._task_levels and has_task_id(node)

    def _is_one_task(self, node: Entry) -> bool:
        """Whether a heading among open work is a task, rather than the name of several."""
        if has_boxes(node):
            return node.level in self._task_levels and has_task_id(node)
        if has_task_id(node) or records.starts_with_attribute(node):
            return True
        if any(map(has_task_id, node.children)) or records.introduces_list(node):
            return False
        return records.starts_with_prose(node) or records.first_line(node).startswith("\0") > has_list(node)

    @cached_property
    def _task_levels(self) -> set[int]:
        """Levels at which this file keeps a heading per task."""
        counts = Counter(
            node.level
            for node in descendants(self.root)
            if node.level > 2 and (stated_status(node) or _CALLED_A_TASK().match(node.head.key))
        )
        return {level for level, count in counts.items() if count > 1}

    @cached_property
    def _has_boxes(self) -> bool:
        return bool(BOX.search(self.page.prose))

    @cached_property
    def _is_plain_list(self) -> bool:
        """A file that is one list, or an index of links: each line is an entry."""
        prose, outline = self.page.prose, self.page.outline
        if len(outline.headings) > 1:
            links = len(_LINK_ITEM().findall(prose))
            return links > 2 and links * 2 > len(ITEM.findall(prose))
        return not outline.body and len(ITEM.findall(prose)) > max(1, len(BOX.findall(prose)))

    def _record(self, node: Entry, context: Group | None) -> None:
        strays: Sequence[Entry] = ()
        node.shape = "record"
        if node.children:
            strays = records.split_off_strays(node)
            records.add_heading_fields(node)
            if node.is_standard_format or node.head.is_case_id:
                records.add_fields_from_below(node)
        node.head = with_summary(node)
        is_dated_memory = node.head.leads and context in (None, REFERENCE) and self.page.role == "memory"
        if context == DONE and not (node.head.leads and has_work(node)):
            node.implied = DONE
        elif context == OPEN or is_dated_memory or node.head.is_case_id or has_work(node):
            node.implied = OPEN
        else:
            node.implied = status_of_boxes(self.page.prose, node.body, node.end) or NONE
        node.status = stated_status(node) or node.implied
        self._add_record(node)
        for stray in strays:
            self._visit(stray, context, node.group, None)

    def _add_record(self, node: Entry) -> None:
        self.entries.append(node)
        if node.status == DONE and has_open_box(node) and not node.reads_as_case():
            self.entries += steps_of(node, self.memo)

    def _section(self, node: Entry, context: Group | None, group: str) -> None:
        page, entries = self.page, self.entries
        first = len(entries)
        is_top = node.level == 0 or node is self.title
        inner_group = "" if is_top else page.text[node.start : node.body]
        stamp = node.stamp if node.head.leads else None
        listed = self._listed_in(node, context)
        for entry in listed:
            entry.group, entry.stamp = inner_group, entry.stamp or stamp
        outer = [entry for entry in listed if not entry.is_step]
        gaps = zip(
            [node.body, *(e.end for e in outer)], [*(e.start for e in outer), node.own_end], strict=True
        )
        if any(CONTENT.search(page.text, *gap) for gap in gaps):
            entries.append(node)
        entries += listed
        if node is (self.title or self.root):
            context = self._group_below_title(node, context)
        if not self._runs(node.children):
            for child in node.children:
                self._visit(child, context, inner_group, stamp)
        inside = entries[first:]
        if not is_top and inside and all(entry.shape == "section" for entry in inside):
            entries[first:] = [node]
        else:
            node.end = node.own_end

    def _listed_in(self, node: Entry, context: Group | None) -> list[Entry]:
        """The items and rows in a section's own text."""
        page, whole = self.page, Passage(node.body, node.own_end, context)
        if context == GUIDE or node.own_end <= node.body + 2:
            self.passages.append((node, whole))
            return []
        listed: list[Entry] = []
        is_decided = page.overrides and override_of(node) is not None
        for passage in [whole] if is_decided else passages_of(page.prose, whole, is_dated=bool(node.stamp)):
            self.passages.append((node, passage))
            start, end, group = passage
            implied: Status | None = OPEN if group == OPEN else DONE if group == DONE else None
            for table in tables_in(page.text, page.prose, start, end):
                listed += read_rows(page, table, implied)
            if implied is None and ITEM.search(page.prose, start, end) and self._is_plain_list:
                implied = NONE
            listed += read_items(page, start, end, implied, self.memo)
        return _without_rows_in_items(sorted(listed, key=lambda entry: entry.start))

    def _runs(self, siblings: Sequence[Entry]) -> bool:
        """Read `Decision, Reason, Decision, Reason…` as one view-only entry per round."""
        if len(siblings) < 6:
            return False
        leader = siblings[0].head.key
        starts = [index for index, node in enumerate(siblings) if node.head.key == leader]
        if not 3 <= len(starts) <= len(siblings) // 2:
            return False
        if any(stated_status(node) or group_of(node.head.key) == OPEN for node in siblings):
            return False
        for first, following in zip(starts, [*starts[1:], len(siblings)], strict=True):
            run, text = siblings[first], self.page.text
            opening = text[run.body : run.own_end].strip("-* \n").partition("\n")[0]
            records.reshape(run, "run", opening or leader)
            run.end = siblings[following - 1].end
            self.entries.append(run)
        return True


def _gathers_tasks(day: Entry) -> bool:
    """A bare date gathers the day's tasks; with a title it is one entry."""
    if stated_status(day):
        return False
    is_bare = day.head.title == day.head.key
    return (is_bare and bool(day.children or has_boxes(day))) or any(
        c.fields.get("status") for c in day.children
    )


def _only_reports_state(node: Entry) -> bool:
    is_unmarked = node.page.role == "other" and node.head.status is None
    return is_unmarked and "status" in node.fields and not has_work(node) and reports_state(node.head.key)


def _is_marked_done(section: Entry) -> bool:
    """A tick before a heading is decoration as often as not."""
    return any(m.status == DONE and (m.form != "check" or m.start > 0) for m in section.head.markers)


def _without_rows_in_items(listed: list[Entry]) -> list[Entry]:
    """A table inside an item belongs to it."""
    kept: list[Entry] = []
    for entry in listed:
        if not (kept and entry.start < kept[-1].end and "row" in (entry.shape, kept[-1].shape)):
            kept.append(entry)
    return kept
