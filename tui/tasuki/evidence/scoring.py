"""Which commits probably did an entry's work. docs/reference/evidence.md explains the weights."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from math import exp, log
from operator import mul
from typing import NamedTuple

from tasuki.base.method_cache import cached_method
from tasuki.evidence import work_kinds
from tasuki.evidence.fits import fits_of
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.near_misses import is_near_miss
from tasuki.evidence.signals import Query, SignalReader
from tasuki.evidence.task_commits import closes, is_of_another_task

NEIGHBOURS = 2.1
"""For a commit that fits the items around this one."""
ONLY_A_START = 1.0
"""Against a commit that cannot be the whole of the work."""
WORTH_SHOWING, WORTH_SHOWING_IN_A_LIST = 2.5, 0.7
"""A task list is about its repository. A memory's entries may be about anything."""

RIVAL = 1.2
"""For each point by which the commit fits another entry of the file better."""
SAME_VERB = 1.7
UNSEEN_WORK = 1.2
"""Against work that leaves no commit, such as checking or deciding."""
STRONG = 3.8
"""For a commit that says nearly all that the entry does."""


class Standing(NamedTuple):
    """What speaks for a list's item being done, where no commit says nearly all that it does."""

    own: float
    """The fit of its best commit, less what makes a chance resemblance likely."""
    section: float
    """The share of the items around it, under its heading, that seem done."""
    later: float
    """The share of the items that seem done which stand below it. Plans are worked from the top."""
    height: float
    """From 0.5 at the top of a long list to -0.5 at its end."""


STANDING_WEIGHTS = Standing(own=1, section=7, later=7, height=6.5)
STRONG_IN_A_LIST = 1.5
LEAST_FIT, LEAST_FIT_BY_WORDS_ALONE = 2.0, 3.0
"""However far a list has got, an item needs a commit that is about it, and one rare word is not enough."""
PASSED_OVER = 4.0
MANY_COMMITS = 1.2
"""For each e-fold of the commits since, within `_USUAL_COMMITS`."""

_USUAL_COMMITS = 10, 300
_EVEN_CHANCE = 3.0
_SEEMS_DONE = 2.5
_SOME_OF_IT = 0.2
_NEAR = 4
_PRIOR_DONE, _PRIOR_ITEMS = 2, 10
"""A short list says little by its order."""


class Match(NamedTuple):
    position: int
    fit: float
    is_strong: bool = False


class ListProgress(NamedTuple):
    items: int = 0
    done: float = 0
    """How many of them seem done."""


_NO_LIST = ListProgress()


