"""Writing a decision record that is named and laid out like the ones beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from tasuki.base import clock
from tasuki.base.messages import t_in
from tasuki.base.text import fold, language_of
from tasuki.markdown.entry import Page
from tasuki.markdown.fields import find_fields
from tasuki.markdown.like_neighbours import (
    Section,
    filled,
    front_matter_like,
    restamped,
    title_heading,
    usual,
    usual_sections,
)
from tasuki.markdown.topics import Topic, TopicPassage, topic_of
from tasuki.store.neighbours import read_neighbours
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import names_in
from tasuki.workflows.promote.decision_names import DAY, NUMBERED, next_name, today_like

_TEMPLATE = re.compile(
    r"(?:adr|[\W\d_x])*(?:template|テンプレート|ひな形|雛形)(?:adr|[\W_])*\.md", re.IGNORECASE
)
_NO_RECORD = re.compile(r"(?:readme|_?index|toc)\.md|\.|.*(?<!\.md)$", re.IGNORECASE)
_NUMBER_IN_TITLE = re.compile(
    r"(\W{0,2}(?:(?:[A-Z]{2,5}|(?i:adr|decision))[-_ #]*)?)(\d{1,5}|N{3,4}|X{3,4})(?:([^\w{<\[(]+)|$)"
)
_DAY_IN_TITLE = re.compile(rf"(?P<lead>\W{{0,2}}(?:(?i:adr|decision)[-_ :#]*)?){DAY}(?P<gap>[^\w{{<\[(]*)")
_PROPOSED = re.compile(r"propos\w+|draft|提案(?:中|済み)?|検討中|ドラフト|下書き|草案", re.IGNORECASE)
_NUMBER_KEYS = ("id", "adr", "number", "adr_id", "adr_number", "nav_order", "sidebar_position", "番号")
_TABLE_ROW = re.compile(r"(?m)^(\|([^|\n]*)\|)([^|\n]*)\|[ \t]*$")


class NewDecision:
    """The next record of a folder."""

    def __init__(self, workspace: Workspace, folder: Path, title: str, language: str) -> None:
        self._title, self._language = title, language
        names = [name for name in names_in(folder) if not _NO_RECORD.match(name)]
        templates = list(filter(_TEMPLATE.fullmatch, names))
        # A numbered template, such as 0000-template.md, shows how records are named.
        named = [name for name in names if name not in templates or NUMBERED.fullmatch(name)]
        self._name = next_name(named, title)
        self.path: Path = folder / self._name.file
        self._models = self._usable(
            workspace, [name for name in self._name.neighbours if name not in templates]
        )
        self._has_only_templates = not self._models
        self._models = self._models or self._usable(workspace, templates[:1])

    def _usable(self, workspace: Workspace, names: list[str]) -> list[Page]:
        pages = read_neighbours(workspace, (self.path.with_name(name) for name in names))
        return [page for page in pages if page.outline.body or usual_sections([page])[0]]

    def body(self, found: list[TopicPassage]) -> str:
        """The sections, holding the entry's passages."""
        sections, kept = usual_sections(self._models, are_templates=self._has_only_templates)
        if sections:
            found = _fitted(found, {section.topic for section in sections})
        else:
            sections = [
                Section("context", f"## {t_in(self._language, 'written.adr_context')}\n\n", 2),
                Section("decision", f"## {t_in(self._language, 'written.adr_decision')}\n\n", 2),
            ]
        facts = [
            TopicPassage(
                one.topic, "", "\n".join(self._facts(one.text)) or self._value(one.topic, one.text) or ""
            )
            for one in sections
            if one.topic == "status" or one.topic == "date"
        ]
        return filled(sections, [*facts, *found], kept)

    def text(self, body: str) -> str:
        if not self._models:
            values = {"name": self._name.label, "title": self._title, "day": clock.today()}
            return f"{t_in(self._language, 'written.adr_head', **values)}\n{body}"
        front = front_matter_like(self._models, self._value)
        prefaces = [self._facts(_preface(page), every=True) for page in self._models]
        shared = usual(prefaces)
        model = max(range(len(prefaces)), key=lambda at: len(shared.intersection(prefaces[at])))
        page = self._models[model]
        facts = self._facts(_preface(page))
        if len(prefaces) > 1:
            facts = [line for line in prefaces[model] if line in facts or (line in shared and facts)]
        if heading := title_heading(page):
            title = f"{'#' * heading[2]} {self._renumbered(heading[3])}{self._title}"
        else:
            title = "" if re.search(r"(?mi)^(?:title|name|タイトル):", front) else f"# {self._title}"
        return "\n\n".join(filter(None, (front.rstrip(), title, "\n".join(facts), body)))

    def _value(self, label: str, old: str) -> str | None:
        """The new record's value for a key or label under which a neighbour has `old`."""
        if topic_of(label) == "status":
            return self._proposed(old)
        if topic_of(label) == "date":
            return restamped(old, clock.now())
        if label in ("title", "name", "タイトル"):
            return self._renumbered(old) + self._title
        return self._renumbered(old).strip() or None if label in _NUMBER_KEYS else None

    def _renumbered(self, old: str) -> str:
        """What leads a neighbour's title, such as `7. ` or `ADR-0007: `, with our number or day."""
        if not self._name.number and (dated := _DAY_IN_TITLE.match(old)):
            return f"{dated['lead']}{today_like(dated)}{dated['gap'] or ' '}"
        lead = _NUMBER_IN_TITLE.match(old)
        numbers = {
            int(name["number"]) for page in self._models if (name := NUMBERED.fullmatch(page.path.name))
        }
        if not (lead and self._name.number) or (lead[2].isdecimal() and int(lead[2]) not in numbers | {0}):
            word = re.match(r"ADR ?[:：] ?", old)
            return word[0] if word else ""
        width = 0 if lead[2][0] in "123456789" else len(lead[2])
        return f"{lead[1]}{int(self._name.number):0{width}d}{lead[3] or ' '}"

    def _proposed(self, old: str) -> str:
        """The word for "proposed": the neighbour's own if it has one, else in its language and case."""
        if own := _PROPOSED.search(old):
            return own[0]
        word = re.search(r"[^\W\d_]+", old)
        if word and language_of(word[0]) == "ja":
            return t_in("ja", "written.adr_proposed")
        proposed = t_in("en", "written.adr_proposed")
        if word and word[0].isupper():
            return proposed.upper()
        return proposed.lower() if word and word[0].islower() else proposed

    def _facts(self, text: str, *, every: bool = False) -> list[str]:
        """Lines such as `* Status: accepted`, with our values. With `every`, the others too, emptied."""
        lines = list(self._table(text, every=every))
        for field in find_fields(text, 0, len(text)):
            old = text[field.value_start : field.end].partition("\n")[0]
            if (value := self._value(fold(field.label), old)) or every:
                lead = text[field.start : field.value_start]
                lines.append(f"{lead}{value}{'  ' * old.endswith('  ')}" if value else lead.rstrip())
        return lines

    def _table(self, text: str, *, every: bool) -> Iterator[str]:
        rows = list(_TABLE_ROW.finditer(text))
        if any(topic_of(row[2]) == "status" for row in rows):
            for at, row in enumerate(rows):
                if value := self._value(fold(row[2]).strip(" *"), row[3]):
                    yield f"{row[1]} {value} |"
                elif at < 2 or every:
                    yield row[0] if at < 2 else f"{row[1]} |"


def _fitted(found: list[TopicPassage], topics: set[Topic | None]) -> list[TopicPassage]:
    """Where the form has no section for them, reasons follow the decision and options the context."""
    hosts: dict[Topic | None, Topic] = {"reason": "decision", "options": "context"}
    guests = [one for one in found if one.topic not in topics and hosts.get(one.topic, "") in topics]
    return [one for one in found if one not in guests] + [
        TopicPassage(hosts[one.topic], "", one.label + (":\n\n" if "\n" in one.text else ": ") + one.text)
        for one in guests
    ]


def _preface(page: Page) -> str:
    """What stands between the title and the first section."""
    title = title_heading(page)
    start = title[1] if title else page.outline.body
    end = next((at for at, *_ in page.outline.headings if at >= start), len(page.text))
    return page.prose[start:end]
