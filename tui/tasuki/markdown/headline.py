"""An entry's first line: its date, its status markers, and the title that remains."""

import re
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import DAY, STAMP
from tasuki.markdown.fields import key_of
from tasuki.markdown.status import DONE, OPEN, Status, plain, status_of_tag
from tasuki.markdown.vocabulary import (
    BOX_STATES,
    BOX_TICKS,
    CHECK_MARKS,
    DONE_STATES,
    EMPTY_BOXES,
    UNDER_WAY_SIGNS,
)

_LONGEST = 2000  # Of a struck-out title.
_MOST_MARKERS = 200
_MAY_HOLD_MARKER = lazy(rf"[\[［【)）`*~{CHECK_MARKS}]")
_CHECK = rf"[{CHECK_MARKS}]\ufe0f?"
_MARKER = lazy(
    rf"(?=[\[［【(（`*~{CHECK_MARKS}])(?:"  # This spares most characters all of the choices.
    r"(?P<box>^[\[［](?P<tick>[ \xa0\u3000xXｘＸ✓✔✅☑/~>-]?)\ufe0f?[\]］](?![(\[]))"
    r"|(?<![\\\[])`?[\[［【](?P<tag>[^\[\]［］【】]{1,160})[\]］】](?![(\]])`?"
    r"|(?<!\\)`\w{1,8}:(?P<label>[^`\s]{2,12})`"
    r"|(?<![\\\]])[(（](?P<aside>[^()（）]{2,40}(?=[)）]\s*$)"
    r"|(?<=^.)(?i:done|fixed|完了|済)(?=[)）] ))[)）](?:\s*$)?"
    r"|(?<!\\)\*\*(?P<bold>[A-Z][A-Z ]{2,14}|完了)\*\*\s*$"
    rf"|(?P<check>^{_CHECK}|(?<=[-–—:] ){_CHECK}|{_CHECK}(?: ?\(?{DAY}\)?)?(?=\s*$| \*\*| \^[\w-]+$))"
    rf"|(?:^|(?<=[-–—:] ))(?P<strike>~~(?=\S).{{1,{_LONGEST}}}?~~)"
    rf"(?=[\s{CHECK_MARKS}\ufe0f]*(?:$|[\[(（→:：–—]|- |\**(?i:{'|'.join(DONE_STATES)})(?![a-z]))))"
)
_ITEM_MARK = lazy(rf"(?P<box>\[[{BOX_STATES}]\](?=\s))|(?P<sign>[{EMPTY_BOXES}{UNDER_WAY_SIGNS}]\ufe0f?)")
_STATE_AT_END = lazy(r"(?<!\\)(?:[:：→…—–]|(?<= )-(?= ))[^\w`\"「]{0,6}(?P<state>\w[\w ]{0,14})[*。.]{0,3}$")
_WORD = lazy(r"\w")
_LEADING_DATE = lazy(
    rf"[^\w&\\]{{0,4}}?(?:({STAMP})[\]］】)）*]{{0,2}}[\s\-–—－ー―:：|｜]*+|(\d{{8}})[_＿](?=.))"
)
_DATE_CUES = ("まで", "迄", "以降", "以後", "から")
_INNER_DATE = lazy(rf"[(（\[](?:[Uu]pdated:? )?({STAMP})[^()（）\]]{{0,6}}[)）\]]|[A-Z]-(20\d{{6}})-\w")
_YEAR = lazy(r"\d\d\d\d")
_ONLY_TAGS = lazy(r"(?:\[[^\]]*+\]|【[^】]*+】|[(（][^)）]*+[)）]|`[^`]*+`|[#@]\w++|\W)*+")
_ANY_DAY = lazy(DAY)
_BOLD = lazy(r"(?<![\w\\/`])\*\*([^*\s/][^*]{0,200})\*\*")
_ESCAPE = lazy(r"\\([\[(`*~#:-])|&#(\d{4,5}|12\d{4});")


class Marker(NamedTuple):
    start: int
    end: int
    status: Status
    form: str
    """box, tag, label, aside, bold, check, sign or strike."""
    removable: bool
    """False for a tag that says more than a status, and so belongs to the title."""


class Headline(NamedTuple):
    text: str
    key: str
    """The text without its markers: the same before and after the entry is done."""
    title: str
    stamp: str | None
    leads: bool
    """Whether the line starts with its date."""
    status: Status | None
    markers: tuple[Marker, ...]

    @property
    def is_case_id(self) -> bool:
        return self.leads and self.stamp is not None and self.stamp.isdigit()

    @property
    def done_stamp(self) -> str | None:
        for marker in self.markers:
            day = _ANY_DAY().search(self.text, marker.start, marker.end)
            if day and marker.status == DONE and marker.form != "strike":
                return day[0]
        return None


def read_headline(text: str) -> Headline:
    return _read(text, _find_markers(text) if _MAY_HOLD_MARKER().search(text) else ())


def read_item_line(text: str) -> Headline:
    """An item may also start with `[?]` or a sign such as ⬜, which in a heading is decoration."""
    mark = _ITEM_MARK().match(text)
    if not mark:
        head = read_headline(text)
        return _read(text, (state,)) if not head.markers and (state := _state_at_end(text)) else head
    rest = (marker for marker in _find_markers(text) if marker.start >= mark.end())
    return _read(text, (Marker(*mark.span(), OPEN, mark.lastgroup or "", True), *rest))


def with_defined_sign(head: Headline, status: Status) -> Headline:
    """For an item that starts with a sign to which the file's legend gives this status."""
    if head.markers and head.markers[0].start == 0:
        return head
    end = 2 if head.text[1:2] == "\ufe0f" else 1
    return _read(
        head.text, (Marker(0, end, status, "check" if status == DONE else "sign", True), *head.markers)
    )


