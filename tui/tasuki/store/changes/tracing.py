"""Finding a recorded change again in a file that others have edited since."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal

from tasuki.base.patterns import lazy
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Raw, Splice, in_order
from tasuki.markdown.status import NONE
from tasuki.store.changes.hunks import Conflict, FileChange, Hunk, body_of, change_of, fingerprint, read_text
from tasuki.store.changes.placement import Placement, PlacementFinder
from tasuki.store.changes.surroundings import hash_line, hash_lines

ChangeState = Literal["applied", "absent", "unclear"]

# With more hunks than this, searching the whole file for each would take quadratic time.
_FEW_HUNKS = 16
_LABEL = lazy(r"^[^\n:：]{1,40}[:：]", re.MULTILINE)
_LINE = lazy(r"^[^\S\n]*+\S.*", re.MULTILINE)
_LINE_WITH_NESTED = lazy(r"([ \t]*+).*\n(?:\1[ \t]++\S.*\n)*+")


class Trace:
    def __init__(self, change: FileChange, document: Document, *, undoing: bool = False) -> None:
        """When `undoing`, a block may be taken from above lines that were appended to the file since."""
        self.change = change
        self._undoing = undoing
        self.document = document
        # Editors add and drop the last line end, which makes the line no other line.
        self._text = document.text if document.text.endswith("\n") else document.text + "\n"
        self._places: dict[tuple[str | None, ...], PlacementFinder] = {}
        self._other_keys: dict[str | None, str] = {
            hunk.owner: hunk.keys[1] for hunk in change.hunks if hunk.owner is not None and hunk.keys[1:]
        }
        self._suspects_by_key: dict[str, list[Entry]] = {}

    @cached_property
    def states(self) -> list[ChangeState]:
        """Of each hunk."""
        return [self._state(hunk) for hunk in self.change.hunks]

    def holds_entries(self) -> bool:
        """Whether every entry that the change is about is here, edited or not."""
        wanted = Counter(key for hunk in self.change.hunks for key in hunk.keys)
        return all(self.change.count_in(self.document, key) >= count for key, count in wanted.items())

    def remainder(self) -> FileChange:
        """The hunks that are not applied yet, made for this version of the file."""
        change, document = self.change, self.document
        missing = [hunk for hunk, state in zip(change.hunks, self.states, strict=True) if state != "applied"]
        ordered = in_order(splice for hunk in missing for splice in self._splices(hunk))
        if (missing and change.before is None) or any(a.end > b.start for a, b in pairwise(ordered)):
            raise Conflict(document.name)
        return change_of(document, ordered, existed=True)

    def _splices(self, hunk: Hunk) -> Iterator[Splice]:
        change, text = self.change, self.document.text
        old, new = change.text(hunk.old), change.text(hunk.new)
        place = self._locate(hunk, old) if old else self._gap_for(hunk, new)
        if place is None:
            raise Conflict(self.document.name)
        start, end = min(place.start, len(text)), min(place.end, len(text))
        raw = Raw(change.codec, hunk.new) if change.newline == self.document.source.newline else None
        if start and text[start - 1] != "\n" and (new or text[end:]) and not new.startswith("\n"):
            was_apart = not old and hunk.before.endswith("\n\n")
            yield Splice(start, start, "\n\n" if was_apart else "\n", hunk.owner)
        yield Splice(start, end, new, hunk.owner, raw, self._other_keys.get(hunk.owner))
        if new and not new.endswith("\n") and end < len(text) and (not old or text[end] != "\n"):
            yield Splice(end, end, "\n", hunk.owner)

    def _state(self, hunk: Hunk) -> ChangeState:
        sides: list[tuple[str, ChangeState]] = [
            (self.change.text(hunk.new), "applied"),
            (self.change.text(hunk.old), "absent"),
        ]
        (more, with_more), (less, with_less) = sorted(sides, key=lambda side: -len(side[0]))
        found, other = self._locate(hunk, more), self._locate(hunk, less) if less else None
        if found and not (other and other.likeness > found.likeness):
            return with_more
        return "unclear" if (less and not other) or self._was_edited(hunk, more, less) else with_less

    def _was_edited(self, hunk: Hunk, more: str, less: str) -> bool:
        """Whether the extra lines in `more`, which were not found, are there in other words."""
        if hunk.owner is None:
            retitled = hunk.lookalikes is not None and self._text.count(body_of(more)) > hunk.lookalikes
            return retitled or any(self.change.count_in(self.document, key) > 0 for key in hunk.keys)
        suspects = self._suspects(hunk.owner)
        known = set(f"{hunk.before}\n{hash_lines(less)}\n{hunk.after}".split("\n"))
        labels = tuple(set(_LABEL().findall(more)) - set(_LABEL().findall(less)))
        lines = (line for entry in suspects for line in entry.text.split("\n")) if labels else ()
        return not suspects or any(line.startswith(labels) and hash_line(line) not in known for line in lines)

    def _suspects(self, key: str) -> list[Entry]:
        """A retitled entry is looked for under both its titles."""
        other = self._other_keys.get(key)
        return self._namesakes(key) + self._namesakes(other) if other else self._namesakes(key)

    def _namesakes(self, key: str) -> list[Entry]:
        """The entries with this key, less the twins that the change left alone."""
        namesakes = self.document.by_key.get(key, [])
        if key not in self.change.bystanders:
            return namesakes
        if key not in self._suspects_by_key:
            surplus = Counter(map(fingerprint, namesakes)) - Counter(self.change.bystanders[key])
            self._suspects_by_key[key] = [entry for entry in namesakes if fingerprint(entry) in surplus]
        return self._suspects_by_key[key]

    def _occurrences(self, lines: str, first: int, last: int) -> Iterator[int]:
        """Where `lines` stand whole, starting from `first` to `last`."""
        text = self._text
        while (first := text.find(lines, first, last + len(lines))) >= 0:
            begins = first == 0 or text[first - 1] == "\n" or lines[0] == "\n"
            if begins and (lines[-1] == "\n" or text.startswith("\n", first + len(lines))):
                yield first
            first += 1

    def _best(
        self, hunk: Hunk, search: tuple[str | None, ...], find: Callable[[], Iterable[int]], length: int = 0
    ) -> Placement | None:
        """`search` holds all that `find` depends on, so that each search is made once."""
        if search not in self._places:
            self._places[search] = PlacementFinder(self._text, list(find()), length)
        return self._places[search].best(hunk)

    def _locate(self, hunk: Hunk, lines: str) -> Placement | None:
        """Where `lines`, one side of `hunk`, stand now."""
        if (owner := hunk.owner) is not None:
            within = partial(self._within_suspects, owner, lines)
            return self._best(hunk, ("within", owner, lines), within, len(lines))
        key = next(iter(hunk.keys), None)
        if key not in self.change.bystanders and len(self.change.hunks) <= _FEW_HUNKS:
            key = None
        was_last = bool(hunk.old) and not hunk.after.strip()
        # The blank lines around a block are not part of what it says.
        for block in dict.fromkeys([lines, lines.strip("\n") + "\n"]):
            find = partial(self._blocks, block, key, was_last=was_last)
            if place := self._best(hunk, ("last" if was_last else "block", key, block), find, len(block)):
                return place
        return None

    def _within_suspects(self, key: str, lines: str) -> list[int]:
        return [at for e in self._suspects(key) for at in self._occurrences(lines, e.start, e.end - 1)]

    def _blocks(self, block: str, key: str | None, *, was_last: bool) -> Iterator[int]:
        """Anywhere, or only where an entry with this key starts inside the block."""
        regions = [(0, len(self._text))]
        if key is not None:
            starts = pairwise([-1, *(entry.start for entry in self._suspects(key))])
            regions = [(max(previous + 1, start - len(block)), start) for previous, start in starts]
        found = (at for region in regions for at in self._occurrences(block, *region))
        return (at for at in found if self._can_go(at, at + len(block), was_last=was_last))

    def _can_go(self, start: int, end: int, *, was_last: bool) -> bool:
        """False if lines that someone has added to the block's last entry would be left to a stranger."""
        entries = self.document.entries
        last = bisect_left(entries, end, key=lambda entry: entry.start) - 1
        if last < 0 or entries[last].start < start or not self._text[end : entries[last].end].strip():
            return True
        # Only at the end of a file can lines have landed under the block without being meant for it.
        return self._undoing and was_last and self._stands_apart(self._text[:start], self._text[end:])

    def _stands_apart(self, above: str, appended: str) -> bool:
        """Whether no task takes in the appended lines, and no heading above makes tasks of them."""

        def tasks(text: str) -> list[tuple[str, str]]:
            entries = read_text(self.document, text).entries
            return [
                (entry.status, entry.text.rstrip())
                for entry in entries
                if entry.status != NONE and (entry.start < len(above) or entry.shape == "item")
            ]

        return not Counter(tasks(above + appended)) - Counter(tasks(above) + tasks(appended))

    def _gap_for(self, hunk: Hunk, new: str) -> Placement | None:
        """Where lines that replace nothing belong now."""
        previous = hunk.before.rstrip("\n").rpartition("\n")[2]
        if (owner := hunk.owner) is not None:
            return self._best(hunk, ("gap within", owner, previous), lambda: self._gaps_in(owner, previous))
        if below := self._by_hash.get(hunk.below):
            return self._best(hunk, ("below", hunk.below), lambda: [entry.start for entry in below])
        blanks = hunk.before[len(hunk.before.rstrip("\n")) + 1 :]
        if above := self._by_hash.get(hunk.above):
            ends = (entry.start + len(entry.text.rstrip("\n")) + 1 for entry in above)
            return self._best(hunk, ("above", hunk.above, blanks), lambda: self._past(blanks, ends))
        # An item belongs with the line before it. A heading would take in the lines after that one.
        if previous in self._line_starts and not new.lstrip().startswith("#"):
            ends = self._ends_of(self._line_starts[previous])
            return self._best(hunk, ("after", previous, blanks), lambda: self._past(blanks, ends))
        following = hunk.after.lstrip("\n").partition("\n")[0]
        headings = self._line_starts.get(following) if following.startswith("#") else None
        return self._best(hunk, ("before", following), lambda: headings or [len(self._text)])

    def _gaps_in(self, key: str, previous: str) -> list[int]:
        """After the line whose hash is `previous`, else at the entry's end."""
        suspects = self._suspects(key)
        lines = (line for entry in suspects for line in _LINE().finditer(self._text, entry.start, entry.end))
        gaps = list(self._ends_of(line.start() for line in lines if hash_line(line[0]) == previous))
        return gaps or [entry.start + len(entry.text.rstrip()) + 1 for entry in suspects]

    def _past(self, blanks: str, places: Iterable[int]) -> Iterator[int]:
        """Past as many blank lines as there were before the hunk, at most."""
        for at in places:
            ahead = self._text[at : at + len(blanks)]
            yield at + len(ahead) - len(ahead.lstrip("\n"))

    def _ends_of(self, starts: Iterable[int]) -> Generator[int, None, None]:
        return (line.end() for at in starts if (line := _LINE_WITH_NESTED().match(self._text, at)))

    @cached_property
    def _by_hash(self) -> dict[str | None, list[Entry]]:
        return {hash_line(key): entries for key, entries in self.document.by_key.items()}

    @cached_property
    def _line_starts(self) -> dict[str, list[int]]:
        """By hash, of the lines that are not blank."""
        starts: dict[str, list[int]] = {}
        for line in _LINE().finditer(self._text):
            starts.setdefault(hash_line(line[0]), []).append(line.start())
        return starts
