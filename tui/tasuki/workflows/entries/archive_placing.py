"""Where an entry goes in an archive, and in its live file again: under the headings that it had."""

import re
from collections.abc import Callable

from tasuki.base.messages import t_in
from tasuki.base.secrets import mask
from tasuki.markdown.block_edits import moved, padding, place, position_by_date, set_apart
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.gaps import gap_between
from tasuki.markdown.headings_above import Lines, level_of, names_of, words_of
from tasuki.markdown.records import stated_status
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE


def appended(archive: Document, entries: list[Entry], language: str) -> list[Splice]:
    if not entries:
        return []
    end = len(archive.text)
    splices = []
    written = archive.text
    if not archive.text.strip():
        written = t_in(language, "written.archive_title", name=archive.path.stem)
        splices.append(Splice(end, end, written))
    previous = archive.entries[-1] if archive.entries else None
    standing = _lines_above(previous) if previous else ()
    for entry in entries:
        lines = _lines_in_archive(entry, language)
        same_list = previous and previous.shape == entry.shape and _words(standing) == _words(lines)
        lead = padding(written, blank_line=not (same_list and entry.shape == "item"))
        if not same_list:
            lead += _as_text(lines[_shared_headings(standing, lines) :])
        lead += gap_between(written + lead, entry.text)
        splices += [Splice(end, end, lead), moved(entry, end)]
        written, previous, standing = entry.text, entry, lines
    return [
        splice for splice in (*splices, Splice(end, end, padding(written, blank_line=False))) if splice.text
    ]


def _lines_above(entry: Entry) -> Lines:
    if entry.is_case:  # Its id tells it from all others.
        return (entry.group,) if entry.group else ()
    return entry.lines_above


def _words(lines: Lines) -> Lines:
    return tuple(map(words_of, lines))


def _lines_in_archive(entry: Entry, language: str) -> Lines:
    lines = _lines_above(entry)
    outermost = level_of(lines[0]) if lines else entry.level
    # Under a heading of its own, an item or a deep entry cannot be read as part of the one before.
    if outermost not in (1, 2):
        lines = (t_in(language, "written.done_group"), *lines)
    # With its status tag, an outer heading would be read as one entry that holds all the rest.
    inner = sum(level_of(line) > 0 for line in lines) - 1
    return (*(f"{'#' * level_of(line)} {words_of(line)}" for line in lines[:inner]), *lines[inner:])


def _shared_headings(standing: Lines, lines: Lines) -> int:
    """How many of `lines` need not be written again. The last heading always is, to end what came before."""
    outer = [line for line in lines if level_of(line)][:-1]
    shared = 0
    while shared < min(len(standing), len(outer)) and standing[shared] == outer[shared]:
        shared += 1
    return shared


def _as_text(lines: Lines) -> str:
    return mask("".join(f"{line}\n\n" if level_of(line) else f"{line}\n" for line in lines))


def put_back(home: Document, entry: Entry) -> list[Splice]:
    peers = [e for e in home.entries if e.shape == entry.shape and e.status != NONE and not e.is_step]
    loose = entry.shape != "item"
    at = _under_its_headings(home, peers, entry)
    # Under other headings it would be taken for its twin, lose its place in a plan, or no longer be done.
    needs_headings = entry.twin or not (entry.is_standard_format or entry.is_case)
    is_done_by_place = entry.implied == DONE and not stated_status(entry)
    if at is None and ((needs_headings and entry.headings) or is_done_by_place):
        at, missing = _place_for_headings(home, entry.lines_above)
        lead = padding(home.text[max(0, at - 2) : at], blank_line=True) + _as_text(missing)
        ending = padding(entry.text, blank_line=at < len(home.text))
        return set_apart(home, lead, moved(entry, at), ending)
    if at is None and entry.shape == "item" and not names_of(entry.lines_above):
        at = next((start for start, _, level, _ in home.page.outline.headings if level > 1), None)
        loose = at is not None  # It stood under no heading, and one could change its meaning.
    if at is None:
        at = position_by_date(home, [peer for peer in peers if peer.level == entry.level], entry.when)
    return place(home, moved(entry, at), loose=loose)


def _place_for_headings(home: Document, lines: Lines) -> tuple[int, Lines]:
    """Where the first heading that is gone belongs, by its parent and its number, and the lines to write."""
    headings, first = home.page.outline.headings, 0
    while lines and (level := level_of(lines[0])):
        for index, (start, _, other_level, text) in enumerate(headings[first:], first):
            other = f"{'#' * other_level} {text}"
            if other_level == level and words_of(other) == words_of(lines[0]) and len(lines) > 1:
                first, lines = index + 1, lines[1:]
                break
            is_later = other_level == level and _numbers(other) > _numbers(lines[0]) > []
            if is_later or (first and other_level < level):
                return start, lines
        else:
            return len(home.text), lines
    return (headings[first][0] if first and first < len(headings) else len(home.text)), lines


def _numbers(heading: str) -> list[int]:
    number = re.match(r"\D{0,12}(\d{1,4}(?:\.\d{1,4})*)", words_of(heading))
    return [int(part) for part in number[1].split(".")] if number else []


def _under_its_headings(home: Document, peers: list[Entry], entry: Entry) -> int | None:
    lines = _lines_above(entry)
    words, names = _words(lines), names_of(lines)
    likenesses: tuple[Callable[[Lines], bool], ...] = (
        lambda other: _words(other) == words,
        lambda other: names_of(other) == names,
        lambda other: names_of(other)[-len(names) :] == names,  # Release 0.1.0 archived one heading only.
    )
    for is_like in likenesses if lines else likenesses[:1]:
        if grouped := [peer for peer in peers if is_like(peer.lines_above)]:
            return position_by_date(home, [peer for peer in grouped if peer.level == entry.level], entry.when)
        for end, chain in home.page.above.all_lines() if names or is_like is likenesses[0] else ():
            if chain and is_like(chain):
                at = min(end + 1, len(home.text))
                return at + bool(level_of(chain[-1]) and home.text.startswith("\n", at))
    return None
