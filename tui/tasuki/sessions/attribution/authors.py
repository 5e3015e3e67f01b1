"""Which call added an entry, and which changed it later."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from tasuki.markdown.dates import When
from tasuki.sessions.attribution.forks import originals
from tasuki.sessions.attribution.former_titles import Title, is_same_body
from tasuki.sessions.attribution.index import Touch
from tasuki.sessions.project import Project

_LEEWAY = timedelta(hours=12)
"""Between a call and the stamp that it wrote, which may be guessed or in another zone."""


class TracedEntry(NamedTuple):
    """An entry as transcripts can know it. Paths are as `Project.name_of` gives them."""

    title: Title
    """The key of an entry that is a whole file is `FILE`."""
    file: str
    homes: frozenset[str]
    """Where it can have been added: its file or, once archived, those that it may have come from."""
    dated: bool
    own_lines: set[str]
    """The marks of the lines of its body that no other entry of its file has."""
    twin: int | None = None
    """Its number, from the oldest, among entries with the same key."""
    former_titles: Sequence[Title] = ()

    @property
    def mark(self) -> str:
        return self.title.key


class Authorship(NamedTuple):
    author: Touch | None
    later: list[Touch]
    mark: str
    """Of the first line as the author wrote it."""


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
        """A retitled entry's author is who wrote it under its earliest title."""
        found = [self._find(target._replace(title=title)) for title in (*target.former_titles, target.title)]
        first = next((one for one in found if one.author), found[-1])
        later = (touch for one in found for touch in one.later)
        return first._replace(later=[t for t in later if not (first.author and t.time <= first.author.time)])

    def title_by_body(
        self, target: TracedEntry, lines: set[str], present: Collection[str], when: When | None
    ) -> Title | None:
        """That of an entry which is gone, and which a call wrote at that time with these lines."""
        written = (one for line in sorted(target.own_lines) for one in self._by_line.get(line, ()))
        for touch, key in sorted(written, key=lambda one: (one[0].time, len(one[0].effect.added[one[1]]))):
            time = touch.location.when
            is_then = when is None or (
                time and -_LEEWAY <= time - when.instant <= _LEEWAY * (1 if when.moment else 3)
            )
            is_same = is_same_body(touch.effect.added[key], lines, target.own_lines, dated=target.dated)
            if is_then and is_same and key not in present and self._wrote(touch, target.homes):
                return Title(key)
        return None

    @cached_property
    def _by_line(self) -> dict[str, list[tuple[Touch, str]]]:
        index = defaultdict(list)
        for touch in self._touches:
            for key, lines in touch.effect.added.items():
                for line in lines:
                    index[line].append((touch, key))
        return index

    def _find(self, target: TracedEntry) -> Authorship:
        keys, names = {target.mark}, {target.title.id, target.title.words}
        for touch in reversed(self._about(keys, target.homes)):
            while was := {touch.effect.renamed[key] for key in keys & touch.effect.renamed.keys()} - keys:
                keys |= was
        lines = target.own_lines
        author = _choose(self._additions(target, keys, names), target, lines)
        signs = lines | names | (keys if target.twin is None else set())
        later = [
            touch
            for touch in self._about(signs, target.homes | {target.file})
            if signs.intersection(touch.effect.changed) and not (author and touch.time <= author.time)
        ]
        return Authorship(author, later, target.mark)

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
    if touch.place.by_tasuki and (titles := added.get(target.title.id)):
        return target.title.words in titles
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
