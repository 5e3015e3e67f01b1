"""What an entry was called before someone retitled it, so that it keeps its source. Only hashes are kept."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.markdown.document import plain_id_of
from tasuki.markdown.headline import read_headline
from tasuki.sessions.attribution.marks import blocks_of, line_marks, mark
from tasuki.store.journal.records import Journal
from tasuki.system.user_files import read_record, write_if_possible

_LARGEST_RECORD = 64 * 1024


class Title(NamedTuple):
    """The marks by which a transcript may name an entry."""

    key: str
    id: str = ""
    words: str = ""
    kept_as: str = ""
    """The name of the excerpt that was kept under this title."""


class Sighting(NamedTuple):
    """An entry as it once stood in its file."""

    titles: Sequence[Title]
    """Oldest first, and its own last."""
    stamp: str
    lines: Sequence[str]


def is_same_body(old: Collection[str], lines: set[str], own_lines: set[str], *, dated: bool) -> bool:
    """Most of the old lines are still there, and no other entry has one of them."""
    shared = lines.intersection(old)
    return 2 * len(shared) > len(old) and bool(shared & own_lines) and (dated or len(shared) > 1)


class FormerTitles:
    """For one live file and its archives."""

    def __init__(self, record: Path) -> None:
        self._record = record
        self._seen: dict[str, Sighting] = {}
        with suppress(Refusal, ValueError, TypeError):
            for name, (titles, *rest) in read_record(record).items():
                self._seen[name] = Sighting([Title(*title) for title in titles], *rest)
        self._is_changed = False
        self._renamed: dict[str, list[Title]] = defaultdict(list)
        self._by_line: dict[tuple[str, str], list[Sighting]] = defaultdict(list)
        for sighting in self._seen.values():
            self._index(sighting)

    def _index(self, sighting: Sighting) -> None:
        for line in sighting.lines:
            self._by_line[sighting.stamp, line].append(sighting)

    def learn(self, edits: Iterable["OwnEdit"], kept_as: Callable[[str], str]) -> None:
        def title(key: str) -> Title:
            return Title(
                mark(key), mark(plain_id_of(key), "id"), mark(read_headline(key).title, "title"), kept_as(key)
            )

        for edit in edits:
            if edit.new_key:
                self._renamed[mark(edit.new_key)].append(title(edit.key))
            else:
                self._index(
                    Sighting([title(edit.key)], mark(read_headline(edit.key).stamp or ""), edit.lines)
                )

    def of(self, now: Sighting, own_lines: set[str], present: Collection[str], *, dated: bool) -> list[Title]:
        """Oldest first. `present` holds the keys that the file has now."""
        own = now.titles[-1]
        if known := self._seen.get(own.key):
            return [title for title in known.titles[:-1] if title.key not in present]
        found = [own]
        for title in found:  # It grows on the way.
            found += (one for one in self._renamed.get(title.key, ()) if one not in found)
        lines = set(now.lines)
        candidates = (one for line in sorted(own_lines) for one in self._by_line.get((now.stamp, line), ()))
        for old in candidates:
            if old.titles[-1].key not in present and is_same_body(old.lines, lines, own_lines, dated=dated):
                found += reversed(old.titles)
                break
        earlier = [one for title in found[:0:-1] for one in self._titles_up_to(title)]
        return [title for title in dict.fromkeys(earlier) if title.key not in present]

    def _titles_up_to(self, title: Title) -> Sequence[Title]:
        return self._seen[title.key].titles if title.key in self._seen else [title]

    def note(self, sighting: Sighting) -> None:
        name = sighting.titles[-1].key
        if self._seen.get(name) != sighting:
            self._seen[name], self._is_changed = sighting, True

    def save(self) -> None:
        if self._is_changed:
            write_if_possible(self._record, self._seen)  # That excerpts cannot be saved either is reported.


class OwnEdit(NamedTuple):
    """An entry that tasuki added, with its lines, or one that it retitled."""

    path: Path
    key: str
    lines: Sequence[str] = ()
    new_key: str = ""


def own_edits(journal: Journal, name: str) -> Iterator[OwnEdit]:
    with suppress(Refusal, OSError):
        changes = journal.read(name).changes if journal.size_of(name) <= _LARGEST_RECORD else []
        for change, hunk in [(one, hunk) for one in changes for hunk in one.hunks]:
            if hunk.owner is not None and len(hunk.keys) == 2:
                yield OwnEdit(change.path, hunk.keys[0], new_key=hunk.keys[1])
            elif hunk.owner is None and not hunk.old:
                blocks = {
                    block.mark: block.lines for block in blocks_of(change.text(hunk.new).split("\n"))[0]
                }
                for key in hunk.keys:
                    yield OwnEdit(change.path, key, line_marks(blocks.get(mark(key), [""])[1:]))
