"""Updating the log: a cut and a paste become one move, and a change that was taken back is marked."""

from collections.abc import Iterable

from tasuki.base.secrets import mask
from tasuki.base.verbs import Verb
from tasuki.markdown.headline import identity
from tasuki.store.journal.record_format import JournalRecord
from tasuki.workflows.changes.log import Change


def merged(log: list[Change], news: Iterable[Change]) -> list[Change]:
    """An entry that is cut in one write and pasted in the next has moved, or was edited.

    So has one that is pasted first, if the copy is to the letter.
    """
    changes = dict(enumerate(log))
    waiting = {_trait(one): at for at, one in changes.items() if _may_be_move(one)}
    for at, change in enumerate(news, len(log)):
        kind, key, text = _trait(change)
        other = ("added", key, identity(change.before or "")) if kind == "removed" else ("removed", key, "")
        first = changes[waiting[other]] if _may_be_move(change) and other in waiting else None
        if first and kind == "added":
            del changes[waiting.pop(other)]
            if identity(first.before or "") != text:
                is_done = first.is_open and not change.is_open
                changes[at] = change._replace(kind="done" if is_done else "edited", before=first.before)
        elif first and first.file != change.file:
            del changes[waiting.pop(other)]
        else:
            changes[at] = change
            waiting |= {_trait(change): at} if _may_be_move(change) else {}
    return list(changes.values())


def _may_be_move(change: Change) -> bool:
    return _trait_kind(change) in ("added", "removed") and not (change.is_reverted or change.accepted_on)


def _trait_kind(change: Change) -> str:
    """A retired note has left its folder, and may return like a removed one."""
    return "removed" if change.shape == "whole" and change.before == change.after else change.kind


def _trait(change: Change) -> tuple[str, str, str]:
    kind = _trait_kind(change)
    return kind, change.key, "" if kind == "removed" else identity(change.after)


def with_reverts(log: list[Change], records: Iterable[JournalRecord]) -> list[Change]:
    """Marks what tasuki has taken back, and no longer what an undo has brought again."""
    log = list(log)
    for record in records:
        if record.summary.verb is not Verb.REVERT:
            continue
        is_reverted = record.kind != "undo"
        hunks = [(change, hunk) for change in record.changes for hunk in change.hunks]
        old, new = (mask("".join(c.text(getattr(h, side)) for c, h in hunks)) for side in ("old", "new"))
        taken, given = (old, new) if is_reverted else (new, old)
        for at, change in reversed(list(enumerate(log))):
            is_about = change.id in record.summary.ids and change.is_reverted != is_reverted
            if is_about and change.kind != "added" and _is_reversed_by(change, taken, given):
                log[at] = change._replace(is_reverted=is_reverted, is_seen=True)
                break
    return log


def _is_reversed_by(change: Change, taken: str, given: str) -> bool:
    before, after = (set(text.split("\n")) for text in (change.before or "", change.after))
    return all(line in given for line in before - after) and all(line in taken for line in after - before)
