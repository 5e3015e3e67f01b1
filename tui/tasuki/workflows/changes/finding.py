"""Turning versions of files into changes, with their time and their author."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zlib import crc32

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.method_cache import cached_method
from tasuki.base.secrets import mask
from tasuki.base.verbs import Verb
from tasuki.flags.edit_days import name_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note, undated_tasks
from tasuki.markdown.source import Source
from tasuki.markdown.status import OPEN
from tasuki.store.changes.hunks import fingerprint
from tasuki.store.edit_days import note_edits
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import Checkout
from tasuki.system.user_files import read_record, workspace_state
from tasuki.workflows.changes.baseline import seen_files
from tasuki.workflows.changes.compare import Difference, differences
from tasuki.workflows.changes.copies import FileNow, earlier_text, masked_text
from tasuki.workflows.changes.log import Change
from tasuki.workflows.changes.moved import Moves
from tasuki.workflows.changes.switches import Switches
from tasuki.workflows.changes.units import Unit, UnitReader
from tasuki.workflows.changes.writers import OwnWrite

_KEPT_VERSIONS = 2000
_JUST_NOW = timedelta(minutes=1)


class ChangeFinder:
    def __init__(
        self, workspace: Workspace, files: Mapping[str, FileNow], switches: Switches, index: dict[str, Any]
    ) -> None:
        self._workspace, self._files, self._switches, self._index = workspace, files, switches, index
        self._reader, self._moves = UnitReader(workspace), Moves(workspace)
        self._checkout_around = cached_method(self._last_checkout)
        self._edited: list[tuple[Entry, datetime]] = []

    def _units(self, path: Path, text: str) -> list[Unit]:
        """The units of `text`, parsed against the file's present version so that their ids agree."""
        workspace, name = self._workspace, self._workspace.name_of(path)
        data = self._files[name].data
        document = None if data is None else workspace.parse(path, data)
        if document is None or document.text != text:
            source = Source(name, b"", text, "utf_8", b"")
            document = Document(path, source, workspace.role_of(path), document, workspace.overrides_of(path))
        return self._reader.units_in(document)

    def _differences(self, texts: Mapping[Path, tuple[str, str]]) -> list[Difference]:
        return differences((self._units(p, old), self._units(p, new)) for p, (old, new) in texts.items())

    def by_others(self, files: Mapping[str, FileNow]) -> list[Change]:
        texts = {file.path: (earlier_text(self._workspace, file.seen), file.text) for file in files.values()}
        changes = []
        for difference in self._not_by_git(self._differences(texts), files):
            version = self._files[difference.unit.document.name].version
            written = version.changed if version else time.time_ns()
            age = timedelta(microseconds=(time.time_ns() - written) // 1000)
            when = clock.now() - age if age > _JUST_NOW else clock.now()
            self._note_activity(difference, when)
            changes += self._logged(difference, when, written_at=written)
        return changes

    def _not_by_git(self, found: list[Difference], files: Mapping[str, FileNow]) -> Iterator[Difference]:
        """An entry that stands as git put it there is git's doing. So is one that a stash gives back.

        One that left with its branch has been seen already, and is no news when a merge brings it.
        """
        stashed, switched = (dict.fromkeys(self._index.get(key, ())) for key in ("stashed", "switched"))
        put_in = {
            name: version
            for name, file in files.items()
            if (then := file.seen.checkout if file.seen else self._checkout_around(file.path.parent))
            and (version := self._switches.version_put_in(file.path, Checkout(*then)))
        }
        texts = {}
        for name, version in put_in.items():
            with suppress(Refusal):  # An encrypting filter keeps no text in a commit.
                texts[files[name].path] = masked_text(name, version.data), files[name].text
        since = {(one.unit.document.name, one.unit.key) for one in self._differences(texts)}
        for difference in found:
            name, key = difference.unit.document.name, difference.unit.key
            old, new = (crc32(ascii((name, key, unit and unit.text)).encode()) for unit in difference.sides)
            if name in put_in and (name, key) not in since:
                stashed |= {old: None} if put_in[name].may_be_stash else {}
                switched |= {old: None} if difference.old else {}
            elif new in stashed:
                del stashed[new]
            elif not (new in switched and (not difference.old or self._has_head_moved(files[name]))):
                yield difference
        most = max(_KEPT_VERSIONS, len(found))
        self._index.update(stashed=list(stashed)[-most:], switched=list(switched)[-most:])

    def _has_head_moved(self, file: FileNow) -> bool:
        return bool(
            file.seen and file.seen.checkout != list(self._switches.checkout_in(file.path.parent) or ())
        )

    def _last_checkout(self, folder: Path) -> list[Any]:
        """For a new file: where its repository stood when another of its files was last seen."""
        root, now = self._workspace.root, self._switches.checkout_in(folder)
        others = seen_files(self._index).items() if now else ()
        same = (s.checkout for name, s in others if self._switches.checkout_in((root / name).parent) == now)
        return next(same, [])

    def by_tasuki(self, write: OwnWrite) -> list[Change]:
        record, changes = write.record, []
        texts = {
            path: (masked_text(path.name, before), masked_text(path.name, after))
            for path, (before, after) in write.versions.items()
        }
        verb = record.summary.verb
        for difference in self._differences(texts):
            if record.kind != "undo" and verb is not Verb.REVERT:
                self._note_activity(difference, record.time)
            if record.author.is_agent and not (verb is Verb.RESTORE and difference.kind == "added"):
                # An agent can undo only its own addition, and nobody has lost that.
                own = {"is_open": False, "is_lesson": False} if _takes_back(record, difference) else {}
                changes += self._logged(difference, record.time, **record.author._asdict(), **own)
        return changes

    def _logged(self, difference: Difference, when: datetime, **values: Any) -> list[Change]:
        seen = self._files[difference.unit.document.name].seen
        values |= {"time": when.isoformat(timespec="seconds"), "stood_at": seen.modified if seen else 0}
        change = self._moves.judged(difference.as_change()._replace(**values))
        return [change] if change else []

    def _note_activity(self, difference: Difference, when: datetime) -> None:
        old, new = (unit.entry if unit else None for unit in difference.sides)
        if old and new and (new.status == OPEN or is_note(new)) and name_of(old) != name_of(new):
            self._edited.append((new, when))
        before, after = (_undated_tasks_in(unit) for unit in difference.sides)
        # Not `when`, which may go by the file's time: they have surely been written by now.
        self._edited += ((task, clock.now()) for name, task in after.items() if name not in before)

    def save_activity(self) -> None:
        note_edits(self._workspace.root, self._edited)

    def unseen_in_former_record(self) -> list[Change]:
        """Release 0.1.0 kept only a checksum of each open entry that had been seen, so there is no diff."""
        workspace, changes = self._workspace, []
        record = read_record(workspace_state(workspace.root, "seen.json"))
        for document in read_files(workspace, workspace.live_files() if record else ()).documents:
            seen = record.get(document.name, {})
            for unit in self._reader.units_in(document) if isinstance(seen, dict) else ():
                if unit.entry and unit.status == OPEN and seen.get(unit.id) != fingerprint(unit.entry):
                    change = Difference(None, unit).as_change().with_text(mask)
                    change = change._replace(kind="edited", before=None) if unit.id in seen else change
                    changes.append(change._replace(time=clock.now().isoformat(timespec="seconds")))
        return changes


def _undated_tasks_in(unit: Unit | None) -> dict[str, Entry]:
    if not (unit and unit.entry):
        return {}
    return {
        name_of(task): task for task in undated_tasks(unit.document.entries if unit.is_file else [unit.entry])
    }


def _takes_back(record: JournalRecord, difference: Difference) -> bool:
    return record.kind == "undo" and record.summary.verb.value.effect == "creates" and not difference.sides[1]
