"""Dropping tasuki's own copies of a secret once it has left the Markdown. Call under the lock."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.secrets import find_secrets
from tasuki.markdown.source import Source
from tasuki.store.atomic.displaced import displaced_copies
from tasuki.store.atomic.late_writes import has_late_writes
from tasuki.store.atomic.stable_read import BUSY_AFTER, Busy
from tasuki.store.changes.hunks import FileChange
from tasuki.store.journal.records import Journal
from tasuki.store.workspace import Workspace


def forget_redacted(journal: Journal, undoing: str | None = None) -> None:
    """The record that is about to be undone may still bring back what it removed itself."""
    with suppress(Busy):  # What the file will hold is not known yet.
        _empty_records(journal, undoing)
    with suppress(Busy):
        _discard_copies(journal)


def _empty_records(journal: Journal, undoing: str | None) -> None:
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


def _written(changes: list[FileChange]) -> list[str]:
    return [change.text(hunk.new) for change in changes for hunk in change.hunks]


def _discard_copies(journal: Journal) -> None:
    for copy in displaced_copies(journal):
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
