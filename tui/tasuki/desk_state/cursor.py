"""A pane's rows, its cursor and its selection, which follow entries and never positions."""

from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.desk_state.stale_key_guard import StaleKeyGuard
from tasuki.markdown.entry import Entry


class Cursor:
    def __init__(self) -> None:
        self.rows: list[Entry] = []
        self.index = 0
        self.picked: set[Entry] = set()
        self.is_gone = False
        """The entry has left its file. Its row stays, so that no key lands on a neighbour."""
        self._lingers = False
        self.stale_keys = StaleKeyGuard()
        """Someone else has closed or reopened the entry."""

    @property
    def entry(self) -> Entry | None:
        return self.rows[self.index] if self.rows else None

    def move_to(self, index: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        if self._lingers and index != self.index:
            self.picked.discard(self.rows.pop(self.index))
            index -= index > self.index
            self._lingers = self.is_gone = False
        self.index = index

    def show(self, rows: list[Entry], snapshot: WorkspaceSnapshot, *, hold: bool) -> None:
        """Take new rows. With `hold` the person did not ask for this, so the cursor keeps its entry."""
        was, old_rows = self.entry, self.rows
        now = was and snapshot.follow(was)
        self.rows, self._lingers, self.is_gone = rows, False, False
        if now in rows:
            self.index = rows.index(now)
        elif was:
            self.index = self._successor(old_rows, snapshot)
            if hold:
                self.rows.insert(self.index, now or was)
                self._lingers, self.is_gone = True, now is None
        self.index = max(0, min(self.index, len(rows) - 1))
        if hold and was and now and was.status != now.status:
            self.stale_keys.arm()
        if self.picked:
            followed = (snapshot.follow(entry) for entry in self.picked)
            self.picked = {entry for entry in followed if entry} & set(rows)

    def _successor(self, old_rows: list[Entry], snapshot: WorkspaceSnapshot) -> int:
        for entry in old_rows[self.index + 1 : self.index + 4]:
            if (followed := snapshot.follow(entry)) in self.rows:
                return self.rows.index(followed)
        return min(self.index, len(self.rows))
