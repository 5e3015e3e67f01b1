"""`.tasuki/`: the lock, and the record of changes that undo and crash recovery read.

A record is `journal/NUMBER.STATE`. The state is `pending` until every file is written, and then
`do`, `undo`, `redo` or `skip`, so the undo and redo stacks follow from the names alone. It is
`split` if the change was cut short and could be neither finished nor rolled back.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from tasuki.base.errors import Refusal, file_refusal
from tasuki.store.hunks import ANY_MODE, FileChange, Hunk
from tasuki.store.layout import names_in
from tasuki.store.plan import Summary
from tasuki.store.workspace import STATE_FOLDER, Workspace, absolute
from tasuki.system.client_folders import top_of
from tasuki.system.leases import sync_folder

FORMAT = 1
KEPT_RECORDS = 200
KEPT_BYTES = 64 * 1024 * 1024
_LOCK_PATIENCE = 60
_RECORD_NAME = re.compile(r"(\d{8})\.(pending|do|undo|redo|skip|split)")

Kind = Literal["do", "undo", "redo", "skip"]


class Locked(Refusal):
    def __init__(self) -> None:
        super().__init__("store.locked")


class Record(NamedTuple):
    kind: Kind
    time: datetime
    summary: Summary
    changes: list[FileChange]
    folders: list[Path]
    """Folders made for new files, to be removed with them if empty."""


class Journal:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.state = workspace.root / STATE_FOLDER
        self.folder = self.state / "journal"

    @contextmanager
    def locked(self, patience: float = _LOCK_PATIENCE) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            for folder in (self.state, self.folder):
                if folder.is_symlink():
                    raise Refusal("store.state_is_link", file=self.workspace.name_of(folder))
                folder.mkdir(mode=0o700, exist_ok=True)
            if (self.state / "lock").is_symlink():
                raise Refusal("store.state_is_link", file=f"{STATE_FOLDER}/lock")
            lock = FileLock(self.state / "lock", timeout=patience, poll_interval=0.002)
            lock.acquire()
        except Timeout:
            raise Locked from None
        except OSError as error:
            raise file_refusal(STATE_FOLDER, error) from None
        try:
            if not os.path.lexists(ignore := self.state / ".gitignore"):
                _write_whole(ignore, b"*\n")
            yield
        except OSError as error:
            raise file_refusal(STATE_FOLDER, error) from None
        finally:
            lock.release()

    def is_tracked(self) -> bool:
        """A journal that came with the repository is somebody else's, and must direct no write."""
        root = self.workspace.root
        if top_of(root) is None:
            return False
        from tasuki.system.git import listed_files

        return bool(listed_files(root, "--", f":(icase){STATE_FOLDER}"))

    def names(self) -> list[str]:
        return [name for name in names_in(self.folder) if _RECORD_NAME.fullmatch(name)]

    def pending(self) -> list[str]:
        return [name for name in self.names() if name.endswith(".pending")]

    def stacks(self) -> tuple[list[str], list[str]]:
        """The records that undo, and that redo, would reverse: last first to go."""
        undoable: list[str] = []
        redoable: list[str] = []
        for name in self.names():
            kind = name.partition(".")[2]
            if kind == "do":
                redoable.clear()
            elif kind == "redo":
                del redoable[-1:]
            elif kind in ("undo", "skip"):
                del undoable[-1:]
            if kind in ("do", "redo", "undo"):
                (redoable if kind == "undo" else undoable).append(name)
        return undoable, redoable

    def begin(self, record: Record) -> str:
        names = self.names()
        name = f"{int(names[-1][:8]) + 1 if names else 1:08d}.pending"
        self.rewrite(name, record)
        return name

    def rewrite(self, name: str, record: Record) -> None:
        name_of = self.workspace.name_of
        content = {
            "format": FORMAT,
            "kind": record.kind,
            "time": record.time.isoformat(),
            "action": record.summary.action,
            "subject": record.summary.subject,
            "ids": record.summary.ids,
            "folders": [name_of(folder) for folder in record.folders],
            "changes": [
                change._asdict()
                | {"path": name_of(change.path), "hunks": [_dump(hunk) for hunk in change.hunks]}
                for change in record.changes
            ],
        }
        write_json(self.folder / name, content, durable=True)

    def finish(self, name: str, kind: Kind | Literal["split"]) -> None:
        (self.folder / name).rename(self.folder / f"{name[:8]}.{kind}")
        self._prune()

    def discard(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / f"{name[:8]}.settled").unlink(missing_ok=True)

    def is_settled(self, name: str) -> bool:
        """Whether the person has answered the news that this change was overwritten."""
        return os.path.lexists(self.folder / f"{name[:8]}.settled")

    def settle(self, name: str) -> None:
        write_json(self.folder / f"{name[:8]}.settled", {})

    def _prune(self) -> None:
        size = 0
        for newer, name in enumerate(reversed(self.names())):
            size += (self.folder / name).lstat().st_size
            if newer and (newer >= KEPT_RECORDS or size > KEPT_BYTES):
                self.discard(name)

    def read(self, name: str) -> Record:
        shown = f"{STATE_FOLDER}/journal/{name}"
        try:
            content = json.loads((self.folder / name).read_bytes())
            if content["format"] != FORMAT:
                raise Refusal("store.newer_journal", file=shown)
            root = self.workspace.root
            changes = [_load_change(root, change) for change in content["changes"]]
            summary = Summary(content["action"], content["subject"], tuple(content["ids"]))
            folders = [absolute(root / folder) for folder in content["folders"]]
            if content["kind"] not in get_args(Kind) or not summary.describe():
                raise ValueError
            time = datetime.fromisoformat(content["time"]).astimezone()
            return Record(content["kind"], time, summary, changes, folders)
        except OSError as error:
            raise file_refusal(shown, error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Refusal("store.bad_journal", file=shown) from None


def write_json(path: Path, content: object, *, durable: bool = False) -> None:
    # A lone surrogate comes out as JSON's own escape for it.
    _write_whole(path, json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace"), durable)


def _write_whole(path: Path, data: bytes, durable: bool = False) -> None:
    """Whole or not at all, and never through a link."""
    draft = path.with_name("draft")
    draft.unlink(missing_ok=True)
    with open(draft, "xb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(path)
    if durable:
        sync_folder(path.parent)


def _dump(hunk: Hunk) -> dict[str, object]:
    # surrogateescape carries any bytes through JSON, and leaves UTF-8 as text.
    sides = {"old": hunk.old, "new": hunk.new}
    return hunk._asdict() | {side: data.decode(errors="surrogateescape") for side, data in sides.items()}


def _load_change(root: Path, content: dict[str, Any]) -> FileChange:
    hunks = [_load(hunk) for hunk in content["hunks"]]
    change = FileChange(**content)._replace(path=absolute(root / content["path"]), hunks=hunks)
    # What would fail later, in the middle of a command, fails here.
    for hunk in hunks:
        "".join([change.text(hunk.old), change.text(hunk.new), hunk.before, hunk.after, *hunk.keys])
    change.apply(b"")
    return change._replace(mode=change.mode & ANY_MODE, bystanders=dict(change.bystanders))


def _load(hunk: dict[str, Any]) -> Hunk:
    return Hunk(**hunk | {side: hunk[side].encode(errors="surrogateescape") for side in ("old", "new")})
