"""List items that are entries."""

import re
from collections.abc import Iterator
from functools import cached_property

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import BULLET, PROSE_LINE, TYPED_NUMBER, key_of
from tasuki.markdown.groups import WORK, names_criteria
from tasuki.markdown.headline import Headline, Marker, with_defined_sign
from tasuki.markdown.labels import ITEM_START, heads_list, label_group
from tasuki.markdown.memo import Memo
from tasuki.markdown.outline import HIDDEN
from tasuki.markdown.status import DONE, NONE, OPEN, Status, is_placeholder, plain, says_nothing
from tasuki.markdown.titles import with_wrapped_lines

_SPACE = r"[ \t\u3000\xa0]"
MARGIN = rf"{_SPACE}*+(?:>[ \t\xa0>]*+|)"
"""What stands before a bullet: its indent, and the `>` of a quotation or callout."""
ITEM = lazy(rf"^({_SPACE}*+){BULLET}(?![-* ]*$)(\S.*)", re.MULTILINE)
BOX = lazy(rf"^{MARGIN}{BULLET}\[([ \xa0xX])\](?![(\[])", re.MULTILINE)
OPEN_BOX = lazy(
    rf"^{MARGIN}{BULLET}[\[［][ \u3000\xa0{words.BOX_STATES}]?[\]］](?![(\[])[^\w\n]*+\w", re.MULTILINE
)
ANY_ITEM = lazy(rf"^({MARGIN}){ITEM_START}(?![-* ]*$)(\S.*)", re.MULTILINE)
# A line that starts in bold or with a sign such as ■ is a caption for what follows.
# Lines numbered `①` are the steps of a bullet above them, and the siblings of one another.
_SUBTREE = lazy(
    rf"({MARGIN})(?:{TYPED_NUMBER}(?P<typed>)|).*+(?:\n(?:[ \t\xa0]*+\n)*+\1{_SPACE}++\S.*+"
    rf"|\n(?=[^\W_]|[`(（「])(?!.*[:：]\s*\n)(?(typed)(?!{BULLET})){PROSE_LINE})*+\n?"
)
_SIGNS = words.CHECK_MARKS + words.EMPTY_BOXES + words.UNDER_WAY_SIGNS
_MAY_BE_MARKED = lazy(
    rf"^(?:[\[［【{_SIGNS}]|~~|[^:：]{{1,20}}[:：])|[\]】)）`{words.CHECK_MARKS}\ufe0f]$|[:：→…—–-].{{1,24}}$"
)
_DECORATED_ITEM = lazy(
    rf"^{MARGIN}{BULLET}(?![{_SIGNS}{words.FAILED_SIGNS}⚠🔴🟡🟢📋])[\u2600-\u27bf\U0001f300-\U0001faff]",
    re.MULTILINE,
)
_LABELLED = lazy(r"[*_]*+((?:TODO|FIXME)(?=\()|[^:：*]{1,24})(?:\([^()]{1,24}\))?[*_]*+[:：][*_\s]*(.*)")
_A_COUNT = lazy(r"~?\d[\d/,.%]* ?\w*\W*(?:\(.*\))?")
_RANKING = lazy(words.RANKING)
_REPORTED = lazy(words.JA_REPORTED)
_DEEPEST_LABEL = 3


def read_items(
    page: Page, start: int, end: int, implied: Status | None, memo: Memo | None = None
) -> Iterator[Entry]:
    """The items that carry a mark; with `implied`, every other top-level item too.

    Nested boxes belong to their item, unless it is done and one of them is not: then they follow it.
    """
    return _List(page, start, end, implied, memo or Memo(page), 0).entries()


