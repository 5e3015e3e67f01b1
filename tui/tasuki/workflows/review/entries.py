"""The review's checks of entries, cases, files and jobs."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal

from tasuki.base.messages import t
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.flags.rules import due_flag
from tasuki.ledger.cases import next_step_of, state_of
from tasuki.ledger.heartbeats import silent_jobs
from tasuki.ledger.parking import is_parked
from tasuki.markdown.dates import When, parse_when
from tasuki.markdown.entry import Entry
from tasuki.markdown.gates import at_gate
from tasuki.markdown.schedule import schedule_of
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.memory.waiting import waits_on_me
from tasuki.store.reading import read_files
from tasuki.workflows.check import secrets_on
from tasuki.workflows.conflict_problems import copy_problems
from tasuki.workflows.entries.compact import backlog_of, compactable
from tasuki.workflows.entries.flags import flags_of, pressing_flags
from tasuki.workflows.file_groups import lists_in_doubt
from tasuki.workflows.review.rows import FAILED, Fix, ReviewRow, RowKind, WorkspaceDay

CHANGED = RowKind("changed", "review.changed", "review.badge_changed", 0, blocks=False)
DUE = RowKind("due", "review.due", "badge.due", 10)
GATE = RowKind("gate", "review.gate", "badge.action", 20)
NO_NEXT = RowKind("no_next", "review.no_next", "badge.incomplete", 30)
NO_UPDATE = RowKind("no_update", "review.no_update", "badge.stale", 35)
INCOMPLETE = RowKind("incomplete", "review.incomplete", "badge.incomplete", 40)
PROBLEM = RowKind("problem", "review.problem", "review.badge_problem", 45)
UNCLASSIFIED = RowKind("unclassified", "discovery.review_heading", "discovery.review_badge", 47)
COMPACT = RowKind("compact", "review.compact", "review.badge_compact", 50)
SILENT_JOB = RowKind("silent_job", "review.silent_job", "review.badge_problem", 80)

_FIXES_OF_FLAG: dict[FlagKind, tuple[Fix, ...]] = {
    FlagKind.GATE_UNNAMED: ("gate", "pass", "edit"),
    FlagKind.UNKNOWN_STATE: ("edit", "gate", "finish"),
}


def changed_today(day: WorkspaceDay) -> Iterator[ReviewRow]:
    """By the dates that are written, in this month's archives too."""
    workspace, today = day.workspace, day.flag_context.today
    months = {f"{today + timedelta(days=offset):%Y-%m}" for offset in (-1, 0, 1)}
    archives = [path for path in workspace.archive_files() if path.stem[-7:] in months]
    archived = read_files(workspace, [path for path in archives if day.is_first_at("archive", path)])
    finished = [entry for entry in day.others.entries if is_finished_today(entry, day)]
    for entry in day.loaded.entries + archived.entries + finished:
        if entry.status == NONE:
            continue
        zone, today = entry.page.zone, day.flag_context.today_for(entry)
        stamps: dict[Literal["done", "added", "updated"], When | None] = {
            "done": parse_when(entry.head.done_stamp, zone),
            "added": entry.when,
            "updated": entry.updated,
        }
        if events := [event for event, when in stamps.items() if when and when.day_in(zone) == today]:
            event = "done" if entry.status == DONE and "updated" in events else events[0]
            yield ReviewRow(CHANGED, workspace, entry.title, t(f"review.was_{event}"), entry)


def is_finished_today(entry: Entry, day: WorkspaceDay) -> bool:
    stamp, zone = entry.status == DONE and entry.head.done_stamp, entry.page.zone
    when = parse_when(stamp, zone) if stamp else None
    return bool(when and when.day_in(zone) == day.flag_context.today_for(entry))


def due_by_tomorrow(entry: Entry, day: WorkspaceDay) -> Flag | None:
    """Why an open entry cannot wait beyond the next working day."""
    schedule, horizon = schedule_of(entry), day.next_working_day
    # A case whose step has begun is under way. If it is not, it shows as having no update.
    updated = entry.updated if entry.is_case else None
    if schedule.start and updated and updated.day_in(entry.page.zone) >= schedule.start:
        schedule = schedule._replace(start=None)
    due = due_flag(schedule, day.flag_context.today_for(entry), horizon, horizon)
    if due or not entry.is_case:  # Only a case falls due without a date, when a reply is late.
        return due
    # The desk's flags for a deadline or a start look further ahead, or less far, than the review.
    others = (flag for flag in flags_of(entry, day.flag_context) if not isinstance(flag.detail, date))
    return next((flag for flag in others if flag.kind.row.review_kind == "due"), None)


