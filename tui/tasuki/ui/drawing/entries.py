"""An entry as a row in a list, and in full."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import TYPE_CHECKING, Final

from rich.cells import cell_len, set_cell_size

from tasuki.base.messages import t
from tasuki.base.patterns import lazy
from tasuki.desk_state.change_list import Mark
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.flags.badges import Badge
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.ledger.cases import holder_while_active, state_of
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end, fields_of
from tasuki.markdown.fields import Field, clean_value, without_bracket
from tasuki.markdown.gates import gate_of
from tasuki.markdown.groups import group_of
from tasuki.markdown.notes import can_retire
from tasuki.markdown.projects import project_of, title_without_project
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.memory.kinds import kind_class
from tasuki.store.naming import twin_note
from tasuki.ui.drawing.lines import (
    ELLIPSIS,
    StyledLine,
    padded,
    safe_line,
    safe_text,
    short_place,
    spread,
    wrap,
)
from tasuki.ui.drawing.notes import days_since_saved, is_dangling, type_badge
from tasuki.ui.drawing.prose import prose_lines, without_marks
from tasuki.workflows.entries.flags import flags_of

if TYPE_CHECKING:
    from tasuki.evidence.model import Evidence
    from tasuki.ledger.holders import Holder

_SHORT_LABELS: Final = (
    "kind",
    "background",
    "next",
    "promote_to",
    "status",
    "gate",
    "updated",
    "snooze",
    "done",
    "promoted",
    "deadline",
    "summary",
    "name",
    "session",
    "project",
)
# Red is late or dangerous, amber waits for the person, green can probably be closed, and grey can wait.
BADGE_ROLES = {
    Badge.SECRET: "danger bold",
    Badge.LOOKS_DONE: "success bold",
    Badge.OVERDUE: "danger bold",
    Badge.DUE: "warning bold",
    Badge.ACTION: "warning bold",
    Badge.OUTDATED: "success",
    Badge.DUPLICATE: "success",
    Badge.STALE: "warning",
    Badge.INCOMPLETE: "warning",
    Badge.ON_HOLD: "muted",
}
_HEADINGS_WIDTH = 16
_OWN_LINK = lazy(r"^\[([^\]]+)\]\(.*\)$")


def flag_badge(kind: FlagKind) -> tuple[str, str]:
    """Its word, and its roles."""
    return kind.row.badge.word, BADGE_ROLES[kind.row.badge]


def badge_width() -> int:
    return cell_len(Badge.OVERDUE.word)


def row_word(entry: Entry, snapshot: WorkspaceSnapshot, mark: Mark | None) -> tuple[str, str]:
    """The one word that says most about an entry, and its roles."""
    if badge := snapshot.badge_of(entry):
        return badge.word, BADGE_ROLES[badge]
    if _live_holder(entry, snapshot.flag_context):
        return t("wrapup.running"), "accent bold"
    if is_dangling(entry, snapshot):
        return t("notes.type_dangling"), BADGE_ROLES[Badge.OUTDATED]
    if entry.status == DONE:
        return t("badge.done"), "muted"
    if mark and entry.status == OPEN:
        return t(f"badge.{mark}"), "accent bold"
    return type_badge(entry) or _kind_word(entry), "muted"


def _kind_word(entry: Entry) -> str:
    if entry.status == NONE:
        return t("badge.none")
    if entry.is_case:
        return t("badge.active")
    if kind := kind_class(entry.kind):
        return t(f"badge.kind_{kind}")
    return set_cell_size(safe_line(entry.kind or ""), badge_width())


def _live_holder(entry: Entry, flag_context: FlagContext) -> "Holder | None":
    holder = holder_while_active(entry, flag_context)
    return holder if holder and holder.is_live else None


def age(entry: Entry, now: datetime) -> str:
    when = (entry.is_case and entry.updated) or entry.when
    now = now.astimezone(entry.page.zone)
    if when is None and (saved := days_since_saved(entry, now)) is not None:
        return f"~{_days(saved)}"
    if when is None or (day := when.day_in(entry.page.zone)) > now.date():
        return ""
    minutes = max(0, int((now - when.instant).total_seconds() // 60))
    days = (now.date() - day).days
    if when.moment and minutes < 24 * 60:
        return t("desk.minutes", n=minutes) if minutes < 60 else t("desk.hours", n=minutes // 60)
    return _days(days)


def _days(days: int) -> str:
    if days >= 365:
        return t("desk.years", n=days // 365)
    return t("desk.days", n=days) if days else t("desk.today")


def row_title(entry: Entry) -> StyledLine:
    title = without_marks(title_without_project(entry))
    line = [(safe_line(title), "" if entry.status == OPEN or can_retire(entry) else "muted")]
    if entry.twin and entry.headings:
        line.insert(0, (f"{_short_headings(entry)} › ", "muted"))
    gate = gate_of(entry) if entry.is_case and state_of(entry) == "waiting" else None
    return [*line, (f"  {safe_line(without_bracket(gate))}", "muted")] if gate else line


def _short_headings(entry: Entry) -> str:
    """They go before the title, whose end a narrow pane cuts off. A heading such as TODO says the least."""
    telling = [name for name in entry.headings if not group_of(name)] or list(entry.headings)
    names = [safe_line(name) for name in telling[-2:]]
    room = _HEADINGS_WIDTH // len(names)
    return "/".join(
        n if cell_len(n) <= room else f"{set_cell_size(n, room - 1).rstrip()}{ELLIPSIS}" for n in names
    )


def next_line(entry: Entry, width: int, indent: int, roles: str) -> StyledLine | None:
    words = entry.fields.get("next") or entry.fields.get("summary")
    return (
        spread(
            [(" " * indent + "› ", "accent"), (safe_line(without_marks(words)), "muted")],
            [(" ", "")],  # The scrollbar may cover the last column.
            width,
            roles,
        )
        if words and words != entry.title
        else None
    )


def entry_lines(
    entry: Entry,
    flag_context: FlagContext,
    width: int,
    source: str | None = None,
    *,
    plain: bool = False,
    evidence: "Evidence | None" = None,
    says_all: bool = False,
) -> Iterator[StyledLine]:
    """The whole entry: title, why it is flagged, its fields and other text, and where it stands."""
    width -= 1
    title = [(safe_text(without_marks(title_without_project(entry), with_targets=True)), "bold")]
    project = [(f"  {safe_line(name)}", "accent")] if (name := project_of(entry)) else []
    yield from wrap(title + project, width, [(" ", "")])
    text, position = entry.page.text, entry.body
    reasons = list(_reasons(entry, flag_context))
    fields = [field for field in fields_of(entry) if field.key]
    labels = [_label(field, case=entry.is_case) for field in fields]
    found = list(_evidence(entry, evidence, says_all=says_all)) if evidence else []
    column = max(map(cell_len, [*(word for word, _, _ in reasons + found), *labels, t("viewer.label")])) + 1
    why = [
        line
        for word, roles, reason in reasons
        for line in wrap([(safe_line(reason), "muted")], width, [(f" {padded(word, column)}", roles)])
    ]
    if found:
        from tasuki.ui.drawing.evidence import fitted  # Late: the first paint has no evidence.

        since = fitted(
            [((f" {padded(word, column)}", roles), words) for word, roles, words in found], width + 1
        )
        # The reason for the row's badge comes first.
        leads = any(map(_is_from_evidence, flags_of(entry, flag_context)[:1]))
        if entry.is_case and evidence and evidence.looks_done:
            since = chain(since, wrap([(t("findings.only_the_step"), "")], width, [(" " * (column + 1), "")]))
        why = [*since, *why] if leads else [*why, *since]
    yield from why
    for field, label in zip(fields, labels, strict=True):
        yield from prose_lines(text[position : field.start], width, plain=plain)
        lead = [(f" {padded(label, column)}", "accent")]
        value = clean_value(text[field.value_start : field.end])
        if field.key == "promoted":
            value = _OWN_LINK().sub(r"\1", value)
        yield from prose_lines(value, width, lead, plain=plain) if value.strip() else [lead]
        position = field.end
    yield from prose_lines(text[position : content_end(entry)], width, plain=plain)
    if source:
        yield from wrap(
            [(safe_line(source), "")], width, [(f" {padded(t('viewer.label'), column)}", "accent")]
        )
    name = entry.page.worktree.name if entry.page.worktree else short_place(entry.page.name)
    place = f"{name}:{entry.line}" + ("" if entry.is_case else f"  {entry.id}") + twin_note(entry)
    yield from wrap([(safe_line(place), "muted")], width, [(" ", "")])


def _is_from_evidence(flag: Flag) -> bool:
    return flag.kind.row.is_evidence and not flag.other_reason


def _reasons(entry: Entry, flag_context: FlagContext) -> Iterator[tuple[str, str, str]]:
    """Each badge that the entry could wear, its roles, and why."""
    if holder := _live_holder(entry, flag_context):
        yield t("wrapup.running"), "accent bold", holder.label
    for flag in flags_of(entry, flag_context):
        if not _is_from_evidence(flag):
            yield *flag_badge(flag.kind), flag.reason


def _evidence(entry: Entry, evidence: "Evidence", *, says_all: bool) -> Iterator[tuple[str, str, StyledLine]]:
    from tasuki.ui.drawing.evidence import evidence_lines  # Late: the first paint has no evidence.

    for label, words in evidence_lines(entry, evidence, says_all=says_all):
        yield *(flag_badge(label) if isinstance(label, FlagKind) else (label, "accent")), words


def _label(field: Field, *, case: bool) -> str:
    if case and field.key == "next":
        return t("field.step")
    return next((t(f"field.{key}") for key in _SHORT_LABELS if key == field.key), safe_line(field.label))
