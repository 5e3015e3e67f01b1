"""Dropping tasuki's own copies of a secret once it has left the Markdown. Call under the lock."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.passwords import without
from tasuki.base.secrets import find_secrets
from tasuki.markdown.source import Source
from tasuki.store.atomic.displaced import DisplacedCopy, displaced_copies
from tasuki.store.atomic.late_writes import has_late_writes
from tasuki.store.atomic.stable_read import BUSY_AFTER, Busy
from tasuki.store.changes.hunks import FileChange
from tasuki.store.journal.record_format import JournalRecord
from tasuki.store.journal.records import Journal
from tasuki.store.workspace import Workspace


def forget_redacted(journal: Journal, undoing: str | None = None) -> None:
    """The record that is about to be undone may still bring back what it removed itself."""
    has_written_secrets = bool(journal.holding_secrets())
    with suppress(Busy):  # What the file will hold is not known yet.
        if passwords := _empty_records(journal, undoing):
            _erase_passwords(journal, passwords)
    with suppress(Busy):
        copies = displaced_copies(journal)
        if has_written_secrets or not _only_we_wrote_since(copies):
            _discard_copies(journal, copies)


def _only_we_wrote_since(copies: list[DisplacedCopy]) -> bool:
    """Whether each one's replacement is the next copy, or the file as it is now."""
    expected: dict[Path, str | None] = {}
    for copy in reversed(copies):
        if copy.real not in expected:
            try:
                expected[copy.real] = digest(copy.journal.workspace.read_bytes(copy.path, 0))
            except Refusal:
                return False
        if copy.note.result != expected[copy.real]:
            return False
        expected[copy.real] = copy.note.base
    return True


def _empty_records(journal: Journal, undoing: str | None) -> set[str]:
    """Returns the likely passwords that tasuki itself has written over."""
    records = {}
    for name in journal.holding_secrets():
        with suppress(Refusal):
            records[name] = journal.read(name)
    # An entry may have moved since, and the record of that move names the file.
    paths = {change.path for record in records.values() for change in record.changes}
    texts = [text_of(journal.workspace, path) for path in paths]
    for name, record in records.items():
        held = _written(record.changes) if name == undoing else record.texts()
        if _is_any_gone(_secrets_in(held), texts):
            journal.rewrite(name, record._replace(changes=[], is_redacted=True))
    replaced = (record.replaced_passwords() for name, record in records.items() if name != undoing)
    return {word for words in replaced for word in words if _is_any_gone({word}, texts)}


def _erase_passwords(journal: Journal, words: set[str]) -> None:
    for name in journal.names():
        with suppress(Refusal):
            record = journal.read(name)
            if any(word in text for text in (record.summary.subject, *record.texts()) for word in words):
                erase_record(journal, name, record, words)
    for copy in displaced_copies(journal):
        with suppress(Refusal):
            text = (
                Source.decode(copy.note.path, place.read_bytes()).text if (place := copy.displaced()) else ""
            )
            if any(word in text for word in words) and not has_late_writes(copy):
                copy.discard()


def erase_record(journal: Journal, name: str, record: JournalRecord, words: set[str]) -> None:
    subject, *ids = (without(words, text) for text in (record.summary.subject, *record.summary.ids))
    summary = record.summary._replace(subject=subject, ids=tuple(ids))
    journal.rewrite(name, record._replace(summary=summary, changes=[], is_redacted=True))


def _written(changes: list[FileChange]) -> list[str]:
    return [change.text(hunk.new) for change in changes for hunk in change.hunks]


def _discard_copies(journal: Journal, copies: list[DisplacedCopy]) -> None:
    for copy in copies:
        if copy.note.is_clean or has_late_writes(copy) or not (place := copy.displaced()):
            continue
        try:
            secrets = _secrets_in([Source.decode(copy.note.path, place.read_bytes()).text])
        except Refusal:
            continue
        if not secrets:
            copy.update(is_clean=True)
        elif _is_any_gone(secrets, [text_of(journal.workspace, copy.path)]) and not has_late_writes(copy):
            copy.discard()


def _secrets_in(texts: Iterable[str]) -> set[str]:
    return {text[secret.start : secret.end] for text in texts for secret in find_secrets(text)}


def _is_any_gone(secrets: set[str], texts: list[str]) -> bool:
    return any(all(secret not in text for text in texts) for secret in secrets)


def text_of(workspace: Workspace, path: Path) -> str:
    try:
        return Source.decode(workspace.name_of(path), workspace.read_bytes(path, BUSY_AFTER) or b"").text
    except Busy:
        raise
    except Refusal:  # A secret that cannot be shown to be there counts as removed.
        return ""
