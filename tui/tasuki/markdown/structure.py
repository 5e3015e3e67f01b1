"""Which headings and items of a file are its entries, and what status each has."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry, Page, Shape
from tasuki.markdown.fields import clean_value, key_of, read_values
from tasuki.markdown.front_matter import unquoted
from tasuki.markdown.headline import Headline, read_headline
from tasuki.markdown.items import BOX, ITEM, has_open_box, read_items, status_of_boxes, steps_of
from tasuki.markdown.memo import Memo
from tasuki.markdown.status import DONE, NONE, OPEN, Group, Status, group_of, says_nothing, status_of_value

DONE_KINDS = ("完了記録", "Completion record", "completion record")
_TASK_ID = lazy(r"\W*(?:[A-Za-z]+[ -]?)?\d+(?:[.-]\w+)*[.:：]|.*(?:`\[[^`]+\]`|`\w+:[^`]+`)$")
_CALLED_A_TASK = lazy(r"\W{0,4}(?:task|タスク) ?\d", re.IGNORECASE)
_SINGLE_STEP = lazy(r"\W*(?:next (?:step|action)\b|次の一手|次の?アクション)", re.IGNORECASE)
_DECISION_PARTS = lazy(
    r"status|context\b.*|decision(?: outcome)?|consequences|ステータス|背景|決定|結果|影響"
)
_FOOTER_LINE = lazy(r"\s*|\[[^\]]+\]: .*|<!--.*-->\s*|[*_]*(?i:最終更新|last updated)[*_]*[:：].*")
_CONTENT = re.compile(r"^(?![-*_ \t]*$).", re.MULTILINE)
_LINK_ITEM = lazy(r"^[-*] \[[^\]\n]+\]\([^)\n]+\.md\)", re.MULTILINE)


def stated_status(entry: Entry) -> Status | None:
    """What an entry's own heading and fields say, before anything around it is considered."""
    fields = entry.fields
    if entry.head.status == DONE or entry.kind in DONE_KINDS:
        return DONE
    if "status" in fields and (status := entry.head.status or status_of_value(fields["status"])):
        return status
    return entry.head.status or (OPEN if _has_work(entry) else None)


def _has_work(entry: Entry) -> bool:
    fields = entry.fields
    return bool(fields.get("kind") or fields.get("gate")) or not says_nothing(fields.get("next", ""))


def _footer_start(text: str, after: int) -> int:
    """Link definitions, comments and an update line below the last rule are the file's, not an entry's."""
    rule = text.rfind("\n\n---\n", after)
    lines = text[rule + 6 :].split("\n") if rule >= 0 else []
    is_footer = any(lines) and all(_FOOTER_LINE().fullmatch(line) for line in lines)
    return rule + 2 if is_footer else len(text)


