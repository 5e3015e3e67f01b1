"""The walk through a file's headings that gives its entries, each with its status."""

from collections.abc import Sequence

from tasuki.markdown import records, task_headings
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.file_group import (
    group_of_file,
    group_of_opening,
    group_of_sections,
    sections_beside_steps,
)
from tasuki.markdown.groups import GUIDE, LOG, REFERENCE, WORK, Group, group_of
from tasuki.markdown.items import has_open_box, status_of_boxes, steps_of
from tasuki.markdown.labels import within
from tasuki.markdown.memo import Memo
from tasuki.markdown.overrides import close_overridden, override_of
from tasuki.markdown.records import CONTENT, has_list, has_work, stated_status
from tasuki.markdown.runs import read_runs
from tasuki.markdown.section_lists import SectionLists
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.markdown.task_headings import TaskHeadings, gathers_tasks, is_dated_task
from tasuki.markdown.titles import with_summary
from tasuki.markdown.tree import read_tree, title_of
from tasuki.markdown.whole_file import whole_file


class Structure:
    """`context` is what the headings above say about a node, and `group` the line of the nearest."""

    def __init__(self, page: Page, memo: Memo) -> None:
        self.page = page
        self.memo = memo
        self.entries: list[Entry] = []
        self.root = root = read_tree(page, memo)
        self.title = title_of(root)
        self._tasks, self._lists = TaskHeadings(root, self.title), SectionLists(page, memo)
        self._section(root, group_of_file(root, self.title), "")
        self.passages = self._lists.passages
        if not any(page.overrides.values()) and (whole := whole_file(root, self.title, self.entries)):
            self.entries = [whole]
            self.passages = [(node, passage._replace(group=REFERENCE)) for node, passage in self.passages]
        if page.overrides:
            close_overridden(page, self.entries)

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
        if gathers_tasks(node):
            self._section(node, context, group)
        elif is_dated_task(node, context):
            self._record(node, context)
        else:
            self._logged_day(node, context, group)

    def _logged_day(self, node: Entry, context: Group | None, group: str) -> None:
        """It is one note, unless it holds tasks."""
        first, end = len(self.entries), node.end
        is_titled = node.head.title != node.head.key
        self._section(node, LOG if is_titled and context is None else context, group)
        if all(entry.status == NONE for entry in self.entries[first:]):
            node.shape, node.end = "record", end
            self.entries[first:] = [node]

    def _undated(self, node: Entry, context: Group | None, group: str) -> None:
        named = group_of(node.head.key or node.head.text)
        records.drop_listed_next(node)
        records.drop_fields_of_file(node)
        if (named in (OPEN, WORK) and task_headings.has_task_fields(node)) or (
            named == WORK and _is_marked_done(node)
        ):
            named = None
        if named == OPEN and context == GUIDE and not has_list(node):
            self._section(node, GUIDE, group)  # Its text says what to write there.
        elif named == OPEN and records.is_one_step(node):
            self._record(node, OPEN)
        elif named == OPEN or (named in (None, WORK) and task_headings.lists_unstarted_work(node)):
            self._section(node, DONE if _is_marked_done(node) else OPEN, group)
        elif named in (DONE, LOG, GUIDE):
            self._section(node, named, group)
        elif context in (None, REFERENCE) and named != WORK and self._tasks.is_planned_stage(node):
            self._record(node, OPEN)
        elif self._tasks.is_task(node, None if context == OPEN and _heads_others(node, named) else context):
            self._record(node, context)
        else:
            self._section(node, within(context, named, is_dated=node.stamp is not None), group)

    def _record(self, node: Entry, context: Group | None) -> None:
        strays: Sequence[Entry] = ()
        node.shape = "record"
        if node.children:
            strays = records.split_off_strays(node)
            records.add_heading_fields(node)
            if node.is_standard_format or node.head.is_case_id:
                records.add_fields_from_below(node)
        node.head, node.stamp = with_summary(node), node.stamp or records.stamp_in_fields(node)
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
        if node.status == DONE and has_open_box(node):
            self.entries += steps_of(node, self.memo)

    def _section(self, node: Entry, context: Group | None, group: str) -> None:
        page, entries = self.page, self.entries
        first = len(entries)
        is_top = node.level == 0 or node is self.title
        inner_group = "" if is_top else page.text[node.start : node.body]
        stamp = node.stamp if node.head.leads else None
        listed = self._lists.entries_in(node, group_of_opening(node, context) if is_top else context)
        for entry in listed:
            entry.group, entry.stamp = inner_group, entry.stamp or stamp
        if _has_text_besides(node, listed):
            entries.append(node)
        entries += listed
        aside: set[int] = set()
        if node is (self.title or self.root):
            context = group_of_sections(self.root, node, context)
            aside = {child.start for child in sections_beside_steps(node, context)}
        if runs := read_runs(node.children):
            entries += runs
        else:
            for child in node.children:
                self._visit(child, None if child.start in aside else context, inner_group, stamp)
        inside = entries[first:]
        if not is_top and inside and all(entry.shape == "section" for entry in inside):
            entries[first:] = [node]
        else:
            node.end = node.own_end


def _has_text_besides(section: Entry, listed: list[Entry]) -> bool:
    outer = [entry for entry in listed if not entry.is_step]
    starts = [section.body, *(entry.end for entry in outer)]
    ends = [*(entry.start for entry in outer), section.own_end]
    return any(CONTENT().search(section.page.text, *gap) for gap in zip(starts, ends, strict=True))


def _heads_others(node: Entry, named: Group | None) -> bool:
    """Among open work, whether a heading's name keeps it from being one task."""
    return named == REFERENCE or (named == WORK and bool(node.children or has_list(node)))


def _is_marked_done(section: Entry) -> bool:
    """A tick before a heading is decoration as often as not."""
    return any(m.status == DONE and (m.form != "check" or m.start > 0) for m in section.head.markers)
