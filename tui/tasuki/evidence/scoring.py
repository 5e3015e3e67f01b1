"""Which commits probably did an entry's work. docs/evidence.md says how the weights were found."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import exp, log
from operator import mul
from typing import NamedTuple

from tasuki.evidence import work_kinds
from tasuki.evidence.glossary import translations_in, with_terms_apart
from tasuki.evidence.graph import Commits, each
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.statements import Statement
from tasuki.evidence.task_numbers import cited_numbers, leading_numbers
from tasuki.evidence.words import is_asian, is_specific, words_in


class Signals(NamedTuple):
    """How well one commit fits one entry, each from 0 to 1. Rare words count for more than common ones."""

    subject: float
    """The share of the commit's subject that is in the entry."""
    lead: float
    """The share of the entry's leading phrase that is in the commit's message and paths."""
    whole: float
    """The same for its whole title."""
    heading: float
    """The share of a list item's heading that is in the subject."""
    number: float
    """The message has the entry's task number, or the subject has its heading's."""
    paths: float
    """The share of the paths that the entry names which the commit touches."""
    only_documents: float
    """The commit changes only documents, and the entry is not about any."""

    @property
    def is_more_than_a_topic(self) -> bool:
        return self.lead >= 0.5 or self.subject > 0.6 or self.heading > 0.3 or self.number + self.paths > 0


WEIGHTS = Signals(subject=5.3, lead=3, whole=2.2, heading=2.8, number=3.2, paths=2, only_documents=-1.5)
NEIGHBOURS = 4.4
"""For a commit that fits the items around this one."""
RIVAL = 1.2
"""For each point by which the commit fits another entry of the file better."""
SAME_VERB = 2.0
UNSEEN_WORK = -2.2
"""For work that leaves no commit, such as checking or deciding."""
STRONG = 4.6
"""For a commit that says nearly all that the entry does."""
STRONG_IN_A_LIST = 6.8
"""For one that does not. A list's item also has a heading, a number and neighbours to go by."""
WORTH_SHOWING, WORTH_SHOWING_IN_A_LIST = 3.0, 0.7
"""A task list is about its repository. A memory's entries may be about anything."""

_MOST_CANDIDATES = 48
_NEIGHBOURS_EACH_WAY = 4
_PRIOR_COMMITS = 10
_PRIOR_WORDS = 3.0
"""Added below each share, so that one shared word is never a full match."""
_UNTRANSLATED = 0.2
_EVEN_CHANCE = 5.2
_MOST = 0.7
_WORDS_OF_A_TOPIC = 2
_LEADING_NUMBER = re.compile(r"\W*[A-Za-z]{0,5}[ -]?\d[\d.-]*\W*")
_END_OF_LEAD = re.compile(r" [—–-] |: |：|（| \(")


class Query(NamedTuple):
    statement: Statement
    commits: Commits
    """Those that may have done the work."""
    paths: Sequence[Commits] = ()
    """For each path that it names, the commits that touch it."""


class Match(NamedTuple):
    position: int
    fit: float
    is_strong: bool


