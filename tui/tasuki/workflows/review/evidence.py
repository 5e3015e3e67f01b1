"""The review's rows about what has happened since entries were written."""

from collections import Counter
from collections.abc import Iterator

from tasuki.base.messages import t
from tasuki.evidence.flags import awaited_merge, evidence_flags, note_flag
from tasuki.evidence.model import Evidence, Gap
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.evidence import related_notes
from tasuki.workflows.notes.outdated import outdated_notes
from tasuki.workflows.review.entries import usual_fixes
from tasuki.workflows.review.rows import ReviewRow, RowKind, WorkspaceDay

DONE_TODAY = RowKind("looks_done", "findings.review_done_today", "badge.looks_done", 5)
GATE_MERGED = RowKind("gate_merged", "findings.review_merged", "badge.action", 15)
# A backlog is triage's job, and must not keep the evening from ending.
_BACKLOG = {
    FlagKind.LOOKS_DONE: RowKind("looks_done", "findings.review_done", "badge.looks_done", 91, False),
    FlagKind.OUTDATED: RowKind("outdated", "findings.review_outdated", "badge.outdated", 92, False),
    FlagKind.DUPLICATE: RowKind("duplicate", "findings.review_duplicate", "badge.duplicate", 93, False),
}
UNCHECKED = RowKind("unchecked", "findings.review_unchecked", "findings.badge_unchecked", 94, blocks=False)


def evidence_found(day: WorkspaceDay) -> Iterator[ReviewRow]:
    gaps: Counter[Gap] = Counter()
    for entry in day.loaded.entries:
        if evidence := day.evidence.of(entry):
            gaps.update(gap for gap in evidence.unchecked if not gap.is_usual)
            if row := _row_of(entry, evidence, day):
                yield row
    for entry in day.others.entries:
        if (
            (evidence := day.evidence.of(entry))
            and (row := _row_of(entry, evidence, day))
            and row.kind.blocks
        ):
            yield row
    for gap, count in gaps.items():
        title, reason = t("findings.unchecked", cause=gap.text), t("findings.entries", count=count)
        yield ReviewRow(UNCHECKED, day.workspace, title, reason, name=f"{gap.cause} {gap.detail}")


def flagged_notes(day: WorkspaceDay) -> Iterator[ReviewRow]:
    """A row for each note or lesson that is outdated or withdrawn, and for each group that says the same."""
    workspace, told = day.workspace, set[str]()
    outdated = outdated_notes(day.others.entries, day.evidence.flagging(day.flag_context))
    for entry, why in outdated.items():
        if day.is_first_at("outdated", entry.page.path):
            kind, fixes = _BACKLOG[why.kind], ("retire", "snooze", "edit")
            yield ReviewRow(kind, workspace, entry.title, why.reason, entry, fixes=fixes)
    settled = {
        entry.page.name
        for entry in filter(is_note, day.others.entries)
        if entry in outdated or any(flag.kind is FlagKind.LATER for flag in flags_of(entry, day.flag_context))
    }
    for note, related in related_notes(workspace).items():
        path = workspace.root / note.file
        if note.file in settled:
            continue
        if not (flag := note_flag(related)) or (flag.kind is FlagKind.DUPLICATE and note.id in told):
            continue
        told.update(one.other.id for one in related if one.relation == "duplicate")
        if day.is_first_at(f"related {note.id}", path):
            kind = _BACKLOG[flag.kind]
            yield ReviewRow(
                kind, workspace, note.title, flag.reason, None, path, note.line, ("edit",), name=note.id
            )


def _row_of(entry: Entry, evidence: Evidence, day: WorkspaceDay) -> ReviewRow | None:
    def row(kind: RowKind, reason: str, fact: str = "") -> ReviewRow:
        return ReviewRow(
            kind, day.workspace, entry.title, reason, entry, fixes=usual_fixes(entry), facts=(fact,)
        )

    if merge := awaited_merge(entry, evidence):
        return row(GATE_MERGED, merge.text, merge.commit.id)
    if not (flags := evidence_flags(entry, evidence)):
        return None
    todays = (one.commit for one in evidence.commits if one.is_strong and one.commit.time >= day.start)
    if commit := next(todays, None):
        return row(DONE_TODAY, flags[0].reason, commit.id)
    return row(_BACKLOG[flags[0].kind], flags[0].reason)
