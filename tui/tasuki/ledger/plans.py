"""Changes to the ledger."""

import re
from pathlib import Path

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.base.text import language_of
from tasuki.markdown.block_edits import add_beside, neighbour, record_text
from tasuki.markdown.dates import stamp_like
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import FieldStyle, entry_language, label_of, set_field
from tasuki.markdown.fields import CASE_FIELDS
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE
from tasuki.store.plan import Draft, Summary, summary_of_new
from tasuki.store.workspace import Workspace


def ledger_file(workspace: Workspace) -> Path:
    """Where a new case goes: the usual ledger, unless the workspace keeps one under another name."""
    usual = workspace.layout.new_ledger_file
    files = workspace.layout.ledger_files()
    if usual in files:
        return usual
    return next((path for path in files if re.search("ledger|台帳", path.name, re.IGNORECASE)), usual)


def stamp_update(case: Entry) -> Splice:
    return set_field(case, "updated", _stamp(case))


def _stamp(model: Entry | None) -> str:
    written = model.fields.get("updated", "") if model else ""
    return stamp_like(written if ":" in written else None, clock.now(), zoned=False)


def plan_start(draft: Draft, name: str, next_step: str) -> Summary:
    # The id also names folders and logs, so it holds nothing that a path or a marker is made of.
    safe_name = re.sub(r"[^\w.・+-]+", "_", name).strip("_.")
    if not safe_name or not next_step.strip():
        raise Refusal("entry.case_needs_both")
    case_id = f"{clock.today():%Y%m%d}_{safe_name}"
    document = draft.read(ledger_file(draft.workspace))
    for path in {document.path, *draft.workspace.layout.ledger_files()}:
        if case_id in draft.read(path).by_key:
            raise Refusal("entry.case_exists", id=case_id, file=draft.workspace.name_of(path))
    cases = [
        entry for entry in document.entries if entry.is_case and entry.level > 1 and entry.implied != DONE
    ]
    beside = neighbour(document, [case for case in cases if case.status != DONE] or cases, newest_first=False)
    model = beside[0] if beside else None
    language = entry_language(model) if model else language_of(document.text.strip() or name + next_step)
    written = (
        t_in(language, "written.state_active"),
        next_step,
        t_in(language, "written.no_gate"),
        _stamp(model),
    )
    values = {
        key: (label_of(key, language, case=True), value)
        for key, value in zip(CASE_FIELDS, written, strict=True)
    }
    splices = add_beside(document, record_text(case_id, values, model, FieldStyle(""), spaced=False), beside)
    if not document.text.strip():
        splices.insert(0, Splice(0, 0, t_in(language, "written.ledger_title") + "\n"))
    draft.edit(document, splices)
    return summary_of_new("start", document, splices)