class Scorer:
    """For the entries of one file, in one repository."""

    def __init__(self, history: CommitHistory, queries: Sequence[Query]) -> None:
        self._history, self._queries = history, queries
        self._commits: Commits = 0
        for query in queries:
            self._commits |= query.commits
        self._count = self._commits.bit_count() + _PRIOR_COMMITS
        self._rarities: dict[str, float] = {}
        self._subjects: dict[int, float] = {}

    def matches(self) -> list[list[Match]]:
        """For each query, best first."""
        signals = list(map(self.signals, self._queries))
        fits = [{at: sum(map(mul, WEIGHTS, one)) for at, one in found.items()} for found in signals]
        best: dict[int, float] = defaultdict(float)
        for fit in fits:
            for position, value in fit.items():
                best[position] = max(best[position], value)
        return [self._ranked(index, found, fits, best) for index, found in enumerate(signals)]

    def _ranked(
        self, index: int, signals: dict[int, Signals], fits: list[dict[int, float]], best: dict[int, float]
    ) -> list[Match]:
        statement, own = self._queries[index].statement, fits[index]
        around = [fits[other] for other in self._neighbours(index)]

        def support(position: int) -> float:
            chances = (1 / (1 + exp(_EVEN_CHANCE - fit[position])) for fit in around if position in fit)
            return NEIGHBOURS * sum(chances) / (len(around) + 1)

        ranked = sorted(((fit + support(position), -position) for position, fit in own.items()), reverse=True)
        least = WORTH_SHOWING_IN_A_LIST if statement.is_in_a_list else WORTH_SHOWING
        matches: list[Match] = []
        for fit, earliness in ranked[:3]:
            position = -earliness
            if fit >= (max(WORTH_SHOWING, matches[0].fit / 2) if matches else least):
                strength = fit - RIVAL * min(4, best[position] - own[position])
                matches.append(
                    Match(
                        position,
                        fit,
                        not matches and self._is_strong(statement, position, signals[position], strength),
                    )
                )
        return matches

    def _is_strong(self, statement: Statement, position: int, signals: Signals, strength: float) -> bool:
        summary = self._history.summaries[position]
        if not work_kinds.can_finish(summary, statement):
            return False
        if not set(summary.closes).isdisjoint(cited_numbers(f"{statement.title}\n{statement.step}")):
            return True
        strength += SAME_VERB * work_kinds.has_same_verb(summary, statement)
        strength += UNSEEN_WORK * work_kinds.leaves_no_commit(statement)
        if statement.is_in_a_list and strength >= STRONG_IN_A_LIST and signals.is_more_than_a_topic:
            return True
        return strength >= STRONG and self._says_it_all(statement, position)

    def _says_it_all(self, statement: Statement, position: int) -> bool:
        """A topic has many commits, so sharing it is not enough.

        The commit must say most of the next action, or most of a title that is more than a topic.
        """
        english = translations_in(f"{statement.title}\n{statement.step}")
        title, step = (
            self._terms({word for word in words_in(with_terms_apart(text)) if is_specific(word)}, english)
            for text in (statement.title, statement.step)
        )
        subject = self._history.summaries[position].subject_words
        if all(term.spellings.isdisjoint(subject) for term in title + step):
            return False
        adds_nothing = all(term in title for term in step)
        phrases = [title] if adds_nothing else [step] if len(title) <= _WORDS_OF_A_TOPIC else [step, title]
        if len(step) < _WORDS_OF_A_TOPIC and not adds_nothing:
            phrases[0] = [*title, *step]
        return any(
            sum(term.weight for term in terms if term.commits >> position & 1)
            > _MOST * sum(term.weight for term in terms)
            for terms in phrases
        )

    def _neighbours(self, index: int) -> list[int]:
        """Items under one heading are often done together. Entries with a heading each are not."""
        own = self._lists[index]
        near = range(
            max(0, index - _NEIGHBOURS_EACH_WAY), min(len(self._lists), index + _NEIGHBOURS_EACH_WAY + 1)
        )
        return [other for other in near if other != index and own is not None and self._lists[other] == own]

    @cached_property
    def _lists(self) -> list[tuple[str, ...] | None]:
        statements = (query.statement for query in self._queries)
        return [statement.headings if statement.is_in_a_list else None for statement in statements]

    @cached_property
    def _shared_numbers(self) -> set[str]:
        """Lists that each start from 1 give one number to several items."""
        seen: set[str] = set()
        shared: set[str] = set()
        for query in self._queries:
            numbers = leading_numbers(query.statement.title)
            shared |= seen & numbers
            seen |= numbers
        return shared

    def signals(self, query: Query) -> dict[int, Signals]:
        history, statement, headings = self._history, query.statement, query.statement.headings
        history.deadline.left()
        text = f"{statement.title}\n{statement.step}"
        english = translations_in(" ".join([text, *headings[-1:]]))
        words = words_in(text)
        spelt = words.union(*(english.get(word, ()) for word in words))
        phrases = [phrase for phrase in (statement.title, statement.step) if phrase]
        wholes = [self._terms(words_in(phrase), english) for phrase in phrases]
        leads = [self._terms(words_in(_lead_of(phrase)), english) for phrase in phrases]
        heading = self._terms(words_in(" ".join(headings[-1:])), english)
        numbered = self._numbered(query, text, headings)
        is_about_documents = work_kinds.is_about_documents(statement)
        sources = [numbered, *query.paths, *(term.commits for term in self._terms(words, english))]
        found = {}
        for position in _candidates([*sources, *(term.commits for term in heading)], query.commits):
            summary, bit = history.summaries[position], 1 << position
            found[position] = Signals(
                subject=sum(self._rarity(word) for word in summary.subject_words if word in spelt)
                / self._subject_weight(position),
                lead=max(_share(terms, bit, summary.is_asian) for terms in leads),
                whole=max(_share(terms, bit, summary.is_asian) for terms in wholes),
                heading=_share(heading, bit, summary.is_asian, summary.subject_words),
                number=bool(numbered & bit),
                paths=sum(bool(commits & bit) for commits in query.paths) / max(1, len(query.paths)),
                only_documents=not is_about_documents and summary.changes_only_documents,
            )
        return found

    def _numbered(self, query: Query, text: str, headings: Sequence[str]) -> Commits:
        history = self._history
        own = leading_numbers(query.statement.title) - self._shared_numbers
        above = {
            key for heading in headings for key in leading_numbers(heading) if key[0] != ":" or "." in key
        }
        above |= {key.partition(".")[0] for key in own if key[0] != ":"} | cited_numbers(text)
        commits = 0
        for key in own:
            commits |= history.by_term.get(key, 0)
        for key in above:
            for position in each(history.by_term.get(key, 0) & query.commits):
                summary = history.summaries[position]
                commits |= (key in summary.subject_numbers or key in summary.closes) << position
        return commits

    def _rarity(self, word: str) -> float:
        if word not in self._rarities:
            count = (self._history.by_term.get(word, 0) & self._commits).bit_count()
            self._rarities[word] = log(self._count / (count + 0.5))
        return self._rarities[word]

    def _subject_weight(self, position: int) -> float:
        if position not in self._subjects:
            words = self._history.summaries[position].subject_words
            self._subjects[position] = sum(map(self._rarity, words)) + _PRIOR_WORDS
        return self._subjects[position]

    def _terms(self, words: set[str], english: dict[str, frozenset[str]]) -> list["_Term"]:
        terms = []
        for word in sorted(words):
            spellings, commits = frozenset([word, *english.get(word, ())]), 0
            for spelling in spellings:
                commits |= self._history.by_term.get(spelling, 0)
            weight = log(self._count / ((commits & self._commits).bit_count() + 0.5))
            in_english = weight * _UNTRANSLATED if is_asian(word) and word not in english else weight
            terms.append(_Term(spellings, commits, weight, in_english))
        return terms


