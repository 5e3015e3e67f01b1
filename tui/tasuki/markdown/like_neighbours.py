"""The front matter and sections of a new file, modelled on the files beside it.

Only their form carries over. What a neighbour says of itself, such as who decided it, never does.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.markdown.dates import DAY_PATTERN, STAMP_PATTERN, stamp_like
from tasuki.markdown.entry import Page
from tasuki.markdown.fields import find_fields
from tasuki.markdown.front_matter import key_line, written_keys
from tasuki.markdown.source import line_start
from tasuki.markdown.topics import Topic, TopicPassage, topic_of, with_headings_below

_CLASSIFYING = lazy(r"(?:node_)?type|kind|category|layout|parent|lang|cssclass(?:es)?|種別|分類")
_TAGS = ("tags", "tag", "categories", "タグ")
_KIND_OF_FILE = lazy(r"adr|decision|feedback|lesson|daily|journal|diary|設計|決定|教訓|日報|日記|でいり")
_OF_A_SESSION = lazy("session|せっしょん")


def usual(names_of_each: Sequence[Iterable[str]]) -> set[str]:
    """The names that more than half of the neighbours have."""
    counts = Counter(name for names in names_of_each for name in set(names))
    return {name for name, count in counts.items() if count * 2 > len(names_of_each)}


def restamped(old: str, now: datetime) -> str:
    """`now` in the form of the stamp in `old`, with a zone only if that has one."""
    stamp = STAMP_PATTERN().search(old)
    if not stamp:
        return f"{now:%Y-%m-%d}"
    day = DAY_PATTERN().match(stamp[0])
    if day and re.fullmatch(r"[ T]\d\d?:\d\d(?::\d\d)?", hours := stamp[0][day.end() :]):
        return f"{stamp_like(day[0], now)}{hours[0]}{now:{'%H:%M:%S' if hours.count(':') > 1 else '%H:%M'}}"
    return stamp_like(stamp[0], now)


def front_matter_like(pages: Sequence[Page], value_for: Callable[[str, str], str | None]) -> str:
    """Empty unless most have some. `value_for` gets a key and a neighbour's value, and may leave it to us."""
    each = [keys for page in pages if (keys := written_keys(page))]
    if len(each) * 2 < len(pages) or not each:
        return ""
    shared = usual(each)
    page = max((p for p in pages if written_keys(p)), key=lambda p: len(shared & written_keys(p).keys()))
    lines: list[str] = []
    for name, key in sorted(written_keys(page).items(), key=lambda item: item[1].start):
        if name not in shared or _OF_A_SESSION().search(name):
            continue
        olds = [keys[name].value for keys in each if name in keys]
        if topic_of(name) == "date":
            line = f"{key.lead}: {restamped(key.value, clock.now())}\n"
        elif (value := value_for(name, key.value.strip().strip("\"'"))) is not None:
            is_number = value.isdecimal() and key.value.strip().isdecimal()
            line = f"{key.lead}: {value}\n" if is_number else key_line(key.lead, value)
        elif name in _TAGS:
            line = _shared_tags(key.lead, olds)
        elif _CLASSIFYING().fullmatch(name) and len(set(olds)) == 1:
            line = page.text[key.start : key.end]
        else:
            line = key.lead + (": []\n" if key.value.lstrip().startswith(("[", "- ")) else ":\n")
        if line.startswith((" ", "\t")):
            parent = re.findall(r"(?m)^[^\s#].*\n", page.text[: key.start])[-1]
            lines += [] if parent in lines else [parent]
        lines.append(line)
    return f"---\n{''.join(lines)}---\n"


def _shared_tags(lead: str, olds: list[str]) -> str:
    """Those that all have. Of a single neighbour's, only one that names the kind of file is surely ours."""
    first, *others = (re.findall(r"""[^\s,\[\]"'#-][^\s,\[\]"']*""", old) for old in olds)
    tags = [
        tag
        for tag in first
        if (all(tag in other for other in others) if others else _KIND_OF_FILE().search(fold(tag)))
    ]
    if tags and (item := re.search(r"\n[ \t]*- ", olds[0])):
        return f"{lead}:{''.join(item[0] + tag for tag in tags)}\n"
    return f"{lead}: [{', '.join(tags)}]\n"


