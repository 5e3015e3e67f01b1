"""The review as rows to choose from, and the detail of each."""

from collections.abc import Iterator
from typing import Literal

from rich.cells import cell_len

from tasuki.base.clock import short_day
from tasuki.base.messages import MessageKey, t
from tasuki.evidence.flags import with_evidence
from tasuki.flags.badges import Badge
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import project_of, title_without_project
from tasuki.markdown.schedule import missed_deadline
from tasuki.ui.drawing.entries import BADGE_ROLES, entry_lines
from tasuki.ui.drawing.lines import StyledLine, clip, paragraphs, safe_line, short_place, wrap
from tasuki.ui.drawing.prose import without_marks
from tasuki.ui.widgets.menu import Choice
from tasuki.workflows.entries.flags import flags_of
from tasuki.workflows.review.entries import CHANGED, DUE, PROBLEM, SILENT_JOB
from tasuki.workflows.review.first_steps import FirstStep, StepRank
from tasuki.workflows.review.model import Review
from tasuki.workflows.review.rows import FAILED, ReviewRow
from tasuki.workflows.review.unsaved import OWN_EDITS, UNCOMMITTED, UNPUSHED

ReviewItem = ReviewRow | Literal["changes", "steps"]
"""A row, the fold of today's changes above the rows, or the first steps below them."""


RowChoices = dict[int, Choice[ReviewItem]]
"""By `id` of the row, which the choice keeps alive."""

_LONGEST_PROJECT = 8
_AS_ON_THE_DESK = {badge.word_key: roles for badge, roles in BADGE_ROLES.items() if roles != "muted"}


def row_choices(review: Review, known: RowChoices) -> RowChoices:
    """Slow for thousands of rows, but for those that are `known`."""
    return {id(row): known.get(id(row)) or _choice(review, row) for row in review.rows}


def choices_of(review: Review, made: RowChoices, *, unfolded: bool) -> list[Choice[ReviewItem]]:
    changes = sum(row.kind is CHANGED for row in review.rows)
    title, count = t("review.first_steps", day=f"{review.next_day:%m-%d}"), len(review.first_steps)
    rows = [row for row in review.rows if unfolded and row.kind is CHANGED] + listed_rows(review)
    return [
        _summary_row("changes", t("review.changed"), changes, "review.badge_changed"),
        *(made[id(row)] for row in rows),
        _summary_row("steps", title, count, "review.badge_first_steps"),
    ]


def listed_rows(review: Review) -> list[ReviewRow]:
    """Less today's changes, and what only informs about an entry that has a row to deal with."""
    asking = {row.entry for row in review.rows if row.entry and row.kind.blocks}
    return [r for r in review.rows if r.kind.blocks or not (r.kind is CHANGED or r.entry in asking)]


def _summary_row(
    item: Literal["changes", "steps"], title: str, count: int, badge: MessageKey
) -> Choice[ReviewItem]:
    return Choice(item, title, t("review.count", count=count), (t(badge), "accent"), item)


def _choice(review: Review, row: ReviewRow) -> Choice[ReviewItem]:
    kind = row.kind
    if row.acknowledged:
        badge = "✓", "success bold"
    elif kind is CHANGED:
        badge = "", ""
    elif kind is DUE and row.entry and missed_deadline(row.entry):
        badge = Badge.OVERDUE.word, BADGE_ROLES[Badge.OVERDUE]
    else:
        role = "danger bold" if kind in (FAILED, PROBLEM, SILENT_JOB) else "warning bold"
        role = _AS_ON_THE_DESK.get(kind.badge, role)
        badge = t(kind.badge), role if kind.blocks else "muted"
    is_brief = kind is CHANGED or (bool(row.items) and cell_len(row.reason) < 16)
    title, hint = row.title, row.reason if is_brief else ""
    if row.entry and title == row.entry.title and not hint:
        title, hint = without_marks(title_without_project(row.entry)), _project_hint(row.entry)
    elif kind in (UNCOMMITTED, OWN_EDITS, UNPUSHED):
        title += f": {t(kind.heading)}"
    elif kind in (PROBLEM, FAILED):
        title = short_place(title)
    is_quiet = not row.is_open and kind is not CHANGED
    return Choice(row, title + review.whose(row), hint, badge, row.key, is_quiet=is_quiet)


def _project_hint(entry: Entry) -> str:
    return "".join(text for text, _ in clip([(safe_line(project_of(entry) or ""), "")], _LONGEST_PROJECT))


def why_first(step: FirstStep) -> str:
    if step.why <= StepRank.NEAR_DEADLINE:
        return t("review.step_deadline", day=short_day(step.day))
    return t("review.gate") if step.why is StepRank.WAITS_ON_ME else ""


def detail_of(review: Review, item: ReviewItem, width: int) -> Iterator[StyledLine]:
    if item == "steps":
        for number, step in enumerate(review.first_steps, 1):
            title = [
                (safe_line(without_marks(step.entry.title) + review.whose(step)), "bold"),
                (f"  {why_first(step)}", "muted"),
            ]
            yield from wrap(title, width - 1, [(f"{number:>2} ", "accent")])
            if step.step:
                yield from wrap([(safe_line(step.step), "")], width - 1, [("   › ", "accent")])
        if not review.first_steps:
            yield from paragraphs(t("review.no_steps"), width, "muted")
        if review.steps_left_out:
            yield from paragraphs(t("review.left_out", count=review.steps_left_out), width, "muted")
    elif item == "changes":
        for row in review.rows:
            if row.kind is CHANGED:
                yield from _bullet(
                    [
                        (safe_line(without_marks(row.title) + review.whose(row)), ""),
                        (f"  {row.reason}", "muted"),
                    ],
                    width,
                )
    else:
        yield from _row_lines(review, item, width)


def _row_lines(review: Review, row: ReviewRow, width: int) -> Iterator[StyledLine]:
    yield from paragraphs(t(row.kind.heading) + review.whose(row), width, "accent")
    if row.acknowledged:
        yield from paragraphs(t("review.acknowledged"), width, "success")
    flag_context = with_evidence(row.workspace.flag_context(), row.evidence)
    if not row.entry:
        yield from paragraphs(row.title, width, "bold")
    if row.reason and not (row.entry and row.reason in (f.reason for f in flags_of(row.entry, flag_context))):
        yield from paragraphs(row.reason, width, "warning" if row.is_open else "muted")
    if row.is_open and row.kind in (UNCOMMITTED, UNPUSHED):
        yield from paragraphs(
            t("review.advice_unpushed" if row.kind is UNPUSHED else "review.advice_uncommitted"),
            width,
            "muted",
        )
    for item in row.items:
        yield from _bullet([(safe_line(item), "")], width)
    if row.entry:
        yield from entry_lines(row.entry, flag_context, width, evidence=row.evidence)


def _bullet(line: StyledLine, width: int) -> Iterator[StyledLine]:
    return wrap(line, width - 1, [(" - ", "muted")])