class Scorer:
    """For the open entries of one block, in their order, and one repository."""

    def __init__(
        self,
        history: CommitHistory,
        place: str,
        reader: SignalReader,
        queries: Sequence[Query],
        finished: Sequence[Query],
    ) -> None:
        """A commit that did a finished entry should not be taken for the work of a similar open one."""
        self._summaries, self._queries, self._reader = history.summaries, queries, reader
        self._fits = fits_of(history, place, reader, [*queries, *finished])
        self.best = best_of(fits.items() for fits in self._fits)
        self._items = {at: one.headings for at, (one, *_) in enumerate(queries) if one.is_in_a_list}
        self._chances = {index: _chances(self._fits[index]) for index in self._items}
        self._ranked = cached_method(self._rank)

    def progress(self, best: dict[int, float]) -> ListProgress:
        """Here and in `matches`, `best` is that of the whole file."""
        return ListProgress(len(self._items), sum(map(_seems_done, self._own_standings(best).values())))

    def matches(
        self, best: dict[int, float], above: ListProgress = _NO_LIST, whole: ListProgress = _NO_LIST
    ) -> Iterator[tuple[Query, list[Match]]]:
        """For each query, best first. `above` is of the blocks before this one."""
        standings = dict(self._standings(best, above, whole))
        for index, query in enumerate(self._queries):
            matches = self._ranked(index)
            if matches and self._is_strong(index, matches[0], standings.get(index), best):
                matches = [matches[0]._replace(is_strong=True), *matches[1:]]
            yield query, matches

    def _rank(self, index: int) -> list[Match]:
        statement, fits = self._queries[index].statement, self._fits[index]
        if not fits:
            return []
        if around := [self._chances[other] for other in self._neighbours(index)]:
            each = NEIGHBOURS / (len(around) + 1)
            fits = {
                at: fit + each * sum([one[at] for one in around if at in one]) for at, fit in fits.items()
            }
        least = WORTH_SHOWING_IN_A_LIST if statement.is_in_a_list else WORTH_SHOWING
        matches = []
        for at in sorted(sorted(fits), key=fits.__getitem__, reverse=True)[:5]:
            if (is_closing := closes(self._summaries[at], statement)) or fits[at] >= least:
                can_finish = work_kinds.can_finish(self._summaries[at], statement)
                matches.append(
                    Match(at, fits[at] - ONLY_A_START * (not can_finish), is_closing and can_finish)
                )
        matches.sort(key=lambda match: (not match.is_strong, -match.fit))
        others = (one for one in matches[1:3] if one.fit >= max(WORTH_SHOWING, matches[0].fit / 2))
        return matches[:1] + [one._replace(is_strong=False) for one in others]

    def _neighbours(self, index: int) -> list[int]:
        """Items under one heading are often done together. Entries with a heading each are not."""
        near = range(index - _NEAR, index + _NEAR + 1) if index in self._items else ()
        return [other for other in near if other != index and self._items.get(other) == self._items[index]]

    def _unrivalled(self, index: int, match: Match, best: dict[int, float]) -> float:
        return match.fit - RIVAL * min(4, best[match.position] - self._fits[index][match.position])

    def _own_standings(self, best: dict[int, float]) -> dict[int, float]:
        own, (few, many) = {}, _USUAL_COMMITS
        for index in self._items:
            query, ranked = self._queries[index], self._ranked(index)
            own[index] = self._unrivalled(index, ranked[0], best) if ranked else 0
            own[index] -= MANY_COMMITS * log(min(max(query.commits.bit_count(), few), many))
            own[index] -= PASSED_OVER * self._reader.is_passed_over(query)
        return own

    def _standings(
        self, best: dict[int, float], above: ListProgress, whole: ListProgress
    ) -> Iterator[tuple[int, Standing]]:
        own = self._own_standings(best)
        seems_done = {index: _seems_done(value) for index, value in own.items()}
        below = whole.done - above.done
        for place, index in enumerate(self._items, above.items):
            around, below = self._neighbours(index), below - seems_done[index]
            section = sum(seems_done[other] for other in around) / (len(around) + 1)
            later = below / (whole.done - seems_done[index] + _PRIOR_DONE)
            height = ((whole.items - 1) / 2 - place) / (whole.items + _PRIOR_ITEMS)
            yield index, Standing(own[index], section, later, height)

    def _is_strong(self, index: int, match: Match, standing: Standing | None, best: dict[int, float]) -> bool:
        statement, summary = self._queries[index].statement, self._summaries[match.position]
        if match.is_strong:
            return True
        if not work_kinds.can_finish(summary, statement) or is_of_another_task(summary, statement):
            return False
        if self._reader.lacks_its_number(self._queries[index]):
            return False
        doubt = UNSEEN_WORK * work_kinds.leaves_no_commit(statement)
        stands_well = standing and sum(map(mul, STANDING_WEIGHTS, standing)) - doubt >= STRONG_IN_A_LIST
        strength = self._unrivalled(index, match, best) + SAME_VERB * work_kinds.has_same_verb(
            summary, statement
        )
        signals = cache(lambda: self._reader.signals(self._queries[index])[1](match.position))
        if not (strength - doubt >= STRONG and self._reader.says_it_all(statement, match.position)):
            if not stands_well or match.fit < LEAST_FIT:
                return False
            has_more = signals().number or signals().paths or signals().heading > _SOME_OF_IT
            if not has_more and match.fit < LEAST_FIT_BY_WORDS_ALONE:
                return False
        differs = is_near_miss(statement, summary) or work_kinds.is_next_stage(summary, statement)
        return not differs or bool(signals().number)  # A task's number outweighs the wording.


def best_of(fits: Iterable[Iterable[tuple[int, float]]]) -> dict[int, float]:
    """For each commit, its best fit with any entry."""
    best: dict[int, float] = {}
    for position, fit in chain.from_iterable(fits):
        if fit > best.get(position, -1):
            best[position] = fit
    return best


def _seems_done(own: float) -> float:
    return 1 / (1 + exp(_SEEMS_DONE - own))


def _chances(fits: dict[int, float]) -> dict[int, float]:
    """That each commit did the work, leaving some for none of them."""
    total = exp(_EVEN_CHANCE) + sum(map(exp, fits.values()))
    return {position: exp(fit) / total for position, fit in fits.items()}
