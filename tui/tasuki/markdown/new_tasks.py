"""A new task in a file that keeps its tasks as a list, a table or a heading each."""

import re
from collections.abc import Sequence

from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.markdown import vocabulary as words
from tasuki.markdown.block_edits import add_beside, append, place
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import FieldStyle, fields_of, label_of, style_of
from tasuki.markdown.fields import defused, key_of
from tasuki.markdown.groups import group_of
from tasuki.markdown.headline import as_literal
from tasuki.markdown.item_marks import with_mark_like
from tasuki.markdown.items import ANY_ITEM, ITEM, MARGIN
from tasuki.markdown.labels import TASK_LINE, Passage
from tasuki.markdown.numbering import next_bullet, next_id, next_number
from tasuki.markdown.records import has_boxes, has_task_id
from tasuki.markdown.row_edits import state_word
from tasuki.markdown.rows import columns_of
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE, OPEN, plain, says_nothing
from tasuki.markdown.status_edits import open_tag
from tasuki.markdown.tables import Table, TaskRow, as_cell, cells_in, tables_in

Fields = dict[str, str]
"""The filled ones, by key."""


def add_task(document: Document, title: str, fields: Fields, language: str) -> list[Splice] | None:
    """None if the file has no list of any kind to add to."""
    new = _NewTask(document, title, fields, language)
    tasks = [entry for entry in document.entries if _is_model(entry)]
    started = [entry for entry in tasks if _is_for_started_work(entry.group)]
    waiting = [entry for entry in tasks if not _is_for_started_work(entry.group)]
    if open_tasks := [entry for entry in waiting if entry.status == OPEN]:
        return new.after(_newest(document, open_tasks))
    if not any(entry.implied == OPEN for entry in waiting) and (passage := _empty_list(document)):
        return new.first_in(passage)
    models = [entry for entry in waiting if _starts_a_list_of_work(entry)] or started
    if models := models or [
        entry for entry in document.entries if entry.shape == "item" and entry.status == NONE
    ]:
        return new.after(_newest(document, models))
    return None


def add_task_list(document: Document, title: str, fields: Fields, language: str) -> list[Splice]:
    """A file's first task, under a heading of its own."""
    item = _NewTask(document, title, fields, language).item("- ", as_literal(title, "[ ] "))
    return append(document, f"{t_in(language, 'written.open_group')}\n\n{item}")


def _is_model(entry: Entry) -> bool:
    if entry.status == NONE or entry.implied == entry.status == DONE or entry.is_step or entry.is_case:
        return False
    if entry.shape != "record":
        return entry.shape != "file" and not _is_in_no_list(entry)
    # A lone "Next step" in prose, or a day in a log, is not one of a series of tasks.
    is_in_series = has_task_id(entry) or entry.head.status or "status" in entry.fields
    return bool(is_in_series) and not (entry.head.leads or group_of(entry.head.key) == OPEN)


def _is_in_no_list(entry: Entry) -> bool:
    """A `TODO:` line without a bullet."""
    return bool(re.match(MARGIN + TASK_LINE, entry.text))


def _starts_a_list_of_work(entry: Entry) -> bool:
    """A finished entry is a model if it was a task, and no mere tick in a report."""
    forms = {marker.form for marker in entry.head.markers}
    return entry.implied == OPEN or bool(forms - {"check", "aside", "bold"}) or "status" in entry.fields


def _is_for_started_work(heading: str) -> bool:
    return any(word in plain(heading) for word in words.NO_PLACE_FOR_NEW_WORK)


def _newest(document: Document, entries: Sequence[Entry]) -> Entry:
    """The last of the list at the end where the file grows."""
    first, last = entries[0].day, entries[-1].day
    is_log = first and last and first > last
    model = next(e for e in reversed(entries) if not is_log or e.group == entries[0].group)
    following = (entry for entry in document.entries if entry.start > model.start and not entry.is_step)
    for entry in following:
        is_sibling = (entry.shape, entry.group, entry.level) == (model.shape, model.group, model.level)
        if not is_sibling or _is_in_no_list(entry) or document.text[model.end : entry.start].strip():
            break
        model = entry
    return model


def _empty_list(document: Document) -> Passage | None:
    """A heading such as "Next steps" with nothing, "None" or an empty table under it."""
    used = {entry.group for entry in document.entries if entry.status != NONE}
    for section, passage in document.passages:
        heading = document.text[section.start : section.body]
        is_named = section.level > 1 and passage.group == group_of(section.head.key) == OPEN
        if is_named and not (section.children or heading in used or _is_for_started_work(heading)):
            return passage
    return None


