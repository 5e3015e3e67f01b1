"""Changes to the ledger. Each stamps the time of the update, and none adds a fifth field."""

import re
from pathlib import Path
from typing import Literal, get_args
from unicodedata import normalize

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.messages import t, t_in
from tasuki.base.secrets import mask, refuse_secrets
from tasuki.base.text import language_of, one_line
from tasuki.base.verbs import Verb
from tasuki.ledger.case_edits import edited, field_splice, refuse_at_gate, stamp_now
from tasuki.ledger.cases import state_of
from tasuki.markdown.block_edits import add_beside, neighbour, record_text
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.field_edits import FieldStyle, entry_language, label_of, value_span
from tasuki.markdown.fields import CASE_FIELDS
from tasuki.markdown.gates import at_gate, gate_history, gate_of
from tasuki.markdown.schedule import RECHECK
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, says_nothing
from tasuki.store.gate_guard import refuse_agents
from tasuki.store.plan import Draft, Summary, summary_of, summary_of_new
from tasuki.store.workspace import Workspace

GateKind = Literal["approval", "send", "reply"]
GATES: tuple[GateKind, ...] = get_args(GateKind)


def ledger_file(workspace: Workspace) -> Path:
    """Where a new case goes: the usual ledger, unless the workspace keeps one under another name."""
    for path in workspace.ledger_files() if workspace.named else ():
        if not workspace.layout.is_archive(path):
            return path
    usual = workspace.ledger_layout.new_ledger_file
    files = workspace.ledger_layout.ledger_files()
    if usual in files:
        return usual
    return next((path for path in files if re.search("ledger|台帳", path.name, re.IGNORECASE)), usual)


def plan_start(draft: Draft, name: str, next_step: str, path: Path | None = None) -> Summary:
    refuse_secrets(name)
    # The id also names folders and logs, so it holds nothing that a path or a marker is made of.
    safe_name = re.sub(r"[^\w.・+-]+", "_", normalize("NFC", name)).strip("_.")
    if not safe_name or says_nothing(next_step):
        raise Refusal("entry.case_needs_both")
    today, layout = clock.today(), draft.workspace.ledger_layout
    case_id = f"{today:%Y%m%d}_" + safe_name.removeprefix(f"{today:%Y%m%d}_")
    document = draft.read(path or ledger_file(draft.workspace))
    archives = (path for path in layout.archives_of([], cases=True) if f"{today:%Y-%m}" in str(path))
    for other in (document.path, *layout.ledger_files(), *archives):
        if case_id in draft.read(other).by_key:
            raise Refusal("entry.case_exists", id=case_id, file=draft.workspace.name_of(other))
    cases = [
        entry
        for entry in document.entries
        if entry.is_case and entry.shape != "file" and entry.implied != DONE
    ]
    beside = neighbour(document, [case for case in cases if case.status != DONE] or cases, newest_first=False)
    model = beside[0] if beside else None
    language = entry_language(model) if model else language_of(document.text.strip() or name + next_step)
    written = (
        _with_its_sign(document, t_in(language, "written.state_active")),
        next_step,
        t_in(language, "written.no_gate"),
        stamp_now(model),
    )
    values = {
        key: (label_of(key, language, case=True), value)
        for key, value in zip(CASE_FIELDS, written, strict=True)
    }
    splices = add_beside(document, record_text(case_id, values, model, FieldStyle(""), spaced=False), beside)
    if not document.text.strip():
        splices.insert(0, Splice(0, 0, t_in(language, "written.ledger_title") + "\n"))
    draft.edit(document, splices)
    return summary_of_new(Verb.START, document, splices)


def plan_next(draft: Draft, ref: Ref, next_step: str) -> Summary:
    case = running_case(draft, ref)
    blanks = {key: value for key, value in _in_progress(case).items() if not case.fields.get(key)}
    if is_resumed := state_of(case) == "parked":
        blanks["status"] = _in_progress(case)["status"]
    _rewrite(draft, case, blanks | {"next": _required(next_step)})
    return summary_of(Verb.NEXT, [case], [t("ledger.unparked")] if is_resumed else [])