def _state_at_end(text: str) -> Marker | None:
    """As in `Login: not started` and 「決済 → 完了」. It counts like a state in round brackets."""
    end = _STATE_AT_END().search(text, max(0, len(text) - 50))
    if not end or not _WORD().search(text, 0, end.start()) or key_of(text[: end.start()].strip("*_ ")[:30]):
        return None
    _, pure = status_of_tag(end["state"])
    # A mark of done is taken out of the title, so it must not hold half of a bold span.
    if pure or (plain(end["state"]) in DONE_STATES and end[0].count("**") % 2 == 0):
        return Marker(*end.span(), OPEN if pure else DONE, "aside", not pure)
    return None


def _read(text: str, markers: tuple[Marker, ...]) -> Headline:
    status: Status | None = None
    key = text
    if markers:
        key = without(text, [marker for marker in markers if marker.removable])
        says_done = any(marker.status == DONE for marker in markers)
        status = markers[0].status if markers[0].form == "box" else DONE if says_done else OPEN
    lead = _LEADING_DATE().match(key)
    if lead and key.startswith(_DATE_CUES, lead.end()) and not lead[0].rstrip().endswith(("-", "—", ":")):
        lead = None  # 「5/16 までに払う」 starts with a deadline, not with the day of writing.
    if lead:
        stamp, title = lead[1] or lead[2], key[lead.end() :] or key
        if "**" in key and lead[0].count("**") == 1:
            title = title.removesuffix("**")
    else:
        inner = _INNER_DATE().search(key) if _YEAR().search(key) else None
        stamp, title = inner and (inner[1] or inner[2]), key
    if title.startswith("* ") and text.startswith("]* ", 2):
        title = title[2:]  # Kiro writes `[ ]*` for an optional task.
    if "**" in title:
        title = _BOLD().sub(r"\1", title).rstrip(":：")
    if "\\" in title or "&#" in title:
        title = _ESCAPE().sub(_unescaped, title)
    return Headline(text, key, title, stamp, lead is not None, status, markers)


def _unescaped(escape: re.Match[str]) -> str:
    character = escape[1] or chr(int(escape[2]))
    return character if character.isprintable() else escape[0]


def _find_markers(text: str) -> tuple[Marker, ...]:
    markers = []
    for match in islice(_MARKER().finditer(text), _MOST_MARKERS):
        form = match.lastgroup or ""
        status: Status | None
        if form == "box":
            status, removable = DONE if match["tick"] and match["tick"] in BOX_TICKS else OPEN, True
        elif form in ("check", "strike"):
            status, removable = DONE, True
        else:
            status, pure = status_of_tag(match[form])
            removable = pure or status == DONE
            # 「（承認待ち）」 in round brackets describes the work; it is part of the title.
            if form == "aside" and status == OPEN:
                status, removable = status if pure else None, False
        if status and (form not in ("tag", "label") or _stands_apart(text, match)):
            markers.append(Marker(*match.span(), status, form, removable))
    return tuple(markers)


def _stands_apart(text: str, tag: re.Match[str]) -> bool:
    """Whether a tag marks the entry, unlike those in `[完了]ボタンが押せない` and `Fix [closed] state`."""
    after = text[tag.end() : tag.end() + _LONGEST]
    if _ONLY_TAGS().fullmatch(after):
        return True
    is_dated = bool(_ANY_DAY().search(tag[0]))
    if is_dated and tag[0][0] != "`" and status_of_tag(tag["tag"])[0] == DONE:
        return True  # A script that greps for `[完了 DATE]` finds it anywhere.
    before = text[: tag.start()] if tag.start() < 200 else "title"
    lead = _LEADING_DATE().match(before)
    if _ONLY_TAGS().fullmatch(before[lead.end() :] if lead else before):
        is_quoted = tag[0][0] == "`" and lead is not None
        return not is_quoted and (is_dated or after[0].isspace() or tag[0][0] == "【")
    return is_dated and tag[0][0] != "`" and after.lstrip().startswith(("-", "–", "—", ":", "→"))


def without(text: str, markers: list[Marker]) -> str:
    for marker in reversed(markers):
        before, after = text[: marker.start], text[marker.end :]
        if marker.form == "strike":
            text = before + text[marker.start + 2 : marker.end - 2] + after
        else:
            text = before.rstrip() + after if after[:1].isspace() or not after else before + after
    return text.strip()


def identity(key: str) -> str:
    """A key in the form that ids are made from, blind to width and spacing."""
    key = normalize("NFKC", key)
    # The only space that is printable is the plain one.
    return key.strip() if key.isprintable() and "  " not in key else " ".join(key.split())


def _escaped_at(text: str, at: int) -> str:
    escaped = f"\\{text[at]}" if text[at].isascii() else f"&#{ord(text[at])};"
    return text[:at] + escaped + text[at + 1 :]


def as_literal(title: str, lead: str = "") -> str:
    """`title` escaped so that, written after `lead`, no part of it reads as a marker."""
    text = lead + title
    while marker := next((m for m in _find_markers(text) if m.removable and m.start >= len(lead)), None):
        at = marker.start + (marker.form == "tag" and text[marker.start] == "`")
        text = _escaped_at(text, at)
    if not lead and _ITEM_MARK().match(text):
        text = _escaped_at(text, 0)
    while (
        not _find_markers(text)
        and (state := _state_at_end(text))
        and state.removable
        and not _LEADING_DATE().match(lead)
    ):
        text = _escaped_at(text, state.start)
    return re.sub(r"(?<= )#(#*)$", r"\\#\1", text)