class _Term(NamedTuple):
    spellings: frozenset[str]
    commits: Commits
    weight: float
    weight_in_english: float
    """An English message cannot be expected to hold a Japanese word."""


def _share(terms: list[_Term], bit: Commits, is_asian_message: bool, among: list[str] | None = None) -> float:
    held, total = 0.0, _PRIOR_WORDS
    for term in terms:
        weight = term.weight if is_asian_message else term.weight_in_english
        total += weight
        if term.commits & bit and (among is None or not term.spellings.isdisjoint(among)):
            held += weight
    return held / total


def _lead_of(title: str) -> str:
    """`Task 3: Cache the rates - one hour, by currency` leads with `Cache the rates`."""
    number = _LEADING_NUMBER.match(title)
    return _END_OF_LEAD.split(title[number.end() if number else 0 :])[0]


def _candidates(sources: list[Commits], allowed: Commits) -> list[int]:
    """The commits that share the most with an entry. Scoring all of a long history would be slow."""
    at_least = [allowed, 0, 0, 0, 0]
    for source in sources:
        for count in range(len(at_least) - 1, 0, -1):
            at_least[count] |= at_least[count - 1] & source
    rare = [source & allowed for source in sources if (source & allowed).bit_count() <= 3]
    found: dict[int, None] = {}
    for commits in (*rare, *reversed(at_least[1:])):
        found.update(dict.fromkeys(islice(each(commits), max(0, _MOST_CANDIDATES - len(found)))))
    return list(found)
