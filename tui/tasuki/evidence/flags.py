"""The flags that evidence gives, and a table of it that outlasts a re-reading of the files."""

from collections.abc import Mapping, Sequence

from tasuki.base.messages import t
from tasuki.evidence.basis import Basis
from tasuki.evidence.model import Evidence, Fact, Related
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate

_LATE = ("out_of_time", "related_late", "sessions_late")


def evidence_flags(entry: Entry, evidence: Evidence | None) -> list[Flag]:
    if evidence is None:
        return []
    flags = []
    if evidence.looks_done:
        flags.append(Flag(FlagKind.LOOKS_DONE, _why_done(evidence)))
    elif evidence.outdated:
        flags.append(Flag(FlagKind.OUTDATED, next(f.text for f in evidence.facts if f.effect == "undercuts")))
    elif successor := _successor_in(evidence):
        flags.append(Flag(FlagKind.OUTDATED, successor.text))
    if twin := _twin_of(entry, evidence):
        flags.append(Flag(FlagKind.DUPLICATE, twin.text))
    return flags


def note_flag(related: Sequence[Related]) -> Flag | None:
    """For a lesson or a note. One that only withdraws another is as it should be."""
    for relation, kind in (("superseded_by", FlagKind.OUTDATED), ("duplicate", FlagKind.DUPLICATE)):
        if one := next((one for one in related if one.relation == relation), None):
            return Flag(kind, one.text)
    return None


def _why_done(evidence: Evidence) -> str:
    if fact := next((fact for fact in evidence.facts if fact.effect == "fulfils"), None):
        return fact.text
    commit = evidence.finishing_commit
    assert commit
    return t("findings.by_commit", hash=commit.id[:7], day=commit.time.date(), subject=commit.subject)


def _successor_in(evidence: Evidence) -> Related | None:
    return next((one for one in evidence.related if one.relation == "superseded_by"), None)


def _twin_of(entry: Entry, evidence: Evidence) -> Related | None:
    """Work that was finished several times recurs, and a promoted entry is meant to resemble its note."""
    twins = [one for one in evidence.related if one.relation == "duplicate"]
    counting = {"open"}
    if sum(one.other.state == "done" for one in twins) == 1:
        counting.add("done")
    if "promoted" not in entry.fields:
        counting.add("note")
    return next((one for one in twins if one.other.state in counting), None)


def closable_by(entry: Entry, evidence: Evidence | None) -> Related | None:
    """The relative in whose favour one key closes the entry."""
    return (_successor_in(evidence) or _twin_of(entry, evidence)) if evidence else None


def awaited_merge(entry: Entry, evidence: Evidence | None) -> Fact | None:
    """What a case at a gate waits for, if that has merged."""
    facts = evidence.facts if evidence and entry.is_case and at_gate(entry) else ()
    return next((fact for fact in facts if fact.kind == "merged" and fact.effect), None)


def with_evidence(flag_context: FlagContext, evidence: Evidence | None) -> FlagContext:
    """For one entry."""
    return flag_context._replace(more_flags=lambda entry: evidence_flags(entry, evidence))


class EvidenceTable:
    def __init__(self, found: Mapping[Entry, Evidence], basis: Basis | None = None) -> None:
        self.basis = basis
        # By the text too: evidence about what an entry said before is not about this one.
        self._found = {(e.page.path, e.id): (hash(e.text.rstrip()), one) for e, one in found.items()}

    def is_same_as(self, other: "EvidenceTable | None") -> bool:
        return other is not None and self._found == other._found

    @property
    def is_late(self) -> bool:
        """Whether more time would find more."""
        return any(gap.cause in _LATE for _, one in self._found.values() for gap in one.unchecked)

    def of(self, entry: Entry) -> Evidence | None:
        """None if the entry has not been looked at as it is now."""
        known = self._found.get((entry.page.path, entry.id))
        return known[1] if known and known[0] == hash(entry.text.rstrip()) else None

    def flagging(self, flag_context: FlagContext) -> FlagContext:
        return flag_context._replace(more_flags=lambda entry: evidence_flags(entry, self.of(entry)))
