"""Pairing the entries of two versions of some files. What only moved is no change."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from tasuki.markdown.headline import identity
from tasuki.markdown.notes import is_index_line
from tasuki.markdown.status import DONE, OPEN
from tasuki.workflows.changes.log import Change, ChangeKind, Place
from tasuki.workflows.changes.units import Unit, place_of

_MOST_COMPARED = 2500
_ALIKE = 0.7


class Difference(NamedTuple):
    old: Unit | None
    new: Unit | None
    place: Place = Place()

    @property
    def sides(self) -> tuple[Unit | None, Unit | None]:
        return self.old, self.new

    @property
    def unit(self) -> Unit:
        unit = self.new or self.old
        assert unit
        return unit

    @property
    def kind(self) -> ChangeKind:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        return "done" if self.new.status == DONE != self.old.status else "edited"

    def as_change(self) -> Change:
        unit, old, new = self.unit, self.old, self.new
        shape = unit.entry.shape if unit.entry and not unit.is_file else "whole"
        texts = old.text if old else "", new.text if new else ""
        named = unit.document.name, unit.id, unit.key, unit.title
        return Change(self.kind, *named, *texts, shape, unit.status == OPEN, unit.is_lesson, self.place)


def differences(versions: Iterable[tuple[list[Unit], list[Unit]]]) -> list[Difference]:
    """`versions` has each file's units before and after."""
    gone: list[Unit] = []
    came: list[Unit] = []
    indexes: dict[Unit, tuple[list[Unit], int]] = {}
    above: dict[Unit, object] = {}
    staying: Counter[tuple[str, str]] = Counter()
    for old, new in versions:
        first, last = _shared(old, new), _shared(old[::-1], new[::-1])
        last = min(last, len(old) - first, len(new) - first)
        indexes |= {old[at]: (old, at) for at in range(first, len(old) - last)}
        gone += old[first : len(old) - last]
        came += new[first : len(new) - last]
        for units in (old, new):
            span = range(first, len(units) - last)
            above |= {units[at]: (units[at].headings, at and units[at - 1].key) for at in span}
        staying.update((unit.document.name, unit.key) for unit in new)
    _pair(gone, came, lambda u: (u.text, u.status, u.document.name, u.headings))
    _pair(gone, came, lambda u: u.wording)
    pairs = _pair(gone, came, lambda u: (identity(u.key), u.document.name, u.headings))
    pairs += _pair(gone, came, lambda u: identity(u.key))
    pairs += _retitled(gone, came, above)
    # A note's line in the index comes with the note, which is the news.
    added = (unit for unit in came if not (unit.entry and is_index_line(unit.entry)))
    return [
        *(Difference(None, unit) for unit in added),
        *(Difference(*pair) for pair in pairs),
        *(Difference(u, None, place_of(*indexes[u], staying[u.document.name, u.key])) for u in gone),
    ]


def _shared(old: list[Unit], new: list[Unit]) -> int:
    for count, (one, other) in enumerate(zip(old, new, strict=False)):
        if one.status != other.status or _all_text(one) != _all_text(other):
            return count
    return min(len(old), len(new))


def _all_text(unit: Unit) -> str:
    return unit.entry.text if unit.entry and not unit.is_file else unit.text


def _pair(gone: list[Unit], came: list[Unit], trait: Callable[[Unit], Hashable]) -> list[tuple[Unit, Unit]]:
    """Pairs the units that have the same trait, and takes them out of both lists."""
    waiting: dict[Hashable, list[Unit]] = {}
    for unit in gone[::-1] if came else ():
        waiting.setdefault(trait(unit), []).append(unit)
    pairs = [(olds.pop(), new) for new in came if waiting and (olds := waiting.get(trait(new)))]
    _take(gone, came, pairs)
    return pairs


def _take(gone: list[Unit], came: list[Unit], pairs: list[tuple[Unit, Unit]]) -> None:
    paired = {unit for pair in pairs for unit in pair}
    for units in (gone, came):
        units[:] = [unit for unit in units if unit not in paired]


def _retitled(gone: list[Unit], came: list[Unit], above: Mapping[Unit, object]) -> list[tuple[Unit, Unit]]:
    if len(gone) * len(came) > _MOST_COMPARED:
        return []
    scored = [
        (_likeness(old, new, is_in_place=above[old] == above[new]), old, new) for old in gone for new in came
    ]
    pairs: list[tuple[Unit, Unit]] = []
    for score, old, new in sorted(scored, key=lambda one: -one[0]):
        if score >= _ALIKE and not any(old is one or new is other for one, other in pairs):
            pairs.append((old, new))
    _take(gone, came, pairs)
    return pairs


def _likeness(old: Unit, new: Unit, *, is_in_place: bool) -> float:
    """From 0 to 1, and low in doubt: a removal that is taken for an edit would escape the review."""
    one, other = old.entry, new.entry
    if old.is_file or new.is_file or not (one and other):
        return 0
    if (old.document.name, one.shape) != (new.document.name, other.shape):
        return 0
    titles = SequenceMatcher(None, old.title[:200], new.title[:200]).ratio()
    before, after = (set(map(identity, unit.text.split("\n")[1:])) - {""} for unit in (old, new))
    # Half of an entry's lines, its kind and where it is promoted to, are the same as any other's.
    shared = len(before & after) / max(len(before), len(after), 1)
    if one.head.leads and other.head.leads:
        if one.stamp != other.stamp:
            return float(titles == 1 and before == after)
        return shared if before else titles
    if before and after:
        return 1 if before == after else min(titles, shared + _ALIKE / 2)
    return titles if is_in_place else 0
