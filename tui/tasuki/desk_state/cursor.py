"""A pane's rows, its cursor and its selection, which follow entries and never positions."""

from tasuki.desk_state.rows import GroupRow, Row
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.desk_state.stale_key_guard import StaleKeyGuard
from tasuki.markdown.entry import Entry


def _left_of(row: Row) -> Row:
    """What stays under the cursor when the row has gone. A group no longer counts its entries."""
    return row if isinstance(row, Entry) else GroupRow(row.key, row.label, [], False, False, row.section)


class Cursor:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.index = 0
        self.picked: set[Entry] = set()
        self.is_gone = False
        """The entry has left its file. Its row stays, so that no key lands on a neighbour."""
        self._lingers = False
        self.stale_keys = StaleKeyGuard()
        """Someone else has closed or reopened the entry."""

    @property
    def row(self) -> Row | None:
        return self.rows[self.index] if self.rows else None

    @property
    def entry(self) -> Entry | None:
        return row if isinstance(row := self.row, Entry) else None

    @property
    def group(self) -> GroupRow | None:
        return row if isinstance(row := self.row, GroupRow) else None

    def move_to(self, index: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        if self._lingers and index != self.index:
            self.picked -= {self.rows.pop(self.index)}
            index -= index > self.index
            self._lingers = self.is_gone = False
        self.index = index

    def move_to_row(self, row: Row, snapshot: WorkspaceSnapshot) -> bool:
        """`row` may be of an earlier listing. False if it is no longer listed."""
        if (now := self._follow(row, snapshot)) not in self.rows:
            return False
        self.move_to(self.rows.index(now))
        return True

    def show(self, rows: list[Row], snapshot: WorkspaceSnapshot, *, hold: bool) -> None:
        """Take new rows. With `hold` the person did not ask for this, so the cursor keeps its entry."""
        was, old_rows = self.row, self.rows
        self.rows, self._lingers, self.is_gone = rows, False, False
        now = was and self._follow(was, snapshot)
        if now in rows:
            self.index = rows.index(now)
        elif was:
            self.index = self._successor(old_rows, snapshot)
            if hold:
                self.rows.insert(self.index, now or _left_of(was))
                self._lingers, self.is_gone = True, now is None
        self.index = max(0, min(self.index, len(rows) - 1))
        if hold and isinstance(was, Entry) and isinstance(now, Entry) and was.status != now.status:
            self.stale_keys.arm()
        if self.picked:
            followed = (snapshot.follow(entry) for entry in self.picked)
            self.picked = {entry for entry in followed if entry} & set(rows)

    def _follow(self, row: Row, snapshot: WorkspaceSnapshot) -> Row | None:
        if isinstance(row, Entry):
            return snapshot.follow(row)
        return next((one for one in self.rows if isinstance(one, GroupRow) and one.key == row.key), None)

    def _successor(self, old_rows: list[Row], snapshot: WorkspaceSnapshot) -> int:
        for row in old_rows[self.index + 1 : self.index + 4]:
            if (followed := self._follow(row, snapshot)) in self.rows:
                return self.rows.index(followed)
        return min(self.index, len(self.rows))