def open_entries(day: WorkspaceDay) -> Iterator[ReviewRow]:
    for entry in day.loaded.entries:
        if entry.status == OPEN:
            yield from _rows_of(entry, day)
    for entry in day.others.entries:
        if entry.status == OPEN:
            yield from pressing_rows(entry, day)


def pressing_rows(entry: Entry, day: WorkspaceDay) -> list[ReviewRow]:
    """All that counts of an open entry in a file that is not the workspace's own."""
    return [row for row in _rows_of(entry, day) if row.kind in (DUE, GATE)]


def _rows_of(entry: Entry, day: WorkspaceDay) -> Iterator[ReviewRow]:
    # The most urgent flag of each kind.
    flags = {flag.kind.row.review_kind: flag for flag in reversed(pressing_flags(entry, day.flag_context))}

    def row(kind: RowKind, reason: str, fixes: tuple[Fix, ...], fact: object = "") -> ReviewRow:
        return ReviewRow(kind, day.workspace, entry.title, reason, entry, fixes=fixes, facts=(str(fact),))

    if due := due_by_tomorrow(entry, day):
        yield row(DUE, due.reason, usual_fixes(entry), due.detail)
    today = day.flag_context.today_for(entry)
    if entry.is_case and is_parked(entry, today):
        return
    wait = waits_on_me(entry, today)
    if gate := Flag(FlagKind.GATE, wait) if wait else flags.get("gate"):
        yield row(GATE, gate.reason, usual_fixes(entry), gate.detail)
    lacks_only_next = False
    if entry.is_case and state_of(entry) == "active":
        start, updated = schedule_of(entry).start, entry.updated
        last = updated and updated.day_in(entry.page.zone)
        if not next_step_of(entry):
            lacks_only_next = all(entry.fields.get(key) for key in ("gate", "updated"))
            yield row(NO_NEXT, t("review.why_no_next"), usual_fixes(entry))
        elif not (start and start > today) and not (last and last >= today):
            yield row(NO_UPDATE, t("review.why_no_update", day=last or "?"), usual_fixes(entry))
    if (flag := flags.get("incomplete")) and not (lacks_only_next and flag.kind is FlagKind.INCOMPLETE):
        fixes = _FIXES_OF_FLAG.get(flag.kind, ("edit", *usual_fixes(entry)[:-1]))
        yield row(INCOMPLETE, flag.reason, fixes, flag.name)


def usual_fixes(entry: Entry) -> tuple[Fix, ...]:
    if not entry.is_case:
        return ("done", "snooze", "edit")
    if at_gate(entry):
        return ("pass", "reject", "snooze", "edit")
    return (
        ("next", "gate", "finish", "snooze", "edit")
        if next_step_of(entry)
        else ("next", "gate", "finish", "edit")
    )


def file_problems(day: WorkspaceDay) -> Iterator[ReviewRow]:
    """A file that is unreadable or damaged may hide the very entries that the other checks look for."""
    workspace, loaded = day.workspace, day.loaded
    elsewhere = day.others.unreadable + secrets_on(day.others)
    for problem in loaded.problems + copy_problems(workspace) + secrets_on(loaded) + elsewhere:
        kind = FAILED if problem in loaded.unreadable + day.others.unreadable else PROBLEM
        path, name = workspace.root / problem.file, f"{problem.code}:{problem.line}"
        title = f"{problem.file}:{problem.line}" if problem.line else problem.file
        yield ReviewRow(
            kind, workspace, title, problem.message, None, path, problem.line, ("edit",), name=name
        )


def unclassified_lists(day: WorkspaceDay) -> Iterator[ReviewRow]:
    if not day.has_unread_work and (lists := lists_in_doubt(day.loaded.documents + day.others.documents)):
        names = tuple(f"{one.section.page.name} {one.section.title}".strip() for one in lists)
        title, reason = t("desk.count_unclassified", count=len(lists)), t("discovery.why_review")
        yield ReviewRow(UNCLASSIFIED, day.workspace, title, reason, items=names, facts=names)


def compaction_owed(day: WorkspaceDay) -> Iterator[ReviewRow]:
    workspace = day.workspace
    done = compactable(workspace, day.loaded.documents)
    count, above = backlog_of(done), workspace.settings.compact_above
    if count > above:
        title, reason = t("review.done_entries", count=count), t("review.why_compact", above=above)
        yield ReviewRow(COMPACT, workspace, title, reason, fixes=("compact",))


def jobs_gone_silent(day: WorkspaceDay) -> Iterator[ReviewRow]:
    if day.is_first_at("jobs", day.workspace.root):
        for job in silent_jobs(day.workspace):
            yield ReviewRow(SILENT_JOB, day.workspace, str(job), name=job.name)
