"""Putting a case off until a day. It has no fifth field, so the day stands in its next step."""

from datetime import date

from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.ledger.cases import next_step_of, state_of
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import entry_language, value_span
from tasuki.markdown.gates import at_gate
from tasuki.markdown.schedule import RECHECK, schedule_of
from tasuki.markdown.source import Splice, line_end
from tasuki.store.gate_guard import refuse_agents


def parking_splice(case: Entry, until: str) -> Splice:
    if at_gate(case):
        refuse_agents(case)  # It would take the gate off the person's evening list.
    if not (next_step_of(case) and (span := value_span(case, "next"))):
        raise Refusal("ledger.needs_next")
    text, language = case.page.text, entry_language(case)
    mark = t_in(language, "written.recheck_gate" if at_gate(case) else "written.recheck", until=until)
    if old := RECHECK().search(text, *span):
        return Splice(*old.span(), mark, case.head.key)
    start, end = span
    end = min(end, line_end(text, end - len(text[start:end].lstrip())))
    return Splice(end, end, mark, case.head.key)


def is_parked(case: Entry, today: date) -> bool:
    """By its state's word or until a later day. A gate that it has reached since then is not parked."""
    if at_gate(case):
        mark = RECHECK().search(case.fields.get("next", ""))
        if not (mark and mark["gate"]):
            return False
    elif state_of(case) == "parked":
        return True
    return (schedule_of(case).snooze or today) > today
