"""Adding an entry to working memory."""

import re
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import language as ui_language
from tasuki.base.messages import t_in
from tasuki.base.text import language_of, one_line
from tasuki.base.verbs import Verb
from tasuki.markdown.block_edits import add_beside, neighbour, record_text
from tasuki.markdown.dates import stamp_like
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import FieldStyle, entry_language, label_of
from tasuki.markdown.fields import MEMORY_FIELDS
from tasuki.markdown.headline import as_literal
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE
from tasuki.memory.kinds import kind_name
from tasuki.store.plan import Draft, Summary, summary_of_new
from tasuki.store.workspace import Workspace


class NewEntry(NamedTuple):
    title: str
    kind: str = ""
    background: str = ""
    next: str = ""
    promote_to: str = ""


def memory_file(workspace: Workspace) -> Path:
    """Where a new entry goes."""
    return next(iter(workspace.memory_files() or workspace.named), workspace.layout.new_memory_file)


def writing_language(document: Document, new: str = "") -> str:
    """The language for new labels: that of the file's entries, or of the file, or of the new text."""
    model = next((entry for entry in document.entries if entry.is_standard_format), None)
    if model:
        return entry_language(model)
    if document.text.strip():
        return document.language
    return "ja" if language_of(new) == "ja" else ui_language()


def plan_add(draft: Draft, new: NewEntry) -> Summary:
    new = new._replace(title=one_line(new.title))
    if not new.title:
        raise Refusal("entry.no_title")
    if (path := memory_file(draft.workspace)).is_dir():
        raise Refusal("entry.add_to_folder", folder=path.name)
    document = draft.read(path)
    language = writing_language(document, "".join(new))
    splices = _splices_for(document, new, language)
    draft.edit(document, splices)
    return summary_of_new(Verb.ADD, document, splices)


def _splices_for(document: Document, new: NewEntry, language: str) -> list[Splice]:
    if not document.text.strip():
        template = Splice(0, 0, t_in(language, "written.memory_template") + "\n")
        return [template, *_add_record(document, new, [], language)]
    if records := [entry for entry in document.entries if entry.is_standard_format and entry.implied != DONE]:
        return _add_record(document, new, records, language)
    whole = next((entry for entry in document.entries if entry.shape == "file"), None)
    if whole and len(document.entries) == 1:  # A note may have tasks besides.
        raise Refusal("entry.file_is_one", file=document.name, title=whole.title)
    from tasuki.markdown.new_tasks import add_task, add_task_list  # Late: the home format needs none of it.

    fields = {key: value for key in MEMORY_FIELDS if (value := getattr(new, key))}
    is_memory = document.page.role == "memory"
    has_list = not is_memory or any(e.status != NONE or e.shape == "item" for e in document.entries)
    if has_list and (splices := add_task(document, new.title, fields, language)):
        return splices
    if is_memory or not any(level > 1 for _, _, level, _ in document.page.outline.headings):
        return _add_record(document, new, [], language)
    return add_task_list(document, new.title, fields, language)


def _add_record(document: Document, new: NewEntry, records: list[Entry], language: str) -> list[Splice]:
    beside = neighbour(document, records, newest_first=True)
    model = beside[0] if beside else None
    defaults = {"kind": kind_name("task", language), "promote_to": t_in(language, "written.undecided")}
    values = {
        key: (label_of(key, language), getattr(new, key) or defaults.get(key, "")) for key in MEMORY_FIELDS
    }
    stamp = model.head.stamp if model and model.head.leads else None
    before, after = "", " - "
    if model and stamp:
        before, _, rest = model.head.key.partition(stamp)
        divider = re.match(r"[\]］】)）]?[\s\-–—:：|｜]+", rest)
        before, after = (before, divider[0]) if divider and before in ("", "[", "【") else ("", after)
    heading = as_literal(new.title, before + stamp_like(stamp, clock.now()) + after)
    return add_beside(document, record_text(heading, values, model, FieldStyle(), spaced=True), beside)
