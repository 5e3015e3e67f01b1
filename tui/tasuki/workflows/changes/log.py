"""One change, and the bounded log of them in the user's own folder."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal, NamedTuple
from zlib import crc32

from tasuki.base import clock
from tasuki.base.errors import file_refusal
from tasuki.base.messages import MessageKey, t
from tasuki.clients.actor import Actor
from tasuki.markdown.headline import identity
from tasuki.store.workspace import Workspace
from tasuki.system.atomic_write import replacing
from tasuki.system.spelling import identity_of
from tasuki.system.user_files import holding
from tasuki.workflows.changes.baseline import state_path

ChangeKind = Literal["added", "edited", "done", "removed"]

KEPT_DAYS = 30
KEPT_CHANGES = 2000
KEPT_CHARACTERS = 2_000_000
_KEPT_DROPPED = 50_000


class Place(NamedTuple):
    """Where a removed entry stood."""

    lines_above: Sequence[str] = ()
    """Its headings and, for a row, its table's header."""
    previous: str = ""
    next: str = ""
    """The checksums of its neighbours under those headings."""
    gap: str = "\n"
    """The line ends and any rule after it."""
    is_loose: bool = False
    """Whether a blank line came before it."""
    twins_left: int = 0
    """How many entries with its key stayed in the file."""
    was_joined: bool = False
    """Whether its writer had let it run on from the entry above, or into the one below."""


class Change(NamedTuple):
    """All its text is masked."""

    kind: ChangeKind
    file: str
    id: str
    key: str
    title: str
    before: str | None
    """None if it is not known."""
    after: str
    shape: str = ""
    is_open: bool = False
    is_lesson: bool = False
    place: Place = Place()
    number: int = 0
    time: str = ""
    client: str | None = None
    session: str | None = None
    stood_at: int = 0
    """The time of the file's earlier version, by the clock that stamps files."""
    written_at: int = 0
    """The time of the file's version that had the change."""
    is_seen: bool = False
    is_reverted: bool = False
    accepted_on: str = ""
    """The day on which the person let a removal stand."""

    @property
    def when(self) -> datetime:
        return datetime.fromisoformat(self.time).astimezone()

    @property
    def word(self) -> str:
        return t(MessageKey(f"changes.{self.kind}"))

    @property
    def author(self) -> str:
        return " ".join(filter(None, (self.client, (self.session or "")[:8])))

    @property
    def is_loss(self) -> bool:
        """An open entry or a lesson is gone."""
        return self.kind == "removed" and (self.is_open or self.is_lesson)

    @property
    def awaits_answer(self) -> bool:
        return self.is_loss and not (self.is_reverted or self.accepted_on)

    def with_text(self, rewrite: Callable[[str], str]) -> "Change":
        place = self.place._replace(lines_above=[*map(rewrite, self.place.lines_above)])
        texts: dict[str, Any] = {name: rewrite(getattr(self, name)) for name in ("key", "title", "after")}
        return self._replace(**texts, before=self.before and rewrite(self.before), place=place)


def log_path(root: Path) -> Path:
    """A line of totals, and then a line for each change, so that the whole text is never in memory."""
    return state_path(root, "log.jsonl")


def read_log(root: Path) -> list[Change]:
    """Oldest first."""
    return _read(log_path(root)).changes


@contextmanager
def changing_log(root: Path) -> Iterator[list[Change]]:
    """A change that is added is given its number."""
    with holding(path := log_path(root)):
        last, checksums, changes = _read(path)
        yield changes
        # The return of a removal that had to make room is no more news than that of one in the log.
        dropped = dict.fromkeys(checksums)
        if dropped:
            changes[:] = [c for c in changes if c.number or c.kind != "added" or _checksum(c) not in dropped]
        numbered = [one if one.number else one._replace(number=(last := last + 1)) for one in changes]
        kept = {change.number: change for change in _bounded(numbered)}
        dropped |= {_checksum(c): None for c in numbered if c.kind == "removed" and c.number not in kept}
        with replacing(path) as file:
            for row in ((last, list(dropped)[-_KEPT_DROPPED:]), *kept.values()):
                file.write(f"{json.dumps(row)}\n".encode())


def _checksum(change: Change) -> int:
    return crc32(ascii((change.key, identity(change.before or change.after))).encode())


def amend(root: Path, numbers: Collection[int], **values: Any) -> None:
    if numbers:
        with changing_log(root) as changes:
            changes[:] = [one._replace(**values) if one.number in numbers else one for one in changes]


def accept(root: Path, changes: Iterable[Change], *, on: bool = True) -> None:
    """Let these removals stand, or no longer. After midnight their text is forgotten."""
    day = clock.today().isoformat() if on else ""
    amend(root, {change.number for change in changes}, accepted_on=day, is_seen=True)


def forget(root: Path, removal: Change) -> None:
    with changing_log(root) as changes:
        changes[:] = _without(changes, [removal])


def credit(workspace: Workspace, writer: Actor, paths: Collection[str], since: int) -> None:
    """Name the session that has written these files `since` then, whoever noticed it first."""
    root, files = workspace.root, set(map(identity_of, paths))
    unnamed = [one for one in read_log(root) if not one.client and one.written_at >= since] if paths else []
    amend(root, {one.number for one in unnamed if identity_of(root / one.file) in files}, **writer._asdict())


class _Log(NamedTuple):
    last: int
    """The newest number that was given."""
    dropped: list[int]
    """The checksums of the removals that had to make room."""
    changes: list[Change]


_last_read: dict[Path, dict[int, Change]] = {}
"""By the hash of its line. The desk reads the log at every edit, and should hold each change once."""


def _read(path: Path) -> _Log:
    """A damaged log is started afresh."""
    try:
        with path.open("rb") as file:
            last, dropped = json.loads(file.readline())
            known = _last_read.get(path, {})
            _last_read[path] = read = {hash(line): known.get(hash(line)) or _change_in(line) for line in file}
            return _Log(int(last), list(map(int, dropped)), _unexpired([*read.values()]))
    except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
        return _Log(0, [], [])
    except OSError as error:
        raise file_refusal(path, error) from None


def _change_in(line: bytes) -> Change:
    change = Change._make(json.loads(line.decode()))
    if list(map(type, change.place)) != [list, str, str, str, bool, int, bool]:
        raise ValueError
    return change._replace(place=Place._make(change.place))


def _unexpired(changes: list[Change]) -> list[Change]:
    since, today = clock.now() - timedelta(days=KEPT_DAYS), clock.today().isoformat()
    let_go = [change for change in changes if "" < change.accepted_on < today]
    return _without([change for change in changes if datetime.fromisoformat(change.time) >= since], let_go)


def _without(changes: list[Change], removals: Iterable[Change]) -> list[Change]:
    """Without those removals, and all that was logged of their entries before."""
    last = {(one.file, one.key): one.number for one in removals}
    return [one for one in changes if one.number > last.get((one.file, one.key), 0)]


def _bounded(changes: list[Change]) -> list[Change]:
    """The oldest go first, and unanswered losses last: a busy agent must not push those out."""
    kept: list[Change] = []
    room = KEPT_CHARACTERS
    for change in sorted(changes, key=lambda one: (one.awaits_answer, one.number), reverse=True):
        size = len(change.before or "") + len(change.after) + len(change.key) + len(change.title)
        if size <= room and len(kept) < KEPT_CHANGES:
            kept.append(change)
            room -= size
    return sorted(kept, key=lambda change: change.number)