class Section(NamedTuple):
    topic: Topic | None
    opening: str
    """A heading or a label, with the space that parts it from its text."""
    level: int
    """0 for a label."""
    text: str = ""

    @property
    def name(self) -> str:
        return fold(self.opening).strip("#*: \n")


def title_heading(page: Page) -> tuple[int, int, int, str] | None:
    """The first heading, unless it opens a section as the others do."""
    headings = page.outline.headings
    if not headings:
        return None
    _, _, level, words = headings[0]
    is_alone = all(other > level for _, _, other, _ in headings[1:])
    return (
        headings[0]
        if (level == 1 and not topic_of(words)) or (is_alone and (level == 1 or len(headings) > 1))
        else None
    )


def sections_of(page: Page) -> list[Section]:
    """The outermost sections and all whose topic is known, or else its labelled paragraphs."""
    text, title = page.text, title_heading(page)
    headings = [heading for heading in page.outline.headings if heading != title]
    top = min((level for _, _, level, _ in headings), default=0)
    ends = [*(start for start, *_ in headings[1:]), len(text)]
    sections = [
        Section(topic_of(words), text[start:end] + _gap(text, end), level, text[end:stop].strip("\n"))
        for (start, end, level, words), stop in zip(headings, ends, strict=False)
        if level == top or topic_of(words)
    ]
    if any(section.topic for section in sections):
        return sections
    labels = [
        Section(topic, text[line_start(text, field.start) : field.value_start], 0)
        for field in find_fields(page.prose, page.outline.body, len(text))
        if (topic := topic_of(field.label)) not in (None, "status", "date")
    ]
    return labels or sections


def _gap(text: str, end: int) -> str:
    return "\n" if text[end + 1 : end + 2].strip() else "\n\n"


def usual_sections(pages: Sequence[Page], *, are_templates: bool = False) -> tuple[list[Section], set[str]]:
    """Those of the most typical neighbour, and the names of the ones that a new file has even if empty."""
    each = [sections for sections in map(sections_of, pages) if any(s.topic for s in sections)]
    shared = usual([[section.name for section in sections] for sections in each])
    model = max(each, key=lambda sections: len(shared & {s.name for s in sections}), default=[])
    # One file cannot tell which of its headings are the form and which are its subject.
    is_form = len(each) > 1 or are_templates
    return model, {s.name for s in model if s.name in shared and (s.topic or is_form)}


def filled(sections: Sequence[Section], found: Iterable[TopicPassage], kept: Iterable[str] = ()) -> str:
    """Each passage in the first section of its topic, or in a new one. Empty ones go unless `kept`."""
    sections, kept = [section._replace(text="") for section in sections], set(kept)
    for passage in found:
        at = next((at for at, s in enumerate(sections) if s.topic == passage.topic), None)
        if at is None:
            at = _place_for(sections, passage.topic)
            like = min(sections, key=lambda section: section.level, default=Section(None, "## x\n\n", 2))
            opening = re.sub(r"[^\W_][^*:：\n]*", passage.label.replace("\\", r"\\"), like.opening, count=1)
            sections.insert(at, Section(passage.topic, opening, like.level))
        text = with_headings_below(passage.text, sections[at].level or 1)
        sections[at] = sections[at]._replace(text="\n\n".join(filter(None, (sections[at].text, text))))
    return "\n\n".join(_written(s) for s in sections if s.text or s.name in kept)


def _place_for(sections: Sequence[Section], topic: Topic | None) -> int:
    """The context comes first, a decision right after it, and the references last."""
    before = {"context": ("status", "date"), "decision": ("status", "date", "context", "options")}
    if topic in before:
        return next((at for at, s in enumerate(sections) if s.topic not in before[topic]), len(sections))
    return next((at for at, s in enumerate(sections) if s.topic == "references"), len(sections))


def _written(section: Section) -> str:
    if section.level or not section.text:
        return (section.opening + section.text).rstrip()
    gap = "\n" if "\n" in section.text else "" if section.opening.endswith("：") else " "
    return f"{section.opening.rstrip()}{gap}{section.text}"