class Structure:
    def __init__(self, page: Page, memo: Memo) -> None:
        self.page = page
        self.memo = memo
        self.entries: list[Entry] = []
        self._headings: list[Entry] = []
        root = self._tree()
        tops = [node for node in root.children if node.level == 1]
        # A lone dated `#` heading is an entry, unless it leaves its fields to the front matter.
        is_title = len(tops) == 1 and not (tops[0].head.leads and (tops[0].fields or not page.outline.body))
        self.title = tops[0] if is_title else None
        self._section(root, None, "")
        if whole := self._whole_file(root):
            self.entries = [whole]

    def _tree(self) -> Entry:
        page, read = self.page, self.memo.read
        text, headings = page.text, page.outline.headings
        ends = [
            *(heading[0] for heading in headings),
            _footer_start(text, headings[-1][1] if headings else len(text)),
        ]
        start = page.outline.body
        root = Entry(
            page, start, start, ends[0], 0, Headline("", "", page.path.stem, None, False, None, ()), {}
        )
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
            self._headings.append(node)
        for node in stack:
            node.end = ends[-1]
        return root

    def _visit(self, node: Entry, context: Group | None, group: str, stamp: str | None) -> None:
        node.group = group
        node.stamp = node.stamp or stamp
        head = node.head
        if head.leads and context is None and node.fields.get("kind") and not node.children:
            node.shape, node.implied = "record", OPEN  # The usual entry, spared the questions below.
            node.status = stated_status(node) or OPEN
            self._add_record(node)
        elif head.leads and (node.fields or head.is_case_id) and node is not self.title:
            self._record(node, context)
        elif head.key.startswith("YYYY"):
            self._section(node, "guide", group)
        elif not head.leads and "gate" not in node.fields and (named := group_of(head.key or head.text)):
            if named == OPEN and self._is_one_step(node):
                self._record(node, OPEN)
            else:
                self._section(node, None if node is self.title and self._has_boxes else named, group)
        elif self._is_record(node, context):
            self._record(node, context)
        else:
            self._section(node, context, group)

    def _is_record(self, node: Entry, context: Group | None) -> bool:
        stated = stated_status(node)
        if "gate" in node.fields and context != "guide":
            return True
        if node is self.title or (context == "guide" and not node.head.leads):
            return False
        below = self._stated_below(node)
        if node.head.leads:
            # A bare date gathers the day's tasks; with a title it is one entry.
            bare = node.head.title == node.head.key
            gathers = bare and (node.children or BOX.search(self.page.prose, node.body, node.end))
            return bool(stated) or not (gathers or any(child.fields.get("status") for child in node.children))
        if stated:
            return OPEN not in below if stated == OPEN else not below
        if below:
            return False
        if "status" in node.fields and self.page.role == "ledger":
            return True
        if context in (OPEN, DONE):
            return bool(_TASK_ID().match(node.head.text[:300])) or self._starts_with_prose(node)
        return node.level in self._task_levels and bool(_TASK_ID().match(node.head.text[:300]))

    def _is_one_step(self, node: Entry) -> bool:
        """A "Next step" section that describes one thing in prose instead of listing several."""
        if (
            node.children
            or not self._starts_with_prose(node)
            or BOX.search(self.page.prose, node.body, node.end)
        ):
            return False
        return bool(_SINGLE_STEP().match(node.head.key)) or not ITEM.search(
            self.page.prose, node.body, node.end
        )

    def _starts_with_prose(self, node: Entry) -> bool:
        prose = self.page.prose
        first = _CONTENT.search(prose, node.body, node.own_end)
        if not first or ITEM.match(prose, first.start()) or first[0] in "|\0":
            return False
        return not says_nothing(prose[first.start() : first.start() + 80].partition("\n")[0])

    def _stated_below(self, node: Entry) -> set[Status]:
        found: set[Status] = set()
        for child in node.children:
            found |= self._stated_below(child)
            if (stated := stated_status(child)) and not group_of(child.head.key):
                found.add(stated)
        return found

    @cached_property
    def _task_levels(self) -> set[int]:
        """Levels at which this file keeps a heading per task."""
        counts = Counter(
            node.level
            for node in self._headings
            if node.level > 2 and (stated_status(node) or _CALLED_A_TASK().match(node.head.key))
        )
        return {level for level, count in counts.items() if count > 1}

    @cached_property
    def _has_boxes(self) -> bool:
        return bool(BOX.search(self.page.prose))

    @cached_property
    def _is_plain_list(self) -> bool:
        """A file that is one list, or an index of links: each line is an entry."""
        prose, body = self.page.prose, self.page.outline.body
        if len(self._headings) > 1:
            links = len(_LINK_ITEM().findall(prose))
            return links > 2 and links * 2 > len(ITEM.findall(prose))
        return not body and not self._has_boxes and len(ITEM.findall(prose)) > 1

    def _record(self, node: Entry, context: Group | None) -> None:
        strays: Sequence[Entry] = ()
        if node.children:
            strays = self._split_off_strays(node)
            self._read_heading_fields(node)
        node.shape = "record"
        is_dated_memory = node.head.leads and context is None and self.page.role == "memory"
        if context == DONE and not (node.head.leads and _has_work(node)):
            node.implied = DONE
        elif context == OPEN or is_dated_memory or node.head.is_case_id or _has_work(node):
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

    @staticmethod
    def _split_off_strays(node: Entry) -> Sequence[Entry]:
        """A whole dated entry written one level too deep must not be closed or archived with this one."""
        children = node.children
        for index, child in enumerate(children):
            if child.head.leads and ("kind" in child.fields or "gate" in child.fields):
                node.children, node.end = children[:index], child.start
                return children[index:]
        return ()

    def _read_heading_fields(self, node: Entry) -> None:
        named = {key: child for child in reversed(node.children) if (key := key_of(child.head.key[:30]))}
        values = {
            key: clean_value(self.page.text[child.body : child.own_end]) for key, child in named.items()
        }
        node.fields = values | node.fields

    def _section(self, node: Entry, context: Group | None, group: str) -> None:
        page, entries = self.page, self.entries
        first = len(entries)
        is_top = node.level == 0 or node is self.title
        inner_group = "" if is_top else page.text[node.start : node.body]
        stamp = node.stamp if node.head.leads else None
        implied: Status | None = None
        if context in (OPEN, DONE):
            implied = OPEN if context == OPEN else DONE
        elif node.own_end > node.body + 2 and self._is_plain_list:
            implied = NONE
        items = (
            [] if context == "guide" else list(read_items(page, node.body, node.own_end, implied, self.memo))
        )
        for item in items:
            item.group, item.stamp = inner_group, item.stamp or stamp
        outer = [item for item in items if not item.is_step]
        gaps = zip(
            [node.body, *(i.end for i in outer)], [*(i.start for i in outer), node.own_end], strict=True
        )
        if any(_CONTENT.search(page.text, *gap) for gap in gaps):
            entries.append(node)
        entries += items
        if not self._runs(node.children):
            for child in node.children:
                self._visit(child, context, inner_group, stamp)
        inside = entries[first:]
        if not is_top and inside and all(entry.shape == "section" for entry in inside):
            entries[first:] = [node]
        else:
            node.end = node.own_end

    def _runs(self, siblings: Sequence[Entry]) -> bool:
        """Read `Decision, Reason, Decision, Reason…` as one view-only entry per round."""
        if len(siblings) < 6:
            return False
        leader = siblings[0].head.key
        starts = [index for index, node in enumerate(siblings) if node.head.key == leader]
        if not 3 <= len(starts) <= len(siblings) // 2 or any(stated_status(node) for node in siblings):
            return False
        for first, following in zip(starts, [*starts[1:], len(siblings)], strict=True):
            run, text = siblings[first], self.page.text
            opening = text[run.body : run.own_end].strip("-* \n").partition("\n")[0]
            self._reshape(run, "run", opening or leader)
            run.end = siblings[following - 1].end
            self.entries.append(run)
        return True

    @staticmethod
    def _reshape(entry: Entry, shape: Shape, title: str) -> None:
        entry.shape = shape
        entry.head = read_headline(title)._replace(text="", status=None, markers=())
        entry.stamp = entry.head.stamp

    def _whole_file(self, root: Entry) -> Entry | None:
        """A note with front matter, a decision record or a single task: one entry."""
        page, top = self.page, self.title or root
        if any(entry.shape not in ("section", "item") for entry in self.entries):
            return None
        written = read_values(page.text, page.prose, 0, page.outline.body)
        front = {key: unquoted(value) for key, value in written.items()}
        whole = Entry(page, 0, top.body, len(page.text), top.level, top.head, {})
        whole.own_end, whole.children = top.own_end, top.children
        whole.fields = front | read_values(page.text, page.prose, top.body, top.own_end)
        stated = stated_status(whole)
        self._read_heading_fields(whole)
        stated = stated or status_of_value(whole.fields.get("status", ""))
        parts = sum(bool(_DECISION_PARTS().fullmatch(child.head.key.lower())) for child in top.children)
        is_note = "name" in front and not top.children and page.role == "other"
        is_task = stated is not None and (page.role != "memory" or not top.children)
        if any(entry.status != NONE for entry in self.entries) and not (is_task and "name" in front):
            return None
        if not (is_note or is_task or parts > 1):
            return None
        if self.title:
            whole.shape = "file"
        else:
            self._reshape(whole, "file", front.get("name") or page.path.stem)
        whole.status = stated or NONE
        return whole
