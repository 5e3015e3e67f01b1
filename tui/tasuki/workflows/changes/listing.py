"""The changes as a person is shown them: those that still stand, and tasuki's own that were overwritten."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.store.journal.overwritten import Overwritten, find_overwritten
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.baseline import is_in_scope
from tasuki.workflows.changes.log import Change
from tasuki.workflows.changes.moved import Moves
from tasuki.workflows.changes.recording import current_log
from tasuki.workflows.changes.units import Unit, UnitReader
from tasuki.workflows.changes.word_diff import DiffPiece, as_text, differs, line_diff, word_diff


class ListedChange(NamedTuple):
    change: Change
    overwrote: Overwritten | None = None
    """tasuki's own change that this one wiped out."""

    @property
    def word(self) -> str:
        return t("changes.overwritten") if self.overwrote else self.change.word

    @property
    def is_unanswered(self) -> bool:
        return bool(self.overwrote) or self.change.awaits_answer

    @property
    def can_revert(self) -> bool:
        return bool(self.overwrote or self.change.before)

    def diff_lines(self) -> Iterator[list[DiffPiece]]:
        before, after = self.change.before, self.change.after
        return word_diff(after if before is None else before, after)

    def changed_lines(self) -> Iterator[list[DiffPiece]]:
        return filter(differs, self.diff_lines())

    def record(self) -> dict[str, object]:
        change = self.change
        return {
            "change": change.kind,
            "id": change.id or None,
            "title": change.title,
            "file": change.file,
            "time": change.when.isoformat(timespec="seconds"),
            "session": change.session,
            "diff": None if change.before is None else line_diff(change.before, change.after),
            "client": change.client,
            "overwritten": self.overwrote and self.overwrote.summary.describe(),
        }

    def lines(self) -> Iterator[str]:
        change = self.change
        where = ", ".join(filter(None, (change.file, change.author)))
        yield f"{change.when:%m-%d %H:%M}  {self.word}  {change.id}  {change.title}  ({where})"
        if self.overwrote:
            yield f"  {t('cli.overwritten', what=self.overwrote.summary.describe())}"
        if change.kind == "edited":
            yield from (f"  {as_text(line)}" for line in self.changed_lines())


class PresentUnits:
    """Finds what a change is about in the files as they are."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._reader = workspace, UnitReader(workspace)
        self._by_key: dict[str, dict[str, list[Unit]]] = {}

    def namesakes(self, change: Change) -> list[Unit]:
        if change.file not in self._by_key:
            index = self._by_key[change.file] = {}
            with suppress(Refusal):
                for unit in self._reader.units_in(self._workspace.read(self._workspace.root / change.file)):
                    index.setdefault(unit.key, []).append(unit)
        return self._by_key[change.file].get(change.key, [])

    def is_back(self, change: Change) -> bool:
        """Whether the removed entry is in its file again. A twin that was there all along does not count."""
        return len(self.namesakes(change)) > change.place.twins_left

    def is_undone(self, change: Change) -> bool:
        """An edit after which the entry reads as it did before, as it does once `reapply` has run."""
        is_edit = change.kind != "removed" and change.before
        return bool(is_edit) and any(unit.text == change.before for unit in self.namesakes(change))


def standing_changes(workspace: Workspace) -> list[Change]:
    """Newest first."""
    moves, present = Moves(workspace), PresentUnits(workspace)
    own = (one for one in current_log(workspace) if not one.is_reverted and is_in_scope(workspace, one.file))
    judged = (moves.judged(one) for one in own if not (one.kind == "removed" and present.is_back(one)))
    standing = (one for one in judged if one and not present.is_undone(one))
    return sorted(standing, key=lambda change: change.when)[::-1]


def list_changes(workspace: Workspace, since: datetime | None = None) -> list[ListedChange]:
    """Newest first. What was overwritten is listed until it is answered, however old it is."""
    rows = [ListedChange(change) for change in standing_changes(workspace)]
    for lost in find_overwritten(workspace):
        at = next((at for at, row in enumerate(rows) if not row.overwrote and _wiped(row.change, lost)), None)
        if at is None:
            rows.append(ListedChange(_change_of(workspace, lost), lost))
        else:
            rows[at] = rows[at]._replace(overwrote=lost)
    rows.sort(key=lambda row: row.change.when, reverse=True)
    return [row for row in rows if row.overwrote or not since or row.change.when >= since]


def _wiped(change: Change, lost: Overwritten) -> bool:
    return change.id in lost.summary.ids and change.written_at >= lost.written


def _change_of(workspace: Workspace, lost: Overwritten) -> Change:
    """For a file that is not followed, such as a daily note."""
    last, summary = lost.changes[-1], lost.summary
    ours, theirs = (mask("".join(last.text(getattr(h, side)) for h in last.hunks)) for side in ("new", "old"))
    named = workspace.name_of(last.path), next(iter(summary.ids), ""), "", summary.subject
    return Change("edited", *named, ours, theirs, time=lost.time.isoformat(), is_seen=True)


def as_lines(rows: Iterable[ListedChange]) -> str:
    return "\n".join(line for row in rows for line in row.lines()) or t("changes.none")
