"""Which call added an entry, and which changed it later."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tasuki.sessions.attribution.forks import originals
from tasuki.sessions.attribution.index import Touch
from tasuki.sessions.attribution.marks import FILE, line_marks, mark
from tasuki.sessions.project import Project


class TracedEntry(NamedTuple):
    """An entry as transcripts can know it. Paths are as `Project.name_of` gives them."""

    key: str
    """Its first line without status markers, or empty for an entry that is a whole file."""
    id: str
    title: str
    file: str
    homes: frozenset[str]
    """Where it can have been added: its file or, once archived, those that it may have come from."""
    dated: bool
    own_lines: tuple[str, ...]
    """The lines of its body that no other entry of its file has."""
    twin: int | None = None
    """Its number, from the oldest, among entries with the same key."""

    @property
    def mark(self) -> str:
        return mark(self.key) if self.key else FILE


class Authorship(NamedTuple):
    author: Touch | None
    later: list[Touch]


class Attributor:
    def __init__(self, project: Project, touches: Iterable[Touch]) -> None:
        self._project = project
        self._touches = sorted(originals(touches, _sameness), key=lambda touch: (touch.time, touch.spot))
        self.turns = {(touch.call_id, touch.time) for touch in self._touches}
        self._by_mark: dict[str, list[int]] = defaultdict(list)
        for number, touch in enumerate(self._touches):
            effect = touch.effect
            for name in {*effect.added, *effect.removed, *effect.changed}:
                self._by_mark[name].append(number)

    def _about(self, marks: Iterable[str], files: frozenset[str]) -> list[Touch]:
        numbers = sorted({number for name in marks for number in self._by_mark.get(name, ())})
        return [touch for number in numbers if self._wrote(touch := self._touches[number], files)]

    def _wrote(self, touch: Touch, files: frozenset[str]) -> bool:
        return touch.place.is_folder or self._project.name_of(touch.place.path) in files

    def find(self, target: TracedEntry) -> Authorship:
        keys = {target.mark}
        names = {mark(target.id, "id"), mark(target.title, "title")}
        for touch in reversed(self._about(keys, target.homes)):
            while was := {touch.effect.renamed[key] for key in keys & touch.effect.renamed.keys()} - keys:
                keys |= was
        lines = set(line_marks(target.own_lines))
        author = _choose(self._additions(target, keys, names), target, lines)
        signs = lines | names | (keys if target.twin is None else set())
        later = [
            touch
            for touch in self._about(signs, target.homes | {target.file})
            if signs.intersection(touch.effect.changed) and not (author and touch.time <= author.time)
        ]
        return Authorship(author, later)

    def _additions(self, target: TracedEntry, keys: set[str], names: set[str]) -> list[Touch]:
        additions: list[Touch] = []
        removed_by: dict[str, list[Touch]] = {}
        is_live = target.file in target.homes
        for touch in self._about(keys | names, target.homes):
            session, effect = touch.transcript.session_id, touch.effect
            if _adds(touch, target, keys | names):
                if session in removed_by:  # Taking an entry out and putting it back moves it.
                    additions = removed_by.pop(session)
                elif not (removed_by and additions and target.dated):  # Nor is restoring it writing it.
                    additions = [*additions, touch]
            elif (
                keys.intersection(effect.removed) and not keys & effect.renamed.keys() and target.twin is None
            ):
                removed_by[session] = additions
                if is_live and additions and additions[-1].transcript.session_id == session:
                    additions = additions[:-1]  # The entry is still here, so that was a copy.
                elif is_live and not target.dated:
                    additions = []  # `- [ ] run the tests` may come again as another task.
        return additions


def _sameness(touch: Touch) -> object:
    return touch.call_id or touch.time, touch.place, *touch.effect.added, *touch.effect.changed


def _adds(touch: Touch, target: TracedEntry, marks: set[str]) -> bool:
    added = touch.effect.added
    if touch.place.by_tasuki and (titles := added.get(mark(target.id, "id"))):
        return mark(target.title, "title") in titles
    return any(name in added for name in marks)


def _choose(additions: list[Touch], target: TracedEntry, lines: set[str]) -> Touch | None:
    def likeness(touch: Touch) -> int:
        return len(lines.intersection(touch.effect.added.get(target.mark, ())))

    best = [touch for touch in additions if touch.effect.certain] or additions
    if target.twin is None:
        return max(best if target.dated else best[::-1], key=likeness, default=None)
    if by_id := [touch for touch in best if touch.place.by_tasuki and touch.effect.certain]:
        return by_id[0]
    if any(map(likeness, additions)):
        return max(additions, key=likeness)
    # Identical twins can be told apart by their order alone.
    return additions[target.twin] if not lines and len(additions) > max(target.twin, 1) else None
