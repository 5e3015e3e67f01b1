"""An entry's evidence in a few lines."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from rich.cells import cell_len

from tasuki.base.clock import short_day
from tasuki.base.messages import t
from tasuki.evidence.flags import closable_by, evidence_flags
from tasuki.evidence.model import Evidence, Fact, Gap, LikelyCommit, Related, SessionMention
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import title_without_project
from tasuki.ui.drawing.lines import Span, StyledLine, clip, safe_line, wrap
from tasuki.ui.drawing.prose import without_marks

MOST_LINES = 5
EvidenceItem = Fact | LikelyCommit | SessionMention | Related | Gap


class EvidenceLine(NamedTuple):
    label: FlagKind | str
    words: StyledLine


def items_in(evidence: Evidence) -> list[EvidenceItem]:
    facts, commits = evidence.facts, evidence.commits
    leading: list[EvidenceItem] = [*commits, *facts] if _is_done_by_commit(evidence) else [*facts, *commits]
    return [*leading, *evidence.mentions, *evidence.related, *evidence.unchecked]


def _is_done_by_commit(evidence: Evidence) -> bool:
    """The commit then comes before the facts, which are no reason for the verdict."""
    return evidence.looks_done and all(fact.effect != "fulfils" for fact in evidence.facts)


def evidence_lines(entry: Entry, evidence: Evidence, *, says_all: bool) -> list[EvidenceLine]:
    """One of each sort first, so that none crowds another out.

    With `says_all`, an entry with nothing to show says whether nothing was found or nothing was checked.
    """
    sure = [one for one in evidence.commits if one.is_strong]
    gaps = [gap for gap in evidence.unchecked if says_all or not gap.is_usual]
    twin = closable_by(entry, evidence)
    related = sorted(evidence.related, key=lambda one: one != twin)
    facts, commits = evidence.facts, sure[:2] or evidence.commits[:1]
    leading = (commits, facts) if _is_done_by_commit(evidence) else (facts, commits)
    sorts: list[list[EvidenceItem]] = [
        *([*found] for found in leading),
        [*evidence.mentions],
        [*related],
        [*gaps[:1]],
    ]
    places = sorted((rank, sort) for sort, found in enumerate(sorts) for rank in range(len(found)))
    shown = [sorts[sort][rank] for rank, sort in sorted(places[:MOST_LINES], key=lambda place: place[::-1])]
    if not shown and says_all:
        return [EvidenceLine(t("findings.label_since"), [(t("findings.nothing"), "muted")])]
    return list(_labelled(shown, entry, evidence))


def fitted(rows: list[tuple[Span, StyledLine]], width: int) -> Iterator[StyledLine]:
    """Labels with their words. Each takes a line, and those that need more share what is left of the five."""
    width -= 1  # For the scrollbar.
    wrapped = [list(wrap(words, width, [label])) for label, words in rows]
    further = sorted((line, row) for row, lines in enumerate(wrapped) for line in range(1, len(lines)))
    granted = Counter(row for _, row in further[: MOST_LINES - len(rows)])
    for row, lines in enumerate(wrapped):
        last, *cut = lines[granted[row] :]
        yield from lines[: granted[row]]
        if cut:
            (_, joint), *rest = cut[0]
            last = [*last, (" " * (joint == "continued-after-space"), ""), *rest, (" " * width, "")]
        yield clip(last, width)


def _labelled(shown: list[EvidenceItem], entry: Entry, evidence: Evidence) -> Iterator[EvidenceLine]:
    flagged = {flag.kind for flag in evidence_flags(entry, evidence)}
    verdict = FlagKind.LOOKS_DONE if evidence.looks_done else FlagKind.OUTDATED if evidence.outdated else None
    behind_facts = {fact.commit.id for fact in evidence.facts}
    last: FlagKind | str = ""
    for one in shown:
        label: FlagKind | str = verdict or t("findings.label_since")
        if isinstance(one, Related):
            kind = {"duplicate": FlagKind.DUPLICATE, "superseded_by": FlagKind.OUTDATED}.get(one.relation)
            label = kind if kind and kind in flagged else t("findings.label_related")
        elif isinstance(one, LikelyCommit) and not one.is_strong and one.commit.id not in behind_facts:
            label = t("findings.label_guess")
        elif isinstance(one, Gap) or (isinstance(one, Fact) and _is_done_by_commit(evidence)):
            label = t("findings.label_since")
        yield EvidenceLine("" if label == last else label, short_words(one, entry))
        last = label


def short_words(one: EvidenceItem, entry: Entry) -> StyledLine:
    """What matters comes first, since a narrow pane cuts off the end."""
    match one:
        case Fact(kind=kind, commit=commit):
            name = one.shown_name if kind == "merged" else _last_part(one.name)
            is_moved = _last_part(one.new_name) == name
            words = t(
                f"findings.short_{kind}",
                name=name,
                new_name=one.new_name if is_moved else _last_part(one.new_name),
            )
            return _dated(commit.time.date(), words, "" if one.effect else "muted")
        case LikelyCommit(commit=commit):
            return _dated(
                commit.time.date(), f"{commit.id[:7]} {commit.subject}", "" if one.is_strong else "muted"
            )
        case SessionMention():
            # The title is on the screen already, and would push out what was said of it.
            title, short = title_without_project(entry), t("findings.this_entry")
            line = one.line.replace(title, short, 1) if cell_len(title) > cell_len(short) else one.line
            words = t("findings.short_mentioned", client=one.transcript.client, line=line)
            return _dated(one.when.date(), words, "")
        case Related(relation=relation, other=other):
            if relation == "duplicate":
                what = t(f"findings.short_duplicate_{other.state}") if other.state != "open" else ""
            else:
                what = t(f"findings.short_{relation}") if relation != "case" or other.is_case else ""
            day = short_day(date.fromisoformat(other.day)) if other.day and relation != "case" else ""
            lead = "".join(f"{word} " for word in (day, what) if word)
            # Its title is often this one's, so only the file tells it apart.
            file = "" if other.file == entry.page.name else f" ({safe_line(_last_part(other.file))})"
            return [(lead, "muted"), (safe_line(without_marks(other.title)), ""), (file, "muted")]
        case Gap():
            cause = t("findings.no_repository") if one.cause == "no_repository" else one.text
            return [(safe_line(t("findings.unchecked", cause=cause)), "muted" if one.is_usual else "warning")]


def _last_part(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2] or path


def _dated(day: date, words: str, roles: str) -> StyledLine:
    return [(f"{short_day(day)} ", "muted"), (safe_line(words), roles)]
