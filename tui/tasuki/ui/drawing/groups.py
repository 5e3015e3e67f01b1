"""How a row that stands for a file or a list is drawn, and what the detail shows for it."""

from collections.abc import Iterator

from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.rows import GroupRow
from tasuki.flags.context import FlagContext
from tasuki.store.file_origins import FileOrigin
from tasuki.ui.drawing.entries import BADGE_ROLES, row_title
from tasuki.ui.drawing.lines import ELLIPSIS, StyledLine, paragraphs, path_tail, safe_line, spread, width_of
from tasuki.workflows.entries.flags import badge_counts
from tasuki.workflows.file_groups import weighty_badge

_MOST_PREVIEWED = 200
_ABOUT = {
    FileOrigin.WORKTREE: MessageKey("worktrees.about"),
    FileOrigin.STRAY_COPY: MessageKey("worktrees.about_stray"),
}


def group_row(row: GroupRow, flag_context: FlagContext, width: int) -> tuple[StyledLine, StyledLine]:
    """The left and the right end of the row."""
    if row.note_count and not row.entries:
        right = [(f"{t('notes.count', count=row.note_count)} ", "muted")]
    elif row.is_unclassified:
        right = [(f"{t('desk.count_items', count=len(row.entries))} ", "muted")]
    else:
        right = [(f"{t('desk.count_open', count=len(row.entries))} ", "accent" if row.entries else "muted")]
        badges = (weighty_badge(one, flag_context) for one in row.entries)
        for badge, count in list(badge_counts(badges).items())[:1]:
            words = t("desk.flag_count", n=count, flag=badge.word).strip()
            right.insert(0, (f"{words} ", BADGE_ROLES[badge]))
    if row.origin is FileOrigin.STRAY_COPY:
        right = [(f"{t('worktrees.badge_stray')} ", "warning bold"), right[-1]]
    label = safe_line(row.label)
    if row.section is None and row.origin not in _ABOUT:  # A branch keeps its `@`.
        label = path_tail(label, width - width_of(right) - 3)
    is_quiet = row.is_unclassified or not (row.entries or row.note_count)
    return [
        ("- " if row.is_unfolded else "+ ", "accent bold"),
        (label, "muted" if is_quiet else "bold"),
    ], right


def group_lines(row: GroupRow, width: int) -> Iterator[StyledLine]:
    yield from paragraphs(row.label, width, "bold")
    if row.note_count:
        yield from paragraphs(t("notes.about", count=row.note_count), width, "muted")
    elif row.origin in _ABOUT:
        yield from paragraphs(t(_ABOUT[row.origin]), width, "muted")
    elif row.is_unclassified:
        yield from paragraphs(t("desk.about_unclassified"), width, "muted")
    elif not row.entries:
        yield from paragraphs(t("desk.nothing_open_here"), width, "muted")
    for entry in row.entries[:_MOST_PREVIEWED]:
        yield spread([(" - ", "muted"), *row_title(entry)], [], width)
    if len(row.entries) > _MOST_PREVIEWED:
        yield [(f" {ELLIPSIS}", "muted")]