class _NewTask:
    def __init__(self, document: Document, title: str, fields: Fields, language: str) -> None:
        self.document = document
        self.title = title
        self.fields = fields
        self.language = language

    def after(self, model: Entry) -> list[Splice]:
        document = self.document
        if model.row:
            return self._row(model.row, model)
        if model.shape == "record":
            return add_beside(document, self._heading(model), (model, False))
        bullet = document.text[model.start : document.text.rindex(model.head.text, model.start, model.body)]
        bullet = next_bullet(bullet)
        line = with_mark_like(document, model, self.title, self._number_after(model))
        if not ANY_ITEM().match(bullet + line):
            bullet += " "  # `３．5件` would be a number.
        item = self.item(bullet, line)
        if document.text.endswith("\n\n", 0, model.start) and self._follows_item(model):
            item = f"\n{item}"
        return add_beside(document, item, (model, False))

    def first_in(self, passage: Passage) -> list[Splice]:
        page = self.document.page
        if table := next(tables_in(page.text, page.prose, passage.start, passage.end), None):
            rows = [cells_in(page.text, *line) for line in table.lines(page.text)]
            return self._row(TaskRow(table, [], *columns_of(table, rows)), None)
        body = page.text[passage.start : passage.end]
        lines = list(re.finditer(r"(?m)^(?![-*_ ]{3,}$).*\S.*\n?", body))
        has_boxes = any(m.form == "box" for entry in self.document.entries for m in entry.head.markers)
        item = self.item(
            "- ", as_literal(self.title, "[ ] ") if has_boxes else defused(as_literal(self.title))
        )
        if len(lines) == 1 and _says_none(lines[0][0]):
            return [Splice(passage.start + lines[0].start(), passage.start + lines[0].end(), item)]
        at = min(passage.start + (lines[-1].end() if lines else 1), len(page.text))
        return place(self.document, Splice(at, at, item), loose=bool(lines))

    def item(self, bullet: str, line: str) -> str:
        style = FieldStyle(re.sub(r"[^\s>]", " ", bullet).ljust(2) + "- ")
        return "\n".join([bullet + line, *self._field_lines(style)]) + "\n"

    def _field_lines(self, style: FieldStyle) -> list[str]:
        return [style.line(label_of(key, self.language), value) for key, value in self.fields.items()]

    def _follows_item(self, model: Entry) -> bool:
        return any(entry.shape == "item" and entry.end == model.start - 1 for entry in self.document.entries)

    def _number_after(self, model: Entry) -> str:
        entries = self.document.entries
        # Numbers without a prefix start again in each section.
        peers = (
            e for e in entries if e.shape == model.shape and (e.group == model.group or e.title[0].isalpha())
        )
        return next_number(model.title, (peer.title for peer in peers))

    def _heading(self, model: Entry) -> str:
        number = self._number_after(model)
        heading = as_literal(self.title, number)
        state = next((field for field in fields_of(model) if field.key == "status"), None)
        style = style_of(model, state) if state else FieldStyle()
        lines = self._field_lines(style)
        if state:
            lines.insert(0, style.line(state.label, self._new_state()))
        elif (
            not (number and model.implied == OPEN)
            or has_boxes(model)
            or any(m.status == OPEN for m in model.head.markers)
        ):
            heading += f" {open_tag(self.document, self.language)}"
        return "\n".join([f"{'#' * model.level} {heading}", *lines]) + "\n"

    def _new_state(self) -> str:
        states = [entry.fields.get("status", "") for entry in self.document.entries]
        usual = next((state for state in states if plain(state) in words.NOT_STARTED_STATES), None)
        if not usual and "in_progress" in states:
            return "pending"  # As the agents' own to-do tools write it.
        return usual or t_in(self.language, "written.state_new")

    def _row(self, like: TaskRow, model: Entry | None) -> list[Splice]:
        table, text = like.table, self.document.text
        cells = [self._cell(table, column) for column in range(len(table.labels))]
        cells[like.title_column] = as_cell(as_literal(self.title))
        if like.status_column is not None:
            cells[like.status_column] = state_word(self.document.page, model, self.document.entries, OPEN)
        elif model and model.implied != OPEN:
            cells[like.title_column] = as_cell(with_mark_like(self.document, model, self.title))
        if missing := self.fields.keys() - map(key_of, table.labels):
            raise Refusal("entry.no_column", title=self.title, label=label_of(min(missing), self.language))
        line = " | ".join(cells)
        line = f"| {line} |" if text.startswith("|", table.start) or not cells[0] else line.rstrip()
        return (
            [Splice(table.end, table.end, f"\n{line}")]
            if table.end == len(text)
            else [Splice(table.end + 1, table.end + 1, f"{line}\n")]
        )

    def _cell(self, table: Table, column: int) -> str:
        """The field that the column is for or, in the first, the next id."""
        label = table.labels[column]
        if (key := key_of(label)) in self.fields:
            return as_cell(self.fields[key])
        if column:
            return ""
        page = self.document.page
        alike = [
            one for one in tables_in(page.text, page.prose, 0, len(page.text)) if one.labels[:1] == [label]
        ]
        lines = (line for one in [*alike, table] for line in one.lines(page.text))
        ids = [cell.text for line in lines for cell in cells_in(page.text, *line)[:1]]
        return next(filter(None, (next_id(one, ids) for one in reversed(ids))), "")


def _says_none(line: str) -> bool:
    item = ITEM().match(line)
    text = (item[2] if item else line).removeprefix("[ ]").strip()
    return len(text) < 20 and says_nothing(text)