class _List:
    def __init__(self, page: Page, start: int, end: int, implied: Status | None, memo: Memo, depth: int):
        self.page = page
        self.start = start
        self.end = end
        self.implied = implied
        self.memo = memo
        self.depth = depth

    def entries(self) -> Iterator[Entry]:
        prose, legend = self.page.prose, self.page.legend
        position = nested_until = steps_until = self.start
        while line := ANY_ITEM().search(prose, position, self.end):
            position = line.end()
            text = line[2].rstrip()
            plain_counts = self.implied is not None and line.start() >= nested_until and self._is_own(line)
            may_gather = len(text) < 60 and prose.startswith((f"{line[1]} ", f"{line[1]}\t"), position + 1)
            if heads_list(line[0].rstrip()):
                continue
            if text[0] == HIDDEN or (legend.signs and legend.holds(line.start())):
                continue
            if not (plain_counts or may_gather or text[0] in legend.signs or _MAY_BE_MARKED().search(text)):
                continue
            entry = self._entry(line)
            stated = self._stated(entry.head)
            is_step = entry.start < steps_until
            if stated is None and may_gather and not is_step and self._gathers_work(entry):
                yield from _List(self.page, position, entry.end, OPEN, self.memo, self.depth + 1).entries()
                position = entry.end
                continue
            if not self._is_entry(entry, stated, plain_counts):
                nested_until = max(nested_until, entry.end)
                continue
            entry.status = stated or (entry.implied != NONE and entry.head.status) or entry.implied
            entry.is_step = is_step
            if entry.status == DONE and has_open_box(entry):
                nested_until, steps_until = max(nested_until, entry.end), max(steps_until, entry.end)
            else:
                position = entry.end
            entry.head = with_wrapped_lines(entry)
            yield entry

    def _is_own(self, line: re.Match[str]) -> bool:
        """A plain bullet in a quotation is somebody else's, unless its label is in there too."""
        return ">" not in line[1] or line.start() < self._end_of_callout

    @cached_property
    def _end_of_callout(self) -> int:
        callout = re.compile(r"(?:>.*\n?)*").match(self.page.prose, self.start, self.end)
        return callout.end() if callout else self.start

    def _entry(self, line: re.Match[str]) -> Entry:
        subtree = _SUBTREE().match(self.page.prose, line.start(), self.end)
        assert subtree
        _, head, fields = self.memo.read(line[2].rstrip(), *line.span(), subtree.end(), is_item=True)
        if (defined := self.page.legend.signs.get(line[2][0], NONE)) != NONE:
            head = with_defined_sign(head, defined)
        entry = Entry(self.page, *line.span(), subtree.end(), 0, head, fields)
        entry.shape, entry.implied = "item", self.implied or NONE
        return entry

    def _stated(self, head: Headline) -> Status | None:
        """What the item itself says, wherever it stands."""
        if any(self._is_mark(head, marker) for marker in head.markers):
            return head.status
        labelled = _LABELLED().match(head.text)
        if labelled and _is_open_label(labelled[1]):
            is_empty = is_placeholder(labelled[2]) or _A_COUNT().fullmatch(labelled[2])
            return None if is_empty else head.status or OPEN
        return None

    def _is_mark(self, head: Headline, marker: Marker) -> bool:
        written = head.text[marker.start : marker.end]
        if marker.form == "sign":
            is_certain = written[0] in words.EMPTY_BOXES or self.page.legend.signs.get(written[0]) == OPEN
            return is_certain or not self._is_decorated
        if marker.form == "aside":
            return marker.status == OPEN and plain(written).rstrip(") ") not in words.ORDINARY_WORDS
        if marker.form == "check":
            return marker.start == 0
        return marker.form != "bold" and marker.removable

    @cached_property
    def _is_decorated(self) -> bool:
        return bool(_DECORATED_ITEM().search(self.page.prose, self.start, self.end))

    def _gathers_work(self, entry: Entry) -> bool:
        """An item that is only a label, such as `Next steps:` or, among open work, `Phase 2:`."""
        if self.depth > _DEEPEST_LABEL or not ANY_ITEM().search(self.page.prose, entry.body, entry.end):
            return False
        text = entry.head.text
        named = label_group(text)
        if self.implied != OPEN:
            return named == OPEN and self.implied != DONE
        is_stage = text.rstrip("*").endswith((":", "：")) and any(
            word in text.lower() for word in words.STAGES
        )
        return (is_stage and not _heads_finished(text)) or named in (OPEN, WORK)

    def _is_entry(self, entry: Entry, stated: Status | None, plain_counts: bool) -> bool:
        title = entry.head.title
        if stated and entry.head.markers and entry.head.markers[0].form != "box" and _only_counts(title):
            return False
        if stated:
            return bool(title) and not (len(title) < 12 and title[0].isalnum() and says_nothing(title))
        if not plain_counts or is_placeholder(title):
            return False
        if self.implied == OPEN and (
            is_attribute(title)
            or _is_remark(title)
            or _heads_finished(entry.head.text)
            or _only_ranks(title)
            or _only_reports(entry)
        ):
            return False
        # A bullet that only gathers checkboxes gives way to them.
        return not BOX().search(self.page.prose, entry.body, entry.end)


