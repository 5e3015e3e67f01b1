"""Ids for entries that share a title. They come from what is written, never from a position."""

from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from tasuki.markdown.entry import Entry, Twin
from tasuki.markdown.field_edits import content_end, fields_of
from tasuki.markdown.headline import identity
from tasuki.markdown.source import text_without
from tasuki.markdown.status import DONE

_WRITTEN_BY_COMMANDS = ("done", "snooze", "promoted", "status", "updated")
PART_LENGTH = 4
"""A twin's id is the plain id, a dash, one part for its headings and, if need be, one for its body."""


def lasting_body(entry: Entry) -> str:
    """What stands below an entry's first line, less what done, snooze and promote write there."""
    spans = ((field.start, field.end) for field in fields_of(entry) if field.key in _WRITTEN_BY_COMMANDS)
    return identity(text_without(entry.page.text, entry.body, content_end(entry), spans))


def suffix_of(entry: Entry, home: str) -> str:
    """Both parts, also for an entry that has no twin now. `home` names its live file."""
    return entry.twin.suffix if entry.twin else _suffix(entry, home, lasting_body(entry))


def _suffix(entry: Entry, home: str, body: str) -> str:
    place = _place_of(entry, home)
    return _part(place) + _part(f"{place}\n\n{body}")


def _place_of(entry: Entry, home: str) -> str:
    return "\n".join(map(identity, (home, entry.head.key, *entry.headings)))


def _part(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"[:PART_LENGTH]


def name_twins(plain_id: str, own: Sequence[Entry], others: Sequence[Entry], home: str) -> None:
    """Give ids to `own`, a file's entries with this plain id. `others` are in its archives or live file."""
    suffixes = {entry: _suffix(entry, home, lasting_body(entry)) for entry in (*own, *others)}
    in_place = Counter(suffix[:PART_LENGTH] for suffix in suffixes.values())
    alike = Counter(suffixes.values())
    finished = Counter(suffix for entry, suffix in suffixes.items() if entry.status == DONE)
    copies = Counter((suffixes[entry], entry.text.rstrip()) for entry in own)
    passed: Counter[tuple[str, str]] = Counter()
    for entry in own:
        suffix = suffixes[entry]
        copy = suffix, entry.text.rstrip()
        if alike[suffix] > 1:
            # Work that comes round again is a new entry: it must not answer to the last round's id.
            turn = entry.head.text if entry.status == DONE else finished[suffix]
            suffix = _suffix(entry, home, f"{suffix} {turn}")
        entry.twin = Twin(suffix, (passed[copy], copies[copy]))
        passed[copy] += 1
        is_alone_there = in_place[suffix[:PART_LENGTH]] == 1
        entry.id = f"{plain_id}-{suffix[:PART_LENGTH] if is_alone_there else suffix}"


def id_among_files(plain_id: str, entry: Entry, home: str) -> str:
    """An id that does not also name an entry of another file."""
    return entry.id if entry.twin else f"{plain_id}-{_part(_place_of(entry, home))}"
