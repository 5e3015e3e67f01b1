"""`.tasuki/`: the lock, and the record of changes that undo and crash recovery read.

A record is `journal/NUMBER.STATE`. The state is `pending` until every file is written, and then
`do`, `undo`, `redo` or `skip`; or `split` if the change was cut short and could be neither
finished nor rolled back.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.messages import MessageKey
from tasuki.base.patterns import lazy
from tasuki.base.secrets import find_secrets
from tasuki.store.journal.record_format import (
    FORMAT,
    JournalRecord,
    RecordHeader,
    RecordKind,
    dump_record,
    load_header,
    load_record,
)
from tasuki.store.workspace import STATE_FOLDER, Workspace
from tasuki.system.atomic_write import replacing
from tasuki.system.folder_contents import names_in
from tasuki.system.locks import file_lock
from tasuki.system.moved_folders import follow_move
from tasuki.system.user_files import make_private, workspace_state
from tasuki.system.worktrees import top_of

KEPT_BYTES = 64 * 1024 * 1024
_LOCK_TIMEOUT = 60
_RECORD_NAME = lazy(r"(\d{8})\.(pending|do|undo|redo|skip|split)")


class Locked(Refusal):
    def __init__(self) -> None:
        super().__init__(MessageKey("store.locked"))


class NewerFormat(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(MessageKey("store.newer_journal"), file=name)


def number_of(name: str) -> int:
    return int(name[:8])


def state_of(name: str) -> str:
    return name.partition(".")[2]


class Journal:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.state = workspace.root / STATE_FOLDER
        self.folder = self.state / "journal"

    @cached_property
    def private_folder(self) -> Path:
        """In the user's state folder, for whatever holds the text or the name of a private note."""
        return workspace_state(self.workspace.root, "journal")

    def folder_for(self, paths: Iterable[Path]) -> Path:
        if not any(map(self.workspace.is_private, paths)):
            return self.folder
        make_private(self.private_folder)
        return self.private_folder

    def size_of(self, name: str) -> int:
        body = self.private_folder / name[:8]
        return (self.folder / name).lstat().st_size + (body.stat().st_size if body.exists() else 0)

    @contextmanager
    def locked(self, timeout: float = _LOCK_TIMEOUT) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                for folder in (self.state, self.folder):
                    if folder.is_symlink():
                        raise Refusal("store.state_is_link", file=self.workspace.name_of(folder))
                    folder.mkdir(mode=0o700, exist_ok=True)
                if (self.state / "lock").is_symlink():
                    raise Refusal("store.state_is_link", file=f"{STATE_FOLDER}/lock")
                try:
                    stack.enter_context(file_lock(self.state / "lock", timeout))
                except TimeoutError:
                    raise Locked from None
                if not os.path.lexists(ignore := self.state / ".gitignore"):
                    _write_whole(ignore, b"*\n")
                    follow_move(self.workspace.root)
                yield
            except OSError as error:
                raise file_refusal(STATE_FOLDER, error) from None

    def is_tracked(self) -> bool:
        """A journal that came with the repository is somebody else's, and must direct no write."""
        root = self.workspace.root
        if top_of(root) is None:
            return False
        from tasuki.system.git import listed_files

        return bool(listed_files(root, "--", f":(icase){STATE_FOLDER}"))

    def names(self) -> list[str]:
        return [name for name in names_in(self.folder) if _RECORD_NAME().fullmatch(name)]

    def pending(self) -> list[str]:
        return [name for name in self.names() if name.endswith(".pending")]

    def holding_secrets(self) -> list[str]:
        marked = {name[:8] for name in names_in(self.folder) if state_of(name) == "secret"}
        return [name for name in self.names() if name[:8] in marked] if marked else []

    def last_written(self) -> float:
        return max(((self.folder / name).lstat().st_mtime for name in self.names()[-1:]), default=0)

    def begin(self, record: JournalRecord) -> str:
        names = self.names()
        name = f"{number_of(names[-1]) + 1 if names else 1:08d}.pending"
        self.rewrite(name, record)
        return name

    def rewrite(self, name: str, record: JournalRecord) -> None:
        header, body = dump_record(record, self.workspace.name_of)
        path, marker = self.folder / name, self.folder / f"{name[:8]}.secret"
        if has_secrets := bool(find_secrets("\n".join(record.texts())) or record.replaced_passwords()):
            write_json(marker, {})
        # A redacted record has lost its changes, and with them the sign that its subject is private.
        private = self.private_folder / name[:8]
        paths = (change.path for change in record.changes)
        if self.folder_for(paths) != self.folder or (path.exists() and private.exists()):
            write_json(private, body, durable=True)
            body = {"private": True}
        elif private.exists():  # Left by a journal that was deleted.
            with suppress(OSError):
                private.unlink()
        # One JSON object, with the header on a line of its own.
        _write_whole(path, _json(header)[:-1] + b",\n" + _json(body)[1:], durable=True)
        if record.written:
            os.utime(path, ns=(record.written, record.written))
        if not has_secrets:
            marker.unlink(missing_ok=True)

    def finish(self, name: str, kind: RecordKind | Literal["split"]) -> None:
        (self.folder / name).rename(self.folder / f"{name[:8]}.{kind}")

    def discard(self, name: str) -> None:
        for file in (name, f"{name[:8]}.settled", f"{name[:8]}.secret"):
            (self.folder / file).unlink(missing_ok=True)
        with suppress(OSError):  # A sandbox may not write the state folder.
            (self.private_folder / name[:8]).unlink()

    def is_settled(self, name: str) -> bool:
        """Whether the person has answered the news that this change was overwritten."""
        return os.path.lexists(f"{self.folder}/{name[:8]}.settled")

    def settle(self, name: str) -> None:
        write_json(self.folder / f"{name[:8]}.settled", {})

    def header(self, name: str) -> RecordHeader:
        try:
            with open(f"{self.folder}/{name}", "rb") as file:
                line = file.readline()
            return load_header(json.loads(line[:-2] + b"}" if line.endswith(b",\n") else line))
        except (OSError, ValueError, LookupError, TypeError):
            return RecordHeader()

    def read(self, name: str) -> JournalRecord:
        shown = f"{STATE_FOLDER}/journal/{name}"
        try:
            with open(f"{self.folder}/{name}", "rb", buffering=0) as file:
                content, written = json.load(file), os.fstat(file.fileno()).st_mtime_ns
            if content["format"] not in (1, FORMAT):
                raise NewerFormat(shown)
            if content.get("private"):
                content |= json.loads((self.private_folder / name[:8]).read_bytes())
            return load_record(self.workspace.root, content)._replace(written=written)
        except OSError as error:
            raise file_refusal(shown, error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Refusal("store.bad_journal", file=shown) from None


def write_json(path: Path, content: object, *, durable: bool = False) -> None:
    _write_whole(path, _json(content), durable)


def _json(content: object) -> bytes:
    # A lone surrogate comes out as JSON's own escape for it.
    return json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace")


def _write_whole(path: Path, data: bytes, durable: bool = False) -> None:
    """Whole or not at all, and never through a link."""
    draft = path.with_name("draft")
    draft.unlink(missing_ok=True)
    with replacing(path, draft=draft, durable=durable) as file:
        file.write(data)