def plan_gate(draft: Draft, ref: Ref, gate: GateKind, what: str) -> Summary:
    """Stop a case at one of the GATES. `what` is the line that says what it waits for."""
    case = open_case(draft, ref)
    if at_gate(case):
        refuse_agents(case)  # Another gate would take the first off the person's list.
    language, what = entry_language(case), _without_name(gate, one_line(what))
    if says_nothing(what):
        raise Refusal("ledger.gate_needs_what")
    line = t_in(language, "ledger.gate_line", gate=t_in(language, f"ledger.gate_{gate}"), what=what)
    _rewrite(
        draft, case, {"status": t_in(language, "ledger.state_waiting"), "gate": line + gate_history(case)}
    )
    return summary_of(Verb.GATE, [case])


def _without_name(gate: GateKind, line: str) -> str:
    names = "|".join(t_in(code, f"ledger.gate_{gate}") for code in ("en", "ja"))
    return re.sub(rf"(?i)^(?:{names})(?:$|\s*[:：]\s*|\s*[(（](.*)[)）]$)", r"\1", line)


def plan_pass(draft: Draft, ref: Ref, next_step: str) -> Summary:
    return summary_of(Verb.PASS, [_leave_gate(draft, ref, next_step, passed=True)])


def plan_reject(draft: Draft, ref: Ref, next_step: str) -> Summary:
    return summary_of(Verb.REJECT, [_leave_gate(draft, ref, next_step, passed=False)])


def open_case(draft: Draft, ref: Ref) -> Entry:
    case = draft.find(ref)[1]
    if not case.is_case:
        raise Refusal("ledger.not_a_case", title=case.title)
    if draft.workspace.layout.is_archive(ref.path):
        raise Refusal("entry.archived", title=case.title, id=case.id)
    if case.status == DONE:
        raise Refusal("entry.already_done", title=case.title)
    return case


def running_case(draft: Draft, ref: Ref) -> Entry:
    case = open_case(draft, ref)
    refuse_at_gate(case)
    return case


def _leave_gate(draft: Draft, ref: Ref, next_step: str, *, passed: bool) -> Entry:
    case = open_case(draft, ref)
    if not at_gate(case):
        raise Refusal("ledger.not_at_gate", title=case.title)
    refuse_agents(case)
    values = _in_progress(case) | {"next": _required(RECHECK().sub("", next_step))}  # It is parked no more.
    values["gate"] += gate_history(case) + _decision(case, passed=passed)
    _rewrite(draft, case, values)
    return case


def _decision(case: Entry, *, passed: bool) -> str:
    """For the gate's history. It drops the words by which a script would take the case for waiting."""
    language, what = entry_language(case), one_line(gate_of(case) or "")
    gate = next((gate for gate in GATES if _without_name(gate, what) != what), None)
    outcome = t_in(language, f"ledger.left_{(gate or 'other') if passed else 'rejected'}")
    what = mask(_without_name(gate, what) if gate else what)
    # An arrow in a gate field reads as a correction, and a bracket would end this part.
    what = re.sub(r"(?:[\s()（）→⇒➡]|[-=]>|~~)+", " ", what).strip()
    words = f"{clock.today()} {outcome}" + (f": {what}" if what else "")
    return t_in(language, "ledger.gate_line", gate="", what=words)


def _in_progress(case: Entry) -> dict[str, str]:
    language = entry_language(case)
    return {"status": t_in(language, "written.state_active"), "gate": t_in(language, "written.no_gate")}


def _with_its_sign(document: Document, state: str) -> str:
    """`🔴進行中`, if another case has it so: people's own hooks search for that."""
    written = (case.fields.get("status", "") for case in document.entries if state in case.text)
    return next((one for one in written if re.fullmatch(rf"[^\w\0-\x7f]+ ?{state}", one)), state)


def _required(next_step: str) -> str:
    if says_nothing(next_step):
        raise Refusal("ledger.needs_next")
    return next_step


def _rewrite(draft: Draft, case: Entry, values: dict[str, str]) -> None:
    document, values = draft.read(case.page.path), values | {"updated": stamp_now(case)}
    if "status" in values:
        values["status"] = _with_its_sign(document, values["status"])
    # Where a value ends the file, it must be written before the lines that are added after it.
    keys = sorted((key for key in CASE_FIELDS if key in values), key=lambda key: not value_span(case, key))
    splices = [field_splice(case, key, values[key]) for key in keys]
    if not case.fields:  # Each would start a paragraph of its own.
        splices[1:] = [splice._replace(text=splice.text[1:]) for splice in splices[1:]]
    draft.edit(document, splices)
    result = edited(document, case, splices)
    kept = (key for key in CASE_FIELDS if key not in values)
    if any(result.fields.get(key) != case.fields.get(key) for key in kept):
        raise Refusal("ledger.fields_joined", title=case.title)
