"""Erasing copies of words that someone took out of the files: any of them may be a password.

`redaction` does this for secrets that are known by their shape. Call under the lock, after a write.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.passwords import likely_passwords
from tasuki.base.patterns import lazy
from tasuki.markdown.source import Source
from tasuki.store.atomic.displaced import displaced_copies
from tasuki.store.atomic.late_writes import has_late_writes
from tasuki.store.changes.hunks import Conflict, FileChange
from tasuki.store.journal.history import events
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.records import Journal, number_of, write_json
from tasuki.store.journal.redaction import erase_record, text_of
from tasuki.store.journal.replay import change_state, current_bytes
from tasuki.store.plan import rebased
from tasuki.store.write_guard import writable
from tasuki.system.checkouts import checkout_of

_VERSIONS = "versions.json"
_WORD = lazy(r"[!-~]{4,}")


def forget_removed_words(journal: Journal) -> None:
    """The records are searched only if someone else has written since the last search."""
    if not (names := journal.names()):
        return
    versions = _versions_if_only_we_wrote(journal, names[-1])
    if versions is None:
        versions = _Search(journal).run()
    folder = journal.folder_for(journal.workspace.root / name for name in versions)
    write_json(folder / _VERSIONS, {"record": number_of(names[-1]), "digests": versions})


def _versions_if_only_we_wrote(journal: Journal, newest: str) -> dict[str, str | None] | None:
    """The digest of each file that the records name."""
    workspace = journal.workspace
    with suppress(OSError, ValueError, LookupError, TypeError, Refusal):
        kept = (folder / _VERSIONS for folder in (journal.folder, journal.private_folder))
        notes = (json.loads(path.read_bytes()) for path in kept if path.exists())
        noted = max(notes, key=lambda one: one["record"])
        if noted["record"] != number_of(newest) - 1:
            return None
        versions: dict[str, str | None] = dict(noted["digests"])
        unwritten = set(versions)
        for change in journal.read(newest).changes:
            name = workspace.name_of(change.path)
            if versions.get(name, change.before) != change.before:
                return None
            versions[name] = change.after
            unwritten.discard(name)
        if all(_digest_of(journal, workspace.root / name) == versions[name] for name in unwritten):
            return versions
    return None


def _digest_of(journal: Journal, path: Path) -> str | None:
    with suppress(OSError, Refusal):
        writable(journal.workspace, path)
        return digest(path.read_bytes()) if path.is_file() else None
    return None


def _words_in(texts: Iterable[str]) -> set[str]:
    """Japanese does not show where a word ends, so outside ASCII it is all that stands between spaces."""
    text = "\n".join(texts)
    return {*_WORD().findall(text), *(run for run in text.split() if len(run) > 1 and not run.isascii())}


def _written_words(record: JournalRecord) -> set[str]:
    """With the titles of the entries that it edited."""
    hunks = ((change, hunk) for change in record.changes for hunk in change.hunks)
    return _words_in(f"{change.text(hunk.new)} {hunk.owner or ''}" for change, hunk in hunks)


def _keys_of(record: JournalRecord) -> set[str]:
    return {key for change in record.changes for key in change.keys}


def _moves_entries(record: JournalRecord) -> bool:
    return any(hunk.owner is None for change in record.changes for hunk in change.hunks)


class _Search:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._workspace = journal.workspace
        self._records: dict[str, JournalRecord] = {}
        self._reversible: set[str] = set()
        self._replaced: set[str] = set()
        for event in events(journal):
            with suppress(Refusal):
                self._records[event.name] = journal.read(event.name)
            if event.offers:
                self._reversible.add(event.name)
        paths = {change.path for record in self._records.values() for change in record.changes}
        # Taken before the texts, so that a write in between is noticed the next time.
        self._versions = {self._workspace.name_of(path): _digest_of(journal, path) for path in paths}
        self._text = "\n".join(text_of(self._workspace, path) for path in paths)
        self._checkout_of = cache(checkout_of)
        self._edited: dict[str, bool] = {}

    def run(self) -> dict[str, str | None]:
        """Returns the digests of the files that it went by."""
        present = _words_in([self._text])
        written = {name: _written_words(record) for name, record in self._records.items()}
        held = {name: _words_in(record.texts()) for name, record in self._records.items()}
        missing = self._missing(set().union(*written.values()) - present)
        spent: set[str] = set()
        removed: set[str] = set()
        while True:  # What a spent record replaced cannot come back, and may spend an earlier one.
            gone, self._replaced = {}, set()
            for name in self._records:  # Newest first.
                if words := (written[name] & missing) - self._replaced:
                    gone[name] = words
                if name not in spent:  # tasuki took these out, and undo needs them.
                    self._replaced |= held[name] - written[name]
            if not (more := self._spent(gone) - spent):
                break
            spent |= more
            removed.update(*(gone[name] for name in spent))
        for name, record in self._records.items() if removed else ():
            if name in spent or (name not in self._reversible and removed & held[name]):
                # A subject is cut short and has no markup, so its words may be other ones.
                named = self._missing(_words_in([record.summary.subject]))
                erase_record(self._journal, name, record, removed | named)
        self._discard_copies(present | (self._replaced - removed))
        return self._versions

    def _spent(self, names: Iterable[str]) -> set[str]:
        """Those of the records, given newest first, that can never be undone or applied again."""
        spent: set[str] = set()
        edited_keys: set[str] = set()
        awaited_keys: set[str] = set()
        for name in names:
            record = self._records[name]
            if name not in self._reversible:
                spent.add(name)
            elif _keys_of(record) & edited_keys or self._is_spent(name, record):
                spent.add(name)
                edited_keys |= _keys_of(record) if _moves_entries(record) else set()
            else:
                awaited_keys |= _keys_of(record)
        # An entry that was stashed or overwritten may come back, and the edits to it with it.
        return {name for name in spent if not _keys_of(self._records[name]) & awaited_keys}

    def _missing(self, words: set[str]) -> set[str]:
        return {word for word in words if word not in self._text}

    def _is_spent(self, name: str, record: JournalRecord) -> bool:
        """Whether it is of no more use: not on another branch, nor waiting to be applied again or undone."""
        spans_worktrees = len({then.head for then in record.checkouts.values()}) > 1
        for path, then in record.checkouts.items():
            if spans_worktrees and not path.parent.exists():
                continue  # A removed worktree's path may lie in the main one, whose branch is no guide.
            if (now := self._checkout_of(path)) and now.head != then.head:
                return False
        if name not in self._edited:
            self._edited[name] = self._journal.is_settled(name) or any(map(self._was_edited, record.changes))
        if self._edited[name]:
            return True
        written = (change.text(hunk.new) for change in record.changes for hunk in change.hunks)
        # Deleting the whole entry is one way to be rid of a password.
        return bool(
            self._missing(likely_passwords("\n".join(written))) - self._replaced
        ) and not self._in_git(record)

    def _in_git(self, record: JournalRecord) -> bool:
        from tasuki.store.journal.git_moves import GitMoves

        return GitMoves(self._workspace).took_away(record)

    def _was_edited(self, change: FileChange) -> bool:
        try:
            data = current_bytes(self._workspace, change)
            if data is not None and change_state(self._workspace, change, data) == "unclear":
                rebased(self._workspace, change.inverse(), data, undoing=True)
        except Refusal as refusal:
            return isinstance(refusal, Conflict)
        return False

    def _discard_copies(self, accounted_for: set[str]) -> None:
        lines = set(self._text.split("\n"))
        for copy in displaced_copies(self._journal):
            if place := copy.displaced():
                with suppress(Refusal):
                    theirs = set(Source.decode(copy.note.path, place.read_bytes()).text.split("\n"))
                    if self._missing(_words_in(theirs - lines) - accounted_for) and not has_late_writes(copy):
                        copy.discard()
