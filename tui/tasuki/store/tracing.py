"""Finding a recorded change again in a file that others have edited since."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from tasuki.base.text import shared_length
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Raw, Splice, in_order
from tasuki.markdown.status import NONE
from tasuki.store.hunks import CONTEXT, Conflict, FileChange, Hunk, body_of, change_of, fingerprint, read_text

Presence = Literal["applied", "absent", "unclear"]

# With more hunks than this, searching the whole file for each would take quadratic time.
_FEW_HUNKS = 16
_LABEL = re.compile(r"^[^\n:：]{1,40}[:：]", re.MULTILINE)
_LINE_WITH_NESTED = re.compile(r"([ \t]*+).*\n(?:\1[ \t]++\S.*\n)*+")


class Place(NamedTuple):
    likeness: int
    """How much of the recorded surroundings is still around it."""
    start: int
    end: int


class Trace:
    def __init__(self, change: FileChange, document: Document, *, undoing: bool = False) -> None:
        """When `undoing`, a block may be taken from above lines that were appended to the file since."""
        self.change = change
        self._undoing = undoing
        self.document = document
        # Editors add and drop the last line end, which makes the line no other line.
        self._text = document.text if document.text.endswith("\n") else document.text + "\n"

    @cached_property
    def states(self) -> list[Presence]:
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
        yield Splice(start, end, new, hunk.owner, raw)
        if new and not new.endswith("\n") and end < len(text) and (not old or text[end] != "\n"):
            yield Splice(end, end, "\n", hunk.owner)

    def _state(self, hunk: Hunk) -> Presence:
        sides: list[tuple[str, Presence]] = [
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
        known = set(f"{hunk.before}\n{less}\n{hunk.after}".split("\n"))
        labels = tuple(set(_LABEL.findall(more)) - set(_LABEL.findall(less)))
        lines = (line for entry in suspects for line in entry.text.split("\n"))
        return not suspects or any(line.startswith(labels) and line not in known for line in lines)

    def _suspects(self, key: str) -> list[Entry]:
        """The entries with this key, less the twins that the change left alone."""
        namesakes = self.document.by_key.get(key, [])
        if key not in self.change.bystanders:
            return namesakes
        surplus = Counter(map(fingerprint, namesakes)) - Counter(self.change.bystanders[key])
        return [entry for entry in namesakes if fingerprint(entry) in surplus]

    def _occurrences(self, lines: str, first: int, last: int) -> Iterator[int]:
        """Where `lines` stand whole, starting from `first` to `last`."""
        text = self._text
        while (first := text.find(lines, first, last + len(lines))) >= 0:
            begins = first == 0 or text[first - 1] == "\n" or lines[0] == "\n"
            if begins and (lines[-1] == "\n" or text.startswith("\n", first + len(lines))):
                yield first
            first += 1

    def _best(self, hunk: Hunk, starts: list[int], length: int = 0) -> Place | None:
        def place(start: int) -> Place:
            end = start + length
            before, after = self._text[max(0, start - CONTEXT) : start], self._text[end : end + CONTEXT]
            likeness = shared_length(before, hunk.before, at_end=True) + shared_length(after, hunk.after)
            return Place(likeness, start, end)

        return max(map(place, starts), key=lambda found: found.likeness, default=None)

    def _locate(self, hunk: Hunk, lines: str) -> Place | None:
        """Where `lines`, one side of `hunk`, stand now."""
        if hunk.owner is not None:
            regions = [(entry.start, entry.end - 1) for entry in self._suspects(hunk.owner)]
            return self._best(hunk, [at for r in regions for at in self._occurrences(lines, *r)], len(lines))
        regions = [(0, len(self._text))]
        if hunk.keys and (hunk.keys[0] in self.change.bystanders or len(self.change.hunks) > _FEW_HUNKS):
            regions = [(max(0, e.start - len(lines)), e.start) for e in self._suspects(hunk.keys[0])]
        # The blank lines around a block are not part of what it says.
        for block in dict.fromkeys([lines, lines.strip("\n") + "\n"]):
            found = [at for region in regions for at in self._occurrences(block, *region)]
            if whole := [at for at in found if self._can_go(hunk, at, at + len(block))]:
                return self._best(hunk, whole, len(block))
        return None

    def _can_go(self, hunk: Hunk, start: int, end: int) -> bool:
        """False if lines that someone has added to the block's last entry would be left to a stranger."""
        entries = self.document.entries
        last = bisect_left(entries, end, key=lambda entry: entry.start) - 1
        if last < 0 or entries[last].start < start or not self._text[end : entries[last].end].strip():
            return True
        # Only at the end of a file can lines have landed under the block without being meant for it.
        was_last = bool(hunk.old) and not hunk.after.strip()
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

    def _gap_for(self, hunk: Hunk, new: str) -> Place | None:
        """Where lines that replace nothing belong now."""
        text, by_key = self._text, self.document.by_key
        if hunk.owner is not None:
            suspects = self._suspects(hunk.owner)
            places = [at for e in suspects for at in self._after_previous_line(hunk, e.start, e.end - 1)]
            return self._best(hunk, places or [e.start + len(e.text.rstrip()) + 1 for e in suspects])
        if below := by_key.get(hunk.below or "\n"):
            return self._best(hunk, [entry.start for entry in below])
        if above := by_key.get(hunk.above or "\n"):
            places = [entry.start + len(entry.text.rstrip("\n")) + 1 for entry in above]
        else:
            # An item belongs with the line before it. A heading would take in the lines after that one.
            places = [] if new.lstrip().startswith("#") else self._after_previous_line(hunk, 0, len(text))
        if places:
            return self._best(hunk, [self._past_blank_lines(hunk, at) for at in places])
        following = hunk.after.lstrip("\n").partition("\n")[0]
        places = list(self._occurrences(following, 0, len(text))) if following.startswith("#") else []
        return self._best(hunk, places or [len(text)])

    def _past_blank_lines(self, hunk: Hunk, at: int) -> int:
        """Past as many as there were before the hunk, at most."""
        ahead = self._text[at : at + len(hunk.before) - len(hunk.before.rstrip("\n")) - 1]
        return at + len(ahead) - len(ahead.lstrip("\n"))

    def _after_previous_line(self, hunk: Hunk, first: int, last: int) -> list[int]:
        previous = hunk.before.rstrip("\n").rpartition("\n")[2]
        starts = self._occurrences(previous, first, last) if previous else ()
        return [line.end() for at in starts if (line := _LINE_WITH_NESTED.match(self._text, at))]