def open_label_of(text: str) -> str:
    """Such as `TODO: `, as it is written at the start of an item. Empty if there is none."""
    labelled = _LABELLED().match(text)
    return text[: labelled.start(2)] if labelled and _is_open_label(labelled[1]) else ""


def _is_open_label(label: str) -> bool:
    """It may have a remark, as 「未実施（要確認）」 has, unless that closes it."""
    name, _, remark = plain(label).partition("(")
    return name.strip() in words.OPEN_LABELS and not remark.startswith(
        (*words.DONE_STATES, *words.CLOSED_STATES)
    )


def _only_ranks(title: str) -> bool:
    text = plain(title)
    return ":" in text and bool(_RANKING().fullmatch(re.sub(r"\([^()]*\)", "", text)))


def _only_reports(entry: Entry) -> bool:
    """One sentence such as 「設定を更新しました。」, with nothing under it."""
    title = entry.head.title
    return "ました" in title and entry.end <= entry.body + 1 and bool(_REPORTED().fullmatch(title))


def _heads_finished(text: str) -> bool:
    """As `Completed in phase 1:` does. "Complete the form:" is a task."""
    return text.rstrip("*").endswith((":", "：")) and plain(text).startswith(words.FINISHED_BEGINNINGS)


def _only_counts(title: str) -> bool:
    """As in a legend or a tally: `🚧 In progress`, 「⏳ 未着手: 45個」."""
    state, _, count = plain(title).partition(":")
    is_state = state.strip() in (*words.OPEN_STATES, *words.DONE_STATES)
    return is_state and (not count or bool(_A_COUNT().fullmatch(count.strip())))


def _is_remark(text: str) -> bool:
    """As `Note: it is oak`, `Fixed: the leak` and `Blocked: none` are."""
    if not (labelled := _LABELLED().match(text)):
        return False
    label = plain(labelled[1])
    if label in words.OPEN_LABELS:
        return bool(labelled[2]) and says_nothing(labelled[2])
    if label in words.DONE_STATES:
        return label != "complete"
    return (
        label in words.REMARKS
        or names_criteria(label)
        or (not label.isascii() and label.endswith(words.REMARKS))
    )


def is_attribute(text: str) -> bool:
    """Such as `Priority: high`, which describes a task and is none."""
    labelled = _LABELLED().match(text)
    if not labelled:
        return False
    return plain(labelled[1]) in words.ATTRIBUTES or key_of(labelled[1]) in ("status", "updated", "deadline")


def has_open_box(entry: Entry) -> bool:
    return bool(OPEN_BOX().search(entry.page.prose, entry.body, entry.end))


def steps_of(entry: Entry, memo: Memo | None = None) -> Iterator[Entry]:
    """The checkboxes inside an entry."""
    for step in read_items(entry.page, entry.body, entry.end, None, memo):
        if any(marker.form in ("box", "strike") or marker.status == DONE for marker in step.head.markers):
            step.is_step, step.group, step.stamp = True, entry.group, step.stamp or entry.stamp
            yield step


def status_of_boxes(prose: str, start: int, end: int) -> Status | None:
    if not BOX().search(prose, start, end):
        return None
    return OPEN if OPEN_BOX().search(prose, start, end) else DONE
