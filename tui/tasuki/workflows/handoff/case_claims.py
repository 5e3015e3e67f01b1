"""Noting from a session's writes that it recorded something, and which cases it holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.verbs import Verb
from tasuki.clients.actor import Caller
from tasuki.clients.transcript import TranscriptStep
from tasuki.ledger.holders import hold, release
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate
from tasuki.sessions.attribution.marks import mark
from tasuki.sessions.attribution.own_calls import effect_of_own, own_calls, writes
from tasuki.sessions.live.liveness import Liveness
from tasuki.sessions.live.tracked import SessionActivity, authors_file, note_activities, session_record
from tasuki.store.plan import Plan
from tasuki.store.reading import open_cases, read_files
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import distinct_files
from tasuki.system.user_files import changing
from tasuki.workflows.entries.cases import find_case
from tasuki.workflows.handoff.selection import cases_by_id, read_batons

_KEPT_AUTHORS = 2000


def claim_cases(workspace: Workspace, who: Caller | None, names: Iterable[str]) -> None:
    """Make the session the holder of these cases, and release those that wait at a gate."""
    if not ((names := set(names)) and who):
        return
    # Of a session that neither hooks nor its client report, nobody would see the end.
    record = session_record(who.session)
    if known := record or Liveness(who.client).reported.get(who.session):
        for case in map(cases_by_id(workspace, names).get, sorted(names)):
            if case and at_gate(case):
                release(workspace, who.session, case.id)
            elif case:
                hold(workspace, case.id, who.client, who.session, known.pid, hooked=bool(record))


def record_session_write(workspace: Workspace, plan: Plan, who: Caller | None) -> None:
    """After a commit. The change stands even if a sandbox keeps this from being noted."""
    if who is None or not plan.steps:
        return
    ids, paths = plan.summary.ids, [step.change.path for step in plan.steps]
    with suppress(Refusal, OSError):
        note_activities(
            who.session,
            *(SessionActivity("record", str(path)) for path in paths),
            *(SessionActivity("entry", id) for id in ids),
        )
        if plan.summary.verb.value.effect == "creates" and set(paths) & set(workspace.live_files()):
            _note_author(workspace, who, ids, started=plan.summary.verb is Verb.START)
        saved = (baton.note for baton in read_batons(workspace).batons if baton.note.document.path in paths)
        claim_cases(workspace, who, {*ids, *(note.case for note in saved)})


def _note_author(workspace: Workspace, who: Caller, ids: Iterable[str], *, started: bool) -> None:
    """For `source`, until the transcript confirms it. A case's next step also counts as added."""
    cases = () if started else cases_by_id(workspace, ids)
    with changing(authors_file(workspace.root)) as authors:
        authors.update({name: str(who) for name in ids if name not in cases})
        for oldest in list(authors)[:-_KEPT_AUTHORS]:
            del authors[oldest]


def note_command(workspace: Workspace, who: Caller, call: TranscriptStep) -> None:
    """Claim the cases that a shell command wrote or resumed through tasuki."""
    claim_cases(workspace, who, _cases_named(workspace, who, call))


def _cases_named(workspace: Workspace, who: Caller, call: TranscriptStep) -> Iterator[str]:
    for own in own_calls(call):
        if writes(own):
            effect, loaded = effect_of_own(call, own.place), read_files(workspace, workspace.live_files())
            marks = {*effect.added, *effect.changed}
            entries = [entry for entry in loaded.entries if mark(entry.id, "id") in marks]
            note_activities(who.session, *(SessionActivity("entry", entry.id) for entry in entries))
            yield from (entry.id for entry in entries)
        elif own.verb == "resume" and own.arguments:
            with suppress(Refusal):
                if (case := find_case(workspace, own.arguments[0])).is_case:
                    yield case.id


def note_edit(workspace: Workspace, who: Caller, ledgers: list[Path], added: Iterable[str]) -> None:
    """A session holds the case into which it wrote a line that no other case has."""
    cases = open_cases(read_files(workspace, distinct_files(ledgers)))
    uses = Counter(line for case in cases for line in _lines(case))
    new = {line.strip() for line in added if uses[line.strip()] == 1}
    claim_cases(workspace, who, (case.id for case in cases if new & _telling_lines(case)))


def _lines(case: Entry) -> set[str]:
    return {line.strip() for line in case.text.split("\n")} - {""}


def _telling_lines(case: Entry) -> set[str]:
    """Its lines without the state and the gate, which read the same in many cases."""
    phrases = tuple(filter(None, (case.fields.get("status"), case.fields.get("gate"))))
    return {line for line in _lines(case) if not line.endswith(phrases)}
